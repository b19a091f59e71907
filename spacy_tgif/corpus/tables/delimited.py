"""CSV, with commas, semicolons, tabs or bars between its columns."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from spacy_tgif.corpus.records import Failure, Fields, Record
from spacy_tgif.corpus.tables.header import (
    HEAD_ROWS,
    Cells,
    choose_columns,
    filled,
    find_header,
    likely_header,
    missing_column,
)
from spacy_tgif.errors import InputError
from spacy_tgif.text.files import MAX_LINE_CHARACTERS

_SEPARATORS = "\t;|,"
_ONE_COLUMN = "\udc80"  # No line holds a lone surrogate, so nothing is split.
_QUOTING = 'put quotes around a text that has a separator or a line break, and write "" for "'


def csv_records(lines: Iterator[str], name: str, fields: Fields) -> Iterator[Record | Failure]:
    csv.field_size_limit(2 * MAX_LINE_CHARACTERS)  # The default would refuse a long article.
    head = list(islice(lines, HEAD_ROWS))
    if not any(map(str.strip, head)):
        return
    separator, start = _find_layout(head, name, fields.text)
    is_padded = f"{separator} " in head[start]
    rows = _Rows(chain(head[start:], lines), name, start, separator, is_padded).numbered()
    number, header = next(rows)
    columns = choose_columns(header, fields, f"{name}:{number}")
    last_needed, width = max(columns.text, columns.id or 0), 0
    for number, row in rows:
        place = f"{name}:{number}"
        if not filled(row):
            continue
        # Some programs end every row but the header with a separator.
        width = width or len(header) + (len(row) > len(header) and not row[-1].strip())
        # In a row that is too long or too short, part of the text may be in another cell.
        if filled(row[len(header) :]) or not last_needed < len(row) <= width:
            yield Failure(f"{place}: expected {len(header)} columns, found {len(row)}; {_QUOTING}")
        else:
            yield Record(place, row[columns.text], "" if columns.id is None else row[columns.id])


def _find_layout(head: Sequence[str], name: str, column: str) -> tuple[str, int]:
    """Return the separator that reveals a header with this column, and that header's index."""
    tables: dict[str, list[Cells]] = {
        separator: [next(csv.reader([line], delimiter=separator)) for line in head]
        for separator in _SEPARATORS
    }
    found = {
        separator: index
        for separator, rows in tables.items()
        if (index := find_header(rows, column)) is not None
    }
    if not found:
        commonest = max(_SEPARATORS, key=lambda each: sum(each in line for line in head))
        raise missing_column(likely_header(tables[commonest]), column, name, "--text-field")
    best = max(found, key=lambda each: len(tables[each][found[each]]))
    return best if len(tables[best][found[best]]) > 1 else _ONE_COLUMN, found[best]


class _Rows:
    """A row may take several lines, and errors name the first of them."""

    def __init__(
        self, lines: Iterator[str], name: str, skipped: int, separator: str, is_padded: bool
    ) -> None:
        self._lines, self._name, self._number = lines, name, skipped + 1
        self._separator, self._is_padded = separator, is_padded
        self._taken: list[str] = []
        self._given_back: deque[str] = deque()

    def numbered(self) -> Iterator[tuple[int, list[str]]]:
        while (row := self._next_row()) is not None:
            yield self._number, row
            self._number += len(self._taken)

    def _next_row(self) -> list[str] | None:
        self._taken = []
        reader = csv.reader(
            self._feed(), delimiter=self._separator, skipinitialspace=self._is_padded, strict=True
        )
        try:
            return next(reader, None)
        except csv.Error as error:
            if self._separator not in ("\t", _ONE_COLUMN):
                place = f"{self._name}:{self._number}"
                raise InputError(
                    f"{place}: a quote is out of place ({error}); {_QUOTING}"
                ) from None
        # Such files are often written without quoting, so that a quote belongs to the text.
        self._given_back.extendleft(reversed(self._taken[1:]))
        del self._taken[1:]
        return self._taken[0].split(self._separator)

    def _feed(self) -> Iterator[str]:
        """Yield lines for one row. They run out if a quote stays open past the limit for a line."""
        characters = 0
        while characters <= MAX_LINE_CHARACTERS:
            line = self._given_back.popleft() if self._given_back else next(self._lines, None)
            if line is None:
                return
            self._taken.append(line)
            characters += len(line) + 1
            yield line + "\n"
