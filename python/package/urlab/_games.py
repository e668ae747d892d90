"""Games that a program steps through: many at once for learning, or one for search."""

import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._progress import Display
from ._variant import Objective, Variant, VariantLike, is_for_counters

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]
STOPPED = 2


def arrays(observations: bytearray, masks: bytearray) -> tuple[Observations, Flags]:
    """The same bytes, with a row for each game."""
    mask_rows = np.frombuffer(masks, np.bool_).reshape(-1, _core.ACTIONS)
    return np.frombuffer(observations, np.float32).reshape(len(mask_rows), -1), mask_rows


class VecEnv:
    """Many games, each of which waits at a real choice and starts again when it ends.

    With an `opponent` the caller has one seat, light and dark in turn. Without one it chooses for both.
    """

    def __init__(
        self,
        variant: VariantLike = "finkel",
        games: int = 1,
        *,
        seed: int = 1,
        opponent: str | None = None,
        objective: Objective = "win",
        progress: bool = True,
    ) -> None:
        if games < 1:
            raise ValueError("there must be at least one game")
        self.variant = Variant(variant)
        with Display(progress) as display:
            self._core = _core.Games(self.variant._core, games, is_for_counters(objective), opponent, display)
        self._seed = seed
        self.truncated: Flags = np.zeros(games, np.bool_)
        """The games that the last step ended at the cap of 100,000 rolls, with no winner."""
        self.reset()

    def __len__(self) -> int:
        return len(self.truncated)

    def reset(self, seed: int | None = None) -> tuple[Observations, Flags]:
        """Starts all games again from the seed, and returns their observations and masks of legal actions."""
        if seed is not None:
            self._seed = seed
        self._core.reset(self._seed)
        return arrays(*self._core.observe())

    def step(self, actions: ArrayLike) -> tuple[Observations, Flags, NDArray[np.float32], Flags]:
        """Makes a choice in each game, and returns observations, masks, rewards and which games ended.

        A reward is for the side that just chose. Where a game ended, the observation is of the next one.
        An action that is not legal raises `ValueError`, and changes no game.
        """
        rewards, ends = self._core.step(np.asarray(actions).astype(np.int64, casting="same_kind").tobytes())
        endings = np.frombuffer(ends, np.uint8)
        self.truncated = endings == STOPPED
        return *arrays(*self._core.observe()), np.frombuffer(rewards, np.float32), endings > 0

    @property
    def seats(self) -> NDArray[np.uint8]:
        """Whose turn it is in each game: 0 for light and 1 for dark."""
        return np.frombuffer(self._core.seats(), np.uint8)

    @property
    def rolls(self) -> NDArray[np.uint8]:
        """The roll that each game has to play."""
        return np.frombuffer(self._core.rolls(), np.uint8)

    @property
    def positions(self) -> list[str]:
        """Each game's position, as text."""
        return self._core.positions()


class Game:
    """One game, in which either a throw or a choice is due. A seat is 0 for light and 1 for dark."""

    def __init__(self, variant: VariantLike = "finkel", *, seed: int = 1) -> None:
        self.variant = Variant(variant)
        self._core = _core.Game(self.variant._core, seed)

    def copy(self) -> Self:
        """A game that goes on from the same place, with the same dice to come."""
        other = copy.copy(self)
        other._core = self._core.copy()
        return other

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return f"<Game of {self.variant.label} at {self.position}>"

    @property
    def position(self) -> str:
        """Where the pieces are, as text."""
        return self._core.position()

    @property
    def seat(self) -> int | None:
        """The side that is to throw or to choose, or `None` at the end."""
        return self._core.seat()

    @property
    def winner(self) -> int | None:
        """The side that has won, if one has."""
        return self._core.winner()

    @property
    def roll(self) -> int | None:
        """The roll that waits to be played, if one does."""
        return self._core.roll()

    @property
    def outcomes(self) -> list[tuple[int, float]]:
        """Each roll that the throw which is due can give, with its chance. It is empty unless one is due."""
        return self._core.outcomes()

    @property
    def actions(self) -> list[int]:
        """The legal actions. There are none unless a choice is due."""
        return self._core.actions()

    def throw(self, roll: int) -> None:
        """Makes the throw that is due come out as one of its `outcomes`."""
        self._core.throw(roll)

    def act(self, action: int) -> None:
        """Makes one of the legal `actions`."""
        self._core.act(action)

    def advance(self) -> None:
        """Throws the game's own dice and makes forced choices, until there is a real choice or the game ends."""
        self._core.advance()

    def observation(self, seat: int) -> Observations:
        """The game as a side sees it."""
        return np.frombuffer(self._core.observe(seat), np.float32)

    def reward(self, seat: int, objective: Objective = "win") -> float:
        """What a side has won: 1 or -1 for the game, or else counters. It is 0 until there is a winner."""
        return self._core.reward(seat, is_for_counters(objective))
