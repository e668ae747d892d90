"""What a command found."""

import html
from pathlib import Path
from typing import Any

import pandas as pd


def _read_csv(path: Path) -> pd.DataFrame:
    # By default a bot called "NA" would be read as missing.
    return pd.read_csv(path, keep_default_na=False, na_values=[""])


def _is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


class Report:
    """A command's answer. Each table is an attribute, and so is each other key of its `--json` answer.

    It stands for its folder or file wherever a path is wanted. Unless `out` was given, those last only as long
    as the report does.
    """

    def __init__(self, text: str, answer: dict[str, Any], path: Path | None, owner: object) -> None:
        self.text = text
        """What the command prints."""
        self.answer = answer
        """What it prints with `--json`."""
        self.path = path
        self._owner = owner
        self._files = {file.stem: file for file in sorted(path.glob("*.csv"))} if path else {}

    @property
    def tables(self) -> list[str]:
        """The names of its tables."""
        return sorted({*self._files, *(name for name, value in self.answer.items() if _is_table(value))})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self._files:
            return _read_csv(self._files[name])
        if name not in self.answer:
            raise AttributeError(f"this report has no `{name}`: its tables are {', '.join(self.tables)}")
        value = self.answer[name]
        return pd.json_normalize(value, sep="_") if _is_table(value) else value

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._files, *self.answer})

    def __fspath__(self) -> str:
        if self.path is None:
            raise TypeError("this report has no folder or file")
        return str(self.path)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        page = self.path / "report.html" if self.path else None
        if page is None or not page.is_file():
            return f"<pre>{html.escape(self.text)}</pre>"
        source = html.escape(page.read_text(encoding="utf-8"))
        return f'<iframe sandbox srcdoc="{source}" style="width: 100%; height: 50em; border: 0"></iframe>'
