"""Starts the program. It is no part of `dyad`, whose imports would add a second to every command."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and a program that it starts would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = Path(__file__).parent.parent / "dyad" / "bin" / "dyad"
    os.execv(program, ["dyad", *sys.argv[1:]])
