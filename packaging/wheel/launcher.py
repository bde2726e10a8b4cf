"""Starts Alignscope's programs, which lie in its package. It does not import that, to spare them the wait for NumPy."""

import os
import signal
import sys


def _become(name: str) -> None:
    # Python ignores these, and a program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(os.path.abspath(__file__)), "alignscope", "bin", name)
    os.execv(program, [program, *sys.argv[1:]])


def window() -> None:
    _become("alignscope")


def command_line() -> None:
    _become("alignscope-cli")
