"""project.yml's variables, on their way from weasel to `Settings`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from spacy_tgif.errors import InputError
from spacy_tgif.training.settings import Settings, option


def unquote(argument: str) -> str:
    """Remove the quotes that weasel leaves around an argument on Windows."""
    is_quoted = len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "'\""
    return argument[1:-1] if is_quoted else argument


def split_arguments(arguments: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
    """Return the leading words, and the value of each `--name value` pair after them.

    An empty value sets nothing. Presets add up, and otherwise the last value wins.
    """
    words = list(takewhile(lambda each: not each.startswith("--"), arguments))
    flags, texts = arguments[len(words) :: 2], arguments[len(words) + 1 :: 2]
    if len(flags) != len(texts) or not all(flag.startswith("--") for flag in flags):
        raise InputError("each option needs one value; remove any double quote from the variables")
    values: dict[str, Any] = {}
    for flag, text in zip(flags, texts, strict=True):
        name = flag.removeprefix("--").removeprefix("vars.").replace("-", "_")
        if text:
            values[name] = f"{values.get(name, '')},{text}" if name == "preset" else text
    return words, values


@contextmanager
def naming_variables() -> Iterator[None]:
    """Have errors speak of `--vars.parser_steps`, where `train` has `--parser-steps`."""
    spellings = {
        option(name): f"--vars.{name}" + " true" * (field.annotation in (bool, bool | None))
        for name, field in Settings.model_fields.items()
        if name != "force"
    }
    try:
        yield
    except InputError as error:
        message = re.sub(r"--[\w-]+", lambda flag: spellings.get(flag[0], flag[0]), str(error))
        raise InputError(message) from error
