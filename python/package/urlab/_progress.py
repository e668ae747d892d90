"""Showing how long work is going, in a terminal or a notebook."""

import sys
from typing import NoReturn, Self

from tqdm import tqdm

# A stage that is over sooner shows no bar.
DELAY_SECONDS = 0.5


class Display:
    """Shows a bar for each stage and prints each note, unless it is told to be quiet."""

    def __init__(self, is_shown: bool) -> None:
        self._is_shown = is_shown
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def _close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def begin(self, stage: str, total: int, unit: str) -> None:
        self._close()
        if self._is_shown:
            self._bar = tqdm(
                desc=stage, total=total, unit=f" {unit}", unit_scale=True, leave=False, delay=DELAY_SECONDS
            )

    def show(self, done: int) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)

    def note(self, text: str) -> None:
        if self._is_shown:
            tqdm.write(text, file=sys.stderr)
