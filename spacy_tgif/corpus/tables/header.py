"""Finding a table's header, and in it the columns of the text and the id."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy_tgif.corpus.records import Fields, listed
from spacy_tgif.errors import InputError
from spacy_tgif.lang.invisible import visible
from spacy_tgif.lang.spelling import canonical

HEAD_ROWS = 30  # The header is among this many first rows, unless the user says where it is.

Cells = Sequence[str]


class Columns(NamedTuple):
    text: int
    id: int | None
    kept: tuple[int | None, ...]


def find_header(head: Sequence[Cells], fields: Fields) -> int | None:
    """Return the index of the first row that names both columns, or else the text's."""
    found = [index for index, row in enumerate(head) if _matches(row, fields.text)]
    if fields.header_row and fields.header_row - 1 in found:
        return fields.header_row - 1
    found = [index for index in found if index < HEAD_ROWS]
    return next((i for i in found if _has_id(head[i], fields)), found[0] if found else None)


def check_header(head: Sequence[Cells], index: int, fields: Fields, place: str) -> None:
    """Refuse a row that may as well be data that says "text", under a header that lacks it."""
    header, above = head[index], [row for row in head[:index] if filled(row)]
    if index + 1 == fields.header_row or _has_id(header, fields):
        return
    if filled(header) == 1:  # Only a blank row tells a title from a header.
        rivals = above if len(above) != 1 or filled(head[index - 1]) else []
    else:
        rivals = [row for row in above if _width(row) >= _width(header) or filled(row) > 2]
    if rivals:
        raise InputError(
            f"{missing_column(rivals[0], fields.text, place, '--text-field')}, or if the header "
            f"is row {index + 1}, which has that name, give --header-row {index + 1}"
        )


def likely_header(head: Sequence[Cells]) -> Cells:
    """Return the row whose cells an error should offer: the fullest that follows a blank one."""
    firsts = (row for index, row in enumerate(head) if index == 0 or not filled(head[index - 1]))
    return max(firsts, key=filled, default=())


def choose_columns(header: Cells, fields: Fields, place: str) -> Columns:
    text = _column(header, fields.text, place, "--text-field")
    kept = tuple(next(iter(_matches(header, name)), None) for name in fields.kept)
    if fields.id is None and not _matches(header, "id"):
        return Columns(text, None, kept)
    return Columns(text, _column(header, fields.id or "id", place, "--id-field"), kept)


def missing_column(header: Cells, name: str, place: str, option: str) -> InputError:
    names = listed(filter(str.strip, header))
    return InputError(f'{place}: no column "{name}" among {names}; name one with {option}')


def filled(row: Cells) -> int:
    return sum(1 for cell in row if cell.strip())


def names_in(row: Cells) -> list[str]:
    return sorted(filter(None, map(_loose, row)))


def _width(row: Cells) -> int:
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def _has_id(row: Cells, fields: Fields) -> bool:
    return bool(_matches(row, fields.id or "id"))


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
    return re.sub(r'[ _"]+', " ", canonical(visible(name)).casefold()).strip()
