"""Starts `spacy-tgif`, so that Ctrl-C and SIGTERM end it without a traceback.

It lies outside the package, whose import takes seconds and leaves the process's signals alone.
"""

import os
import signal
from typing import NoReturn

_BY_SIGNAL = 128  # A shell adds this to the number of the signal that ended a process.


def main() -> int:
    on_ctrl_c = signal.getsignal(signal.SIGINT)
    # A job in the background ignores Ctrl-C, and should go on doing so.
    outside_the_command = on_ctrl_c if on_ctrl_c is signal.SIG_IGN else _exit_at_once
    signal.signal(signal.SIGINT, outside_the_command)
    from spacy_tgif.cli.main import main as run  # noqa: PLC0415

    # From here the program unwinds, and so ends its workers and removes unfinished files.
    signal.signal(signal.SIGINT, on_ctrl_c)
    signal.signal(signal.SIGTERM, _unwind)
    try:
        return run()
    finally:
        signal.signal(signal.SIGINT, outside_the_command)


def _exit_at_once(number: int, _: object) -> NoReturn:
    os._exit(_BY_SIGNAL + number)


def _unwind(number: int, _: object) -> NoReturn:
    raise SystemExit(_BY_SIGNAL + number)
