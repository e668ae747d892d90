"""Python functions as bots."""

import json
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._games import arrays


@dataclass(frozen=True)
class Bot:
    """A function that can be entered wherever a bot is named. `bot` and `batch_bot` make one."""

    label: str
    choose: Callable[..., list[int]]
    takes_arrays: bool


def _label(function: object, label: str | None) -> str:
    return label or str(getattr(function, "__name__", type(function).__name__))


def bot(function: Callable[[dict[str, Any]], int], label: str | None = None) -> Bot:
    """A bot that gets the protocol's `choose` message, and returns a place in its `choices`.

    A bare function is entered in this way. It is asked about several games in turn, and from several threads.
    """

    def choose(messages: list[str]) -> list[int]:
        return [operator.index(function(json.loads(message))) for message in messages]

    return Bot(_label(function, label), choose, takes_arrays=False)


def batch_bot(function: Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike], label: str | None = None) -> Bot:
    """A bot that gets observations and masks as `VecEnv` gives them, and returns an action for each row."""

    def choose(observations: bytearray, masks: bytearray) -> list[int]:
        return [operator.index(action) for action in np.ravel(function(*arrays(observations, masks)))]

    return Bot(_label(function, label), choose, takes_arrays=True)
