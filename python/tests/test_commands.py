import io
import os
import re
import runpy
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import urlab

SMALL = "finkel+pieces=2"


def command(*words):
    return subprocess.run(
        [Path(sys.executable).with_name("urlab"), *words], capture_output=True, text=True, check=False
    )


def test_a_tournament_has_the_commands_tables(tmp_path):
    ran = command(
        "tournament", "-s", "greedy", "-s", "random", "--games", "200", "--seed", "3", "--out", tmp_path / "a"
    )
    assert ran.returncode == 0, ran.stderr
    report = urlab.tournament(["finkel"], ["greedy", "random"], games=200, seed=3)
    for name in ["standings", "pairings", "summary"]:
        pd.testing.assert_frame_equal(getattr(report, name), pd.read_csv(tmp_path / "a" / f"{name}.csv"))
    assert "<iframe" in report._repr_html_()


def test_bad_input_raises_the_commands_message():
    with pytest.raises(ValueError) as raised:
        urlab.tournament("finkel+peices=3")
    ran = command("tournament", "-v", "finkel+peices=3")
    assert ran.returncode == 2
    assert "pieces" in str(raised.value) and str(raised.value) in ran.stderr
    with pytest.raises(ValueError, match="--gmaes"):
        urlab.compare(SMALL, gmaes=10)


def test_an_error_has_the_commands_advice(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    with pytest.raises(ValueError, match="add --resume or --overwrite"):
        urlab.tournament(SMALL, games=2, out=tmp_path)


def test_studies_give_tables():
    balance = urlab.compare([SMALL, "blitz+pieces=2"], games=100).balance
    assert list(balance.variant) == [SMALL, "blitz+pieces=2"]
    assert list(urlab.sweep("finkel", {"pieces": [1, 2]}, games=20).balance.vary_pieces) == [1, 2]
    designs = urlab.design(SMALL, {"dice": ["d3", "d4"]}, minimize="played_rolls_mean", games=20).balance
    assert designs.variant.str.startswith("design").any()
    assert "pass" in list(urlab.explain(f"{SMALL}+pass=true", games=20, budget=20_000).rules.rule)


def test_what_one_call_makes_another_takes():
    variant = urlab.Variant.from_toml("pieces = 2\ndescription = '<b>'", "NA")
    assert "<svg" in variant._repr_html_() and "<b>" not in variant._repr_html_()
    tuned = urlab.tune(variant)
    assert "capture" in list(tuned.weights.name)
    games = urlab.tournament(variant, [tuned, "random"], games=400)
    assert list(games.standings.strategy) == ["tuned", "random"]
    assert set(games.standings.variant) == {"NA"}
    costs = urlab.review(games).players.set_index("name").cost_mean
    assert costs["tuned"] < costs["random"]
    assert urlab.fit(games, player="tuned").weights.set_index("name").weight_value["extra_roll"] > 0


def test_functions_play_the_games_of_the_built_in_that_they_copy():
    def last(turn):
        return len(turn["choices"]) - 1

    sizes = []

    def highest(observations, masks):
        sizes.append(len(observations))
        return urlab.ACTIONS - 1 - masks[:, ::-1].argmax(axis=1)

    def pairings(bot):
        return urlab.tournament("finkel", [bot, "random"], games=100, no_skill_curve=True).pairings

    expected = pairings("random+prefer=front+name=mine")
    pd.testing.assert_frame_equal(pairings(urlab.bot(last, "mine")), expected)
    pd.testing.assert_frame_equal(pairings(urlab.batch_bot(highest, "mine")), expected)
    assert max(sizes) > 10


def test_a_bots_exception_comes_back():
    def broken(turn):
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        urlab.tournament("finkel", [broken, "random"], games=10**9)
    with pytest.raises(KeyError, match="mine"):
        urlab.compare(SMALL, strong=broken, games=20)
    with pytest.raises(ValueError, match="chose 99 at .* not legal"):
        urlab.tournament("finkel", urlab.batch_bot(lambda _, masks: np.full(len(masks), 99)))


def test_a_long_call_shows_progress_lets_threads_run_and_stops_on_ctrl_c(monkeypatch):
    class Interrupting(io.StringIO):
        def write(self, text):
            if "Playing" in text and "Playing" not in self.getvalue():
                threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)).start()
            return super().write(text)

    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(sys, "stderr", Interrupting())
    with pytest.raises(KeyboardInterrupt):
        urlab.tournament("finkel", "random", games=10**8)


@pytest.mark.parametrize("page", ["python.md", "research.md"])
def test_the_manuals_python_runs_and_prints_what_it_shows(page, tmp_path, monkeypatch, capsys):
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    monkeypatch.chdir(tmp_path)
    for name, keys in re.findall(r"```toml (\S+)\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(keys)
    Path("page.py").write_text("".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)))
    assert "urlab" in runpy.run_path("page.py")
    shown = "".join(re.findall(r"```text\n(.*?)```", text, re.DOTALL))
    assert capsys.readouterr().out.split() == shown.split()
