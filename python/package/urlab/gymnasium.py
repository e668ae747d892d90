"""A variant against a bot as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from ._core import ACTIONS
from ._games import Flags, Observations, VecEnv
from ._variant import Objective, Variant, VariantLike

# No count in an observation is above the most pieces that a side can have.
MOST_PIECES = 15


def observation_space(variant: Variant) -> spaces.Space[Any]:
    return spaces.Box(0, MOST_PIECES, (variant.observation_size,), np.float32)


class GymnasiumEnv(gymnasium.Env[Observations, np.int64]):
    """The agent's seat is drawn for each game. `info["action_mask"]` and `action_masks()` give the legal actions.

    Gymnasium lets an agent try any action, so one that is not legal changes nothing, and `info["illegal"]` says so.
    """

    def __init__(self, variant: VariantLike, opponent: str, objective: Objective) -> None:
        self._env = VecEnv(variant, 1, opponent=opponent, objective=objective)
        self._observations, self._masks = self._env.reset()
        self.observation_space = observation_space(self._env.variant)
        self.action_space = spaces.Discrete(ACTIONS)

    def action_masks(self) -> Flags:
        """Whether each action is legal."""
        mask: Flags = self._masks[0].copy()
        return mask

    def _info(self, is_illegal: bool) -> dict[str, Any]:
        return {"action_mask": self._masks[0].astype(np.int8), "illegal": is_illegal}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        self._observations, self._masks = self._env.reset(int(self.np_random.integers(2**63)))
        return self._observations[0].copy(), self._info(False)

    def step(self, action: np.int64) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if not (0 <= action < ACTIONS and self._masks[0, action]):
            return self._observations[0].copy(), 0.0, False, False, self._info(True)
        observations, masks, rewards, done = self._env.step([action])
        # The next game's start is no part of this one, which keeps its last observation.
        if not done[0]:
            self._observations, self._masks = observations, masks
        is_truncated = bool(self._env.truncated[0])
        is_won = bool(done[0]) and not is_truncated
        return self._observations[0].copy(), float(rewards[0]), is_won, is_truncated, self._info(False)
