"""The `urlab` command."""

import signal
import sys

from . import _core


def main() -> int:
    """Runs the command in `sys.argv`, and returns its exit status."""
    # Python would hold Ctrl-C back until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
