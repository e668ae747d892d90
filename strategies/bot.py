"""A bot for any urlab variant. Copy it with external.toml, and change `score`."""

import json
import random
import sys
from typing import Any

Message = dict[str, Any]


def score(choice: Message) -> float:
    """How much the bot likes a choice: captures, extra rolls and safety, then the leading piece."""
    if choice["action"] != "move":
        return -1.0
    return float(100 * choice["captures"] + 50 * choice["extra_roll"] + 10 * choice["safe"] + choice["from"])


def answer(message: Message) -> None:
    # Without the flush, urlab would wait in vain for a line that sits in Python's buffer.
    print(json.dumps(message), flush=True)


def main() -> None:
    rng = random.Random()
    for line in sys.stdin:
        message: Message = json.loads(line)
        if message["type"] == "hello":
            answer({"protocol": 1})
        elif message["type"] == "game":
            rng.seed(message["seed"])
        elif message["type"] == "choose":
            scores = [score(choice) for choice in message["choices"]]
            best = [place for place, value in enumerate(scores) if value == max(scores)]
            answer({"id": message["id"], "choice": rng.choice(best)})


if __name__ == "__main__":
    main()
