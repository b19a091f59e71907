"""The `spacy-tgif` program."""

from collections.abc import Sequence

from spacy_tgif.cli import compress, convert, draw, evaluate, parse, search
from spacy_tgif.cli.runner import run_command

_COMMANDS = {
    "parse": parse,
    "evaluate": evaluate,
    "search": search,
    "draw": draw,
    "compress": compress,
    "convert": convert,
}


def main(argv: Sequence[str] | None = None) -> int:
    return run_command("spacy-tgif", _COMMANDS, argv)
