"""Trains a small agent by self-play with NumPy alone, and rates it against perfect play.

Usage: python train.py [STEPS]
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import urlab

VARIANT = "finkel+pieces=3"
GAMES = 1024
STEPS = 20_000
HIDDEN = 64
# A move is numbered by the step that it leaves, so the agent needs only the first actions.
MOVES = 15
PEAK_RATE = 0.004
EXPLORATION = 0.05

Array = NDArray[Any]


class Agent:
    """A network with one hidden layer that gives each move's value, from -1 for a loss to 1 for a win."""

    def __init__(self, inputs: int, random: np.random.Generator) -> None:
        shapes = [(inputs, HIDDEN), (HIDDEN, MOVES)]
        self.weights = [random.normal(0, 0.2, shape).astype(np.float32) for shape in shapes]
        self.moments = [[np.zeros_like(weights), np.zeros_like(weights)] for weights in self.weights]

    def hidden(self, observations: Array) -> Array:
        units: Array = np.maximum(observations @ self.weights[0], 0)
        return units

    def values(self, observations: Array, masks: Array) -> Array:
        return np.where(masks[:, :MOVES], self.hidden(observations) @ self.weights[1], -np.inf)

    def choose(self, observations: Array, masks: Array) -> Array:
        actions: Array = self.values(observations, masks).argmax(axis=1)
        return actions

    def learn(self, observations: Array, actions: Array, targets: Array, rate: float) -> None:
        """One step of Adam on the squared error of the actions' values."""
        rows = np.arange(len(actions))
        hidden = self.hidden(observations)
        errors = np.zeros((len(actions), MOVES), np.float32)
        errors[rows, actions] = (hidden @ self.weights[1])[rows, actions] - targets
        gradients = [observations.T @ (errors @ self.weights[1].T * (hidden > 0)), hidden.T @ errors]
        for weights, (mean, square), gradient in zip(self.weights, self.moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.01 * (gradient**2 - square) + 1e-20
            weights -= rate * mean / (np.sqrt(square) + 1e-6)


def train(steps: int) -> Agent:
    """Q-learning, in which one network plays both sides."""
    random = np.random.default_rng(1)
    env = urlab.VecEnv(VARIANT, GAMES, seed=1)
    agent = Agent(env.variant.observation_size, random)
    observations, masks = env.reset()
    values = agent.values(observations, masks)
    for step in range(steps):
        explores = random.random((GAMES, 1)) < EXPLORATION
        actions = (values + 100 * explores * random.random(values.shape, np.float32)).argmax(axis=1)
        before, seats = observations, env.seats
        observations, masks, rewards, done = env.step(actions)
        values = agent.values(observations, masks)
        # An extra roll keeps the turn, so the sides do not simply alternate.
        targets = np.where(done, rewards, np.where(env.seats == seats, 1, -1) * values.max(axis=1))
        agent.learn(before, actions, targets, PEAK_RATE * (1 - step / steps))
    return agent


def regret(agent: Agent) -> float:
    """The chance of winning that a decision costs it against `perfect`, with each cost known exactly."""
    solution = urlab.solve(VARIANT, progress=False)
    env = urlab.VecEnv(VARIANT, GAMES, seed=2, opponent="perfect")
    observations, masks = env.reset()
    costs = []
    for _ in range(100):
        actions = agent.choose(observations, masks)
        costs.append(solution.costs(env)[np.arange(GAMES), actions])
        observations, masks, _, _ = env.step(actions)
    return float(np.mean(costs))


def main() -> None:
    agent = train(int(sys.argv[1]) if sys.argv[1:] else STEPS)
    print(f"The agent loses {100 * regret(agent):.2f} points a decision.")
    bots: list[urlab.Bot | str] = [urlab.batch_bot(agent.choose, "agent"), "greedy"]
    standings = urlab.tournament(VARIANT, bots, gauntlet="perfect", no_skill_curve=True, progress=False).standings
    print(standings[standings.strategy != "perfect"][["strategy", "win_rate", "win_rate_low", "win_rate_high"]])


if __name__ == "__main__":
    main()
