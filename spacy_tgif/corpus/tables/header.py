"""Finding a table's header, and in it the columns of the text and the id."""

import datetime
import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy_tgif.corpus.records import Fields, listed
from spacy_tgif.errors import InputError
from spacy_tgif.text.spelling import canonical

HEAD_ROWS = 30  # The header is among this many first rows.

Cells = Sequence[str]


class Columns(NamedTuple):
    text: int
    id: int | None


def find_header(head: Sequence[Cells], name: str) -> int | None:
    """Return the index of the row that has a column of this name, below any title or notes."""
    widest = 0
    for index, row in enumerate(head):
        # Further down, a cell that happens to say "text" is data.
        if (_opens_block(head, index) or filled(row) > widest) and _matches(row, name):
            return index
        widest = max(widest, filled(row))
    return None


def likely_header(head: Sequence[Cells]) -> Cells:
    """Return the row whose cells an error should offer as the names of columns."""
    width = max((len(row) for i, row in enumerate(head) if _opens_block(head, i)), default=0)
    return max((row for row in head if len(row) <= width), key=filled, default=())


def choose_columns(header: Cells, fields: Fields, place: str) -> Columns:
    text = _column(header, fields.text, place, "--text-field")
    if fields.id is None and not _matches(header, "id"):
        return Columns(text, None)
    return Columns(text, _column(header, fields.id or "id", place, "--id-field"))


def missing_column(header: Cells, name: str, place: str, option: str) -> InputError:
    names = listed(filter(str.strip, header))
    return InputError(f'{place}: no column "{name}" among {names}; name one with {option}')


def filled(row: Cells) -> int:
    return sum(1 for cell in row if cell.strip())


def cell_text(value: object) -> str:
    """Return a typed cell as a spreadsheet shows it: 7.0 is 7, and midnight is just a date."""
    if value is None or value != value:  # pandas writes NaN for null.
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value)


def _column(header: Cells, name: str, place: str, option: str) -> int:
    matches = _matches(header, name)
    if not matches:
        raise missing_column(header, name, place, option)
    if len(matches) > 1:
        raise InputError(f'{place}: {len(matches)} columns are named "{name}"; rename all but one')
    return matches[0]


def _matches(header: Cells, name: str) -> list[int]:
    exact = [index for index, cell in enumerate(header) if cell == name]
    return exact or [index for index, cell in enumerate(header) if _loose(cell) == _loose(name)]


def _loose(name: str) -> str:
    return re.sub(r'[ _"]+', " ", canonical(name).casefold()).strip()


def _opens_block(head: Sequence[Cells], index: int) -> bool:
    return index == 0 or not filled(head[index - 1])
