"""What weasel, which runs project.yml, does not do for a step.

It tells a step nothing of `--force`, accepts misspelt variables, reads 1.10 as the number 1.1, and
kills the step a quarter of a second after Ctrl-C.
"""

import multiprocessing
import re
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

import psutil
import srsly

from spacy_tgif.errors import InputError

_COMMAND = re.compile(r"(^project|weasel(\.exe)?) run$")
_ANCESTORS = 3  # On Windows a launcher stands between the step and weasel.


def weasel_arguments() -> list[str]:
    """Return the command line of the `spacy project run` that started this process, if one did."""
    with suppress(psutil.Error):
        for process in psutil.Process().parents()[:_ANCESTORS]:
            arguments = process.cmdline()
            if any(_COMMAND.search(" ".join(pair)) for pair in pairwise(arguments)):
                return arguments
    return []


def with_typed_values(values: dict[str, Any]) -> dict[str, Any]:
    """Return a step's variables, with what the user typed and weasel lost."""
    arguments = weasel_arguments()
    typed = _typed_variables(arguments)
    project: Any = srsly.read_yaml("project.yml") if typed else {"vars": {}}
    for name in {name.partition(".")[0] for name in typed} - project["vars"].keys():
        likely = "".join(f"; try {each}" for each in get_close_matches(name, project["vars"], 1))
        raise InputError(f"project.yml has no variable {name}{likely}")
    lost: dict[str, Any] = {"force": True} if {"--force", "-F"} & set(arguments) else {}
    if "version" in typed:
        lost["version"] = typed["version"]
    if encoders := {k.partition(".")[2]: v for k, v in typed.items() if k.startswith("encoders.")}:
        lost["encoders"] = encoders
    return values | lost


def outlive_weasel(main: Callable[[], int]) -> int:
    """Run `main` in a child process, which can save a checkpoint after this one is killed."""
    child = multiprocessing.get_context("spawn").Process(target=_run_as_child, args=(main,))
    child.start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The child gets Ctrl-C too.
    child.join()
    return child.exitcode or 0


def _run_as_child(main: Callable[[], int]) -> None:
    def stop_with_parent() -> None:
        parent: Any = multiprocessing.parent_process()
        parent.join()
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=stop_with_parent, daemon=True).start()
    sys.exit(main())


def _typed_variables(arguments: list[str]) -> dict[str, str]:
    typed = {}
    for flag, following in pairwise([*arguments, ""]):
        if flag.startswith("--vars."):
            name, equals, value = flag.removeprefix("--vars.").partition("=")
            typed[name.replace("-", "_") if equals else name] = value if equals else following
    return typed
