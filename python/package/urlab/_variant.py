"""A set of rules."""

import html
import os
import tempfile
from pathlib import Path
from typing import Literal, Self, TypeAlias

from . import _core
from ._progress import Display

Objective: TypeAlias = Literal["win", "counters"]


def is_for_counters(objective: Objective) -> bool:
    if objective not in ("win", "counters"):
        raise ValueError(f'the objective is {objective!r}, and must be "win" or "counters"')
    return objective == "counters"


class Variant:
    """A built-in's name or a file's path, with any `+key=value` overrides. It shows its board in a notebook."""

    def __init__(self, name: "VariantLike") -> None:
        self._name = os.fspath(name)
        self._core: _core.Variant = name._core if isinstance(name, Variant) else _core.Variant(self._name)
        # What holds the file, if it is a temporary one.
        self._owner: object = name

    @classmethod
    def from_toml(cls, text: str, label: str = "variant") -> Self:
        """Reads the text of a variant file."""
        folder = tempfile.TemporaryDirectory(prefix="urlab-")
        path = Path(folder.name, f"{Path(label).name}.toml")
        path.write_text(text, encoding="utf-8")
        variant = cls(path)
        variant._owner = folder
        return variant

    @property
    def label(self) -> str:
        """What tables call it."""
        return self._core.label()

    @property
    def toml(self) -> str:
        """All its keys, as a file."""
        return self._core.toml()

    @property
    def observation_parts(self) -> dict[str, slice]:
        """Where each part of an observation is."""
        return {name: slice(start, end) for name, start, end in self._core.observation_parts()}

    @property
    def observation_size(self) -> int:
        """How many numbers an observation has."""
        return self._core.observation_parts()[-1][2]

    def __fspath__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"Variant({self.label!r})"

    def __str__(self) -> str:
        return _core.call(["show", "--", self._name], [], Display(False))[0]

    def _repr_html_(self) -> str:
        words = f'<pre style="white-space: pre-wrap">{html.escape(str(self))}</pre>'
        return f'<div style="max-width: 40em">{self._core.svg()}</div>{words}'


VariantLike: TypeAlias = str | os.PathLike[str] | Variant
