"""Checks that the variant schema and the parser give the same verdict on the same files."""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from jsonschema import Draft7Validator

# Each file with the verdict that the manual gives it.
CASES: list[tuple[str, bool]] = [
    ("pieces = 3", True),
    ("pieces = 0", False),
    ("pieces = 16", False),
    ("peices = 3", False),
    ("exit = 'bounce'", True),
    ("exit = 'never'", False),
    ("to_win = 'all'", True),
    ("enter_rolls = 'any'", True),
    ("repeat_rolls = [4]", True),
    ("repeat_rolls = []", True),
    ("repeat_rolls = 'none'", True),
    ("piece = []", False),
    ("gamble = 'none'", True),
    ("gamble = { chance = '50%', becomes = { 1 = 5 } }", True),
    ("gamble = { chance = 2, becomes = { 1 = 5 } }", False),
    ("gamble = { chance = 0.5, becomes = { 1 = 0 } }", True),
    ("betting = { purse = 10, ante = 1 }", True),
    ("betting = { purse = 10, anti = 1 }", False),
    ("[[piece]]\nname = 'swallow'\nenter_roll = 2", True),
    ("[[piece]]\nenter_roll = 2", False),
    ("start = [1, 2]\ncaptured = 'back 3'\nblockade = 2\nrerolls = 9", True),
    ("captured = 'forward 3'", False),
    ("rerolls = 10", False),
    ("dark = { dice = 'd4', enter_rolls = 'any' }", True),
    ("behind = { by = 2, exit = 'overshoot' }", True),
    ("behind = { by = 2, rerolls = 1 }", False),
    ("[[square]]\nat = 'B6'\ngo = 'step 2'\nif_taken = 'stay'", True),
    ("[[square]]\nat = 'B6'\ngo = 'away'", False),
    ("[[square]]\nstop = true", False),
]


def main(urlab: str) -> int:
    schema = json.loads(Path("schemas/variant.json").read_text(encoding="utf-8"))
    validator = Draft7Validator(schema)
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.toml")
        for text, expected in CASES:
            path.write_text(text, encoding="utf-8")
            shown = subprocess.run([urlab, "show", path], capture_output=True, check=False)
            by_parser = shown.returncode == 0
            by_schema = validator.is_valid(tomllib.loads(text))
            if not expected == by_parser == by_schema:
                print(f"{text!r}: expected {expected}, parser {by_parser}, schema {by_schema}")
                faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
