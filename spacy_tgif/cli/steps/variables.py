"""project.yml's variables as options. The workflows hand all of them to a step."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any

from spacy_tgif.training.stages import Run


def boolean(text: str) -> bool:
    return bool(["false", "true"].index(text.lower()))


def optional(convert: Callable[[str], Any]) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        return convert(text) if text else None

    parse.__name__ = convert.__name__  # For argparse's message about a bad value.
    return parse


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


_PREFIX = "vars_"
_PARSERS: dict[object, Callable[[str], Any]] = {
    bool: boolean,
    int: int,
    str: str,
    Path: Path,
    int | None: optional(count),
    float | None: optional(float),
    str | None: optional(str),
}


def add_run_options(parser: ArgumentParser, *, required: bool = True) -> None:
    for field in fields(Run):
        parser.add_argument(
            f"--vars.{field.name}",
            dest=_PREFIX + field.name,
            type=_PARSERS[field.type],
            required=required and field.default is MISSING,
            default=None if field.default is MISSING else field.default,
        )


def run_of(arguments: Namespace) -> Run:
    return Run(**{field.name: getattr(arguments, _PREFIX + field.name) for field in fields(Run)})
