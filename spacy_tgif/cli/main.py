"""The `spacy-tgif` program."""

from collections.abc import Sequence

from spacy_tgif.cli import evaluate, parse
from spacy_tgif.cli.runner import run_command


def main(argv: Sequence[str] | None = None) -> int:
    return run_command("spacy-tgif", {"parse": parse, "evaluate": evaluate}, argv)
