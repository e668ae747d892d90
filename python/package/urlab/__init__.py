"""A laboratory for rule variants of the Royal Game of Ur.

A variant or a bot is named as on the command line, such as "finkel+pieces=3" or "greedy". Bad input
raises `ValueError`, and any other failure `RuntimeError`, with the command's message.
"""

from typing import TYPE_CHECKING

from ._bots import Bot, batch_bot, bot
from ._commands import compare, design, explain, fit, review, sweep, tournament, tune
from ._core import ACTIONS
from ._core import VERSION as __version__
from ._games import Game, VecEnv
from ._report import Report
from ._solution import Solution, solve
from ._variant import Objective, Variant, VariantLike

if TYPE_CHECKING:
    from .gymnasium import GymnasiumEnv
    from .pettingzoo import PettingZooEnv

__all__ = [
    "ACTIONS",
    "Bot",
    "Game",
    "Report",
    "Solution",
    "Variant",
    "VecEnv",
    "__version__",
    "batch_bot",
    "bot",
    "compare",
    "design",
    "explain",
    "fit",
    "gymnasium_env",
    "pettingzoo_env",
    "review",
    "solve",
    "sweep",
    "tournament",
    "tune",
]


def pettingzoo_env(variant: VariantLike = "finkel", *, objective: Objective = "win") -> "PettingZooEnv":
    """A PettingZoo environment for both sides. It needs the extra `urlab[pettingzoo]`."""
    from .pettingzoo import PettingZooEnv

    return PettingZooEnv(variant, objective)


def gymnasium_env(
    variant: VariantLike = "finkel", *, opponent: str = "greedy", objective: Objective = "win"
) -> "GymnasiumEnv":
    """A Gymnasium environment against a bot. It needs the extra `urlab[gymnasium]`."""
    from .gymnasium import GymnasiumEnv

    return GymnasiumEnv(variant, opponent, objective)
