"""Exact values under perfect play."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._games import VecEnv
from ._progress import Display
from ._variant import Objective, Variant, VariantLike, is_for_counters


class Solution:
    """A solved variant. A value is light's chance of winning, or the counters that it wins."""

    def __init__(self, variant: Variant, objective: Objective, core: _core.Solution) -> None:
        self.variant = variant
        self.objective = objective
        self._core = core
        self.start_value, self.error = core.start()

    def __repr__(self) -> str:
        return f"<Solution of {self.variant.label}, whose start is worth {self.start_value:.6f} to light>"

    @property
    def light_win(self) -> float:
        """The first mover's chance of winning."""
        if self.objective != "win":
            raise ValueError("this table is of counters: read `start_value`")
        return self.start_value

    def values(self, positions: Iterable[str]) -> NDArray[np.float64]:
        """The value of each position before its roll."""
        if isinstance(positions, str):
            positions = [positions]
        return np.frombuffer(self._core.values(list(positions)), np.float64)

    def costs(self, positions: Iterable[str] | VecEnv, rolls: Iterable[int] = ()) -> NDArray[np.float64]:
        """How much less each action is worth to its side than the best, and NaN where it is not legal.

        It has a row for each position with its roll, or for each game of a `VecEnv`.
        """
        if not isinstance(positions, VecEnv):
            costs = self._core.costs(list(zip(positions, map(int, rolls), strict=True)))
        elif positions.variant.toml == self.variant.toml:
            costs = self._core.costs_in(positions._core)
        else:
            raise ValueError(f"the games are of {positions.variant.label}, and the table is of {self.variant.label}")
        return np.frombuffer(costs, np.float64).reshape(-1, _core.ACTIONS)


def solve(
    variant: VariantLike, *, objective: Objective = "win", memory: int | None = None, progress: bool = True
) -> Solution:
    """Solves a variant within so many bytes of memory, or reads its table from the cache."""
    variant = Variant(variant)
    with Display(progress) as display:
        return Solution(variant, objective, _core.Solution(variant._core, is_for_counters(objective), memory, display))
