"""Ctrl-C and SIGTERM end `spacy-tgif` without a traceback. Any other program keeps its signals.

The package imports this first, since importing spaCy takes seconds and precedes every command.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_BY_SIGNAL = 128  # A shell adds this to the number of the signal that ended a process.


@contextmanager
def cleaning_up_on_signals() -> Iterator[None]:
    """In this block the program unwinds, and so ends its workers and removes unfinished files."""
    if signal.getsignal(signal.SIGINT) is _exit_at_once:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if _is_our_program():
        signal.signal(signal.SIGTERM, _unwind)
    try:
        yield
    finally:
        _be_quiet()


def _is_our_program() -> bool:
    if threading.current_thread() is not threading.main_thread() or not sys.argv:
        return False
    if len(sys.orig_argv) > len(sys.argv) and sys.orig_argv[-len(sys.argv)] == "spacy_tgif":
        return True  # python -m spacy_tgif
    return os.path.basename(sys.argv[0]).removesuffix(".exe") == "spacy-tgif"


def _be_quiet() -> None:
    # A job in the background ignores Ctrl-C, and should go on doing so.
    if _is_our_program() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _exit_at_once)


def _exit_at_once(number: int, _: object) -> NoReturn:
    os._exit(_BY_SIGNAL + number)


def _unwind(number: int, _: object) -> NoReturn:
    raise SystemExit(_BY_SIGNAL + number)


_be_quiet()
