"""Times `VecEnv` on one core, and OpenSpiel's backgammon beside it if `open_spiel` is installed."""

import importlib
import importlib.util
import random
import time

import numpy as np

import urlab

SECONDS = 2.0
GAMES = 1024


def vec_env() -> float:
    """Decisions a second, with observations, masks and a random legal action for each."""
    env = urlab.VecEnv("finkel", GAMES)
    _, masks = env.reset()
    noise = np.random.default_rng(1).integers(1, 256, (64, GAMES, 16), np.uint8)
    steps, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        _, masks, _, _ = env.step((masks[:, :16] * noise[steps % len(noise)]).argmax(axis=1))
        steps += 1
    return GAMES * steps / (time.perf_counter() - began)


def backgammon() -> float:
    game = importlib.import_module("pyspiel").load_game("backgammon")
    decisions, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(random.choices(outcomes, chances)[0])
            else:
                state.observation_tensor()
                state.apply_action(random.choice(state.legal_actions()))
                decisions += 1
    return decisions / (time.perf_counter() - began)


if __name__ == "__main__":
    print(f"urlab: {vec_env():,.0f} decisions a second")
    if importlib.util.find_spec("pyspiel"):
        print(f"OpenSpiel's backgammon: {backgammon():,.0f} decisions a second")
