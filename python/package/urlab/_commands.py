"""urlab's commands as functions.

Each takes its command's options as keywords: `games=1000` is `--games 1000`, `quick=True` is `--quick`, and a
list repeats its option. `progress=False` hides the bars and notes.
"""

import json
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _core
from ._bots import Bot, bot
from ._progress import Display
from ._report import Report
from ._variant import VariantLike

BotLike: TypeAlias = str | os.PathLike[str] | Bot | Callable[[dict[str, Any]], int]
Source: TypeAlias = str | os.PathLike[str]
Knobs: TypeAlias = Mapping[str, Any] | Iterable[str]


def _items(value: object) -> list[Any]:
    """The items of a list or the like, or else the value alone."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class _Command:
    """The words of a command, and the Python bots that they name."""

    def __init__(self, name: str) -> None:
        self.words = [name]
        self.bots: dict[str, Bot] = {}

    def word(self, value: object) -> str:
        if callable(value):
            value = bot(value)
        if isinstance(value, Bot):
            if self.bots.setdefault(value.label, value) is not value:
                raise ValueError(f"two bots are called `{value.label}`: give one a label with `urlab.bot`")
            return value.label
        if isinstance(value, bool):
            return str(value).lower()
        return os.fspath(value) if isinstance(value, os.PathLike) else str(value)

    def add(self, name: str, value: object) -> None:
        flag = "--" + name.replace("_", "-")
        if isinstance(value, Mapping):
            value = [f"{key}={','.join(map(self.word, _items(values)))}" for key, values in value.items()]
        if value is True:
            self.words.append(flag)
        elif value is not None and value is not False:
            self.words.extend(f"{flag}={self.word(item)}" for item in _items(value))


def _run(name: str, arguments: object, options: dict[str, Any], out_name: str | None = "run") -> Report:
    """Unless `out` is given, what the command writes is called `out_name` and goes in a temporary folder."""
    is_shown = options.pop("progress", True)
    folder = None
    if out_name and options.get("out") is None:
        folder = tempfile.TemporaryDirectory(prefix="urlab-")
        options["out"] = Path(folder.name, out_name)
    if options.get("decimal_comma"):
        raise ValueError("`decimal_comma` is for spreadsheets: use `DataFrame.to_csv`")
    command = _Command(name)
    for option, value in options.items():
        command.add(option, value)
    words = [*command.words, "--", *map(command.word, _items(arguments))]
    functions = [(own.label, own.choose, own.takes_arrays) for own in command.bots.values()]
    with Display(is_shown) as display:
        text, answer = _core.call(words, functions, display)
    return Report(text, json.loads(answer), Path(options["out"]).absolute() if out_name else None, folder)


def tournament(
    variants: VariantLike | Iterable[VariantLike] = "finkel", bots: BotLike | Iterable[BotLike] = (), **options: Any
) -> Report:
    """Plays a round robin on each variant. Its tables include `standings`, `pairings` and `summary`."""
    return _run("tournament", [], {"variant": variants, "strategy": bots, **options})


def compare(variants: VariantLike | Iterable[VariantLike], **options: Any) -> Report:
    """Studies variants side by side. Its main table is `balance`."""
    return _run("compare", variants, options)


def sweep(variant: VariantLike, vary: Knobs, **options: Any) -> Report:
    """Studies every combination of some values, such as `{"pieces": [3, 5]}`. It has `balance` and `effects`."""
    return _run("sweep", variant, {"vary": vary, **options})


def design(variant: VariantLike, vary: Knobs, **options: Any) -> Report:
    """Searches those combinations for the ones that meet each `want`. Its finalists are in `balance`."""
    return _run("design", variant, {"vary": vary, **options})


def explain(variant: VariantLike, **options: Any) -> Report:
    """Says what each of a variant's own rules does. It has `rules`, `warnings` and `tips`."""
    return _run("explain", variant, options)


def tune(variant: VariantLike, **options: Any) -> Report:
    """Finds the best `weights` for a variant, or with `tips=N` its best `tips`. The report can be entered as a bot."""
    report = _run("tune", variant, options, "tuned.toml")
    weights = report.answer["weights"] or {}
    report.answer["weights"] = [{"name": name, "weight": weight} for name, weight in weights.items()]
    return report


def fit(sources: Source | Iterable[Source], **options: Any) -> Report:
    """Fits a bot's `weights` to recorded games. The report can be entered as a bot."""
    return _run("fit", sources, options, None if options.get("score") else "fitted.toml")


def review(sources: Source | Iterable[Source], **options: Any) -> Report:
    """Says where the `players` of records or of a tournament lose."""
    return _run("review", sources, options, None)
