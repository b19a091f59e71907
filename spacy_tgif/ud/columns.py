"""CoNLL-U's ten columns, and CoNLL-U Plus, whose files declare their own."""

import re
from collections.abc import Iterable, Iterator

from spacy_tgif.errors import InputError
from spacy_tgif.ud.sentence import UNSET

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")

_DECLARATION = re.compile(r"#\s*global\.columns\s*=")


def in_standard_columns(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, rearranged as the last `# global.columns` requires."""
    declared: tuple[str, ...] = COLUMNS
    for number, line in enumerate(lines, start=1):
        if line.startswith("#"):
            if declaration := _DECLARATION.match(line):
                declared = _declared_columns(line[declaration.end() :], f"{name}:{number}")
                if declared != COLUMNS:
                    continue  # It would be untrue of the rows as they are written out again.
            yield number, line
        elif declared == COLUMNS or not line.strip():
            yield number, line
        else:
            yield number, _rearrange(line, declared, f"{name}:{number}")


def _declared_columns(names: str, place: str) -> tuple[str, ...]:
    declared = tuple(names.upper().split())
    if not {"ID", "FORM"} <= set(declared) or len(set(declared)) < len(declared):
        raise InputError(
            f"{place}: global.columns should name ID, FORM and any other columns, once each"
        )
    return declared


def _rearrange(line: str, declared: tuple[str, ...], place: str) -> str:
    """Leave missing columns unset, and keep the file's own in MISC, as NAME=value."""
    values = line.rstrip().split("\t")
    if len(values) != len(declared):
        raise InputError(
            f"{place}: expected the {len(declared)} tab-separated columns of global.columns, "
            f"found {len(values)}"
        )
    row = dict(zip(declared, values, strict=True))
    *standard, misc = (row.pop(column, UNSET) for column in COLUMNS)
    items = [misc, *(f"{column}={value}" for column, value in row.items() if value != UNSET)]
    return "\t".join([*standard, "|".join(item for item in items if item != UNSET) or UNSET])
