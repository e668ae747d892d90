import functools
import runpy
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import urlab

VARIANTS = ["finkel", "tablet", "rapids", "senet", "leftovers", "finkel+hand=2+unused=play+dark_pieces=3"]


def any_legal(masks, random):
    return (masks * (1 + random.random(masks.shape))).argmax(axis=1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_games_stop_at_real_choices_and_an_observation_tells_turns_apart(variant):
    env = urlab.VecEnv(variant, 16)
    observations, masks = env.reset()
    random = np.random.default_rng(1)
    seen, ended = {}, 0
    for _ in range(500):
        assert (masks.sum(axis=1) > 1).all()
        for observation, turn in zip(observations, zip(env.positions, env.rolls, strict=True), strict=True):
            assert seen.setdefault(observation.tobytes(), turn) == turn
        observations, masks, rewards, done = env.step(any_legal(masks, random))
        assert (np.abs(rewards) == done).all()
        ended += done.sum()
    assert ended > 0


def test_an_observation_is_from_the_side_that_chooses():
    game = urlab.Game("finkel+pieces=2")
    for roll, action in [(3, 0), (1, 0)]:
        game.throw(roll)
        game.act(action)
    game.throw(2)
    assert (game.position, game.actions) == ("0,3/0,1/L", [0, 3])
    parts = {
        name: np.flatnonzero(game.observation(0)[part]).tolist()
        for name, part in game.variant.observation_parts.items()
    }
    assert (parts["own_steps"], parts["other_steps"], parts["roll"]) == ([0, 3], [0, 1], [2])


def test_a_seed_repeats_and_a_bad_action_changes_nothing():
    env = urlab.VecEnv("finkel", 8, seed=5)
    first, masks = env.reset()
    actions = masks.argmax(axis=1)
    expected = env.step(actions)[0]
    assert (env.reset()[0] == first).all()
    for bad, message in [([*actions[:7], -1], "-1 is not legal in game 7"), (actions[:3], "8 games, and 3 actions")]:
        with pytest.raises(ValueError, match=message):
            env.step(bad)
    assert (env.step(actions)[0] == expected).all()
    with pytest.raises(ValueError, match="never give"):
        urlab.VecEnv("finkel+pieces=1")


def test_an_agent_with_no_cost_breaks_even_with_perfect_play_and_beats_random():
    solution = urlab.solve("finkel+pieces=2")
    for opponent, low, high in [("perfect", -0.05, 0.05), ("random", 0.15, 1)]:
        env = urlab.VecEnv("finkel+pieces=2", 256, opponent=opponent)
        assert set(env.seats) == {0, 1}
        np.testing.assert_array_equal(solution.costs(env), solution.costs(env.positions, env.rolls))
        steps = [env.step(np.nanargmin(solution.costs(env), axis=1))[2:] for _ in range(300)]
        assert low < np.concatenate([rewards[done] for rewards, done in steps]).mean() < high


def test_a_search_through_copies_finds_the_tables_values():
    variant = "finkel+pieces=2+route=A4 A1+dark_route=C4 C1+dice=d2+exit=overshoot"
    values = {}

    def after(game, step):
        copy = game.copy()
        step(copy)
        return value(copy)

    def value(game):
        if game.seat is None:
            return float(game.winner == 0)
        if game.actions:
            best = max if game.seat == 0 else min
            return best(after(game, functools.partial(urlab.Game.act, action=action)) for action in game.actions)
        if game.position not in values:
            values[game.position] = sum(
                chance * after(game, functools.partial(urlab.Game.throw, roll=roll)) for roll, chance in game.outcomes
            )
        return values[game.position]

    solution = urlab.solve(variant)
    assert solution.light_win == pytest.approx(value(urlab.Game(variant)), abs=1e-6)
    assert solution.values(values) == pytest.approx(list(values.values()), abs=solution.error)


@pytest.mark.parametrize("variant", ["finkel", "tablet", "leftovers"])
def test_the_wrappers_pass_their_libraries_tests(variant):
    api_test(urlab.pettingzoo_env(variant), num_cycles=300)
    seed_test(lambda: urlab.pettingzoo_env(variant))
    check_env(urlab.gymnasium_env(variant, opponent="greedy"), skip_render_check=True)


def test_the_example_learns():
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "train.py"))
    assert example["regret"](example["train"](3000)) < example["regret"](example["train"](0)) / 2
