"""A variant as a PettingZoo environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._core import ACTIONS
from ._games import Game
from ._variant import Objective, Variant, VariantLike
from .gymnasium import observation_space


class PettingZooEnv(AECEnv):
    """`player_0` is light and `player_1` is dark. An agent is selected only where it has a real choice."""

    metadata: ClassVar[dict[str, Any]] = {"name": "urlab_v0", "render_modes": ["ansi"], "is_parallelizable": False}
    render_mode = "ansi"

    def __init__(self, variant: VariantLike, objective: Objective) -> None:
        super().__init__()
        self.game = Game(variant)
        self.possible_agents = ["player_0", "player_1"]
        self._objective: Objective = objective
        self._seeds = np.random.default_rng()
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._space(self.game.variant) for agent in self.possible_agents}

    @staticmethod
    def _space(variant: Variant) -> spaces.Dict:
        mask = spaces.Box(0, 1, (ACTIONS,), np.int8)
        return spaces.Dict({"observation": observation_space(variant), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.game = Game(self.game.variant, seed=int(self._seeds.integers(2**63)))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._advance()

    def _advance(self) -> None:
        self.game.advance()
        seat, winner = self.game.seat, self.game.winner
        self.rewards = {agent: self.game.reward(own, self._objective) for own, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, winner is not None)
        self.truncations = dict.fromkeys(self.agents, winner is None and seat is None)
        if seat is not None:
            self.agent_selection = self.agents[seat]
        self._accumulate_rewards()

    def step(self, action: int | None) -> None:
        if self.game.seat is None:
            self._was_dead_step(action)
        elif action is None:
            raise ValueError("the game goes on, so it needs an action")
        else:
            self.game.act(int(action))
            self._advance()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(ACTIONS, np.int8)
        mask[self.game.actions] = seat == self.game.seat
        return {"observation": self.game.observation(seat), "action_mask": mask}

    def render(self) -> str:
        return self.game.position

    def close(self) -> None:
        """It holds nothing to release."""
