"""The records in the rows of a sheet, whether it is CSV or part of a workbook."""

import datetime
from collections.abc import Iterable, Iterator

from spacy_tgif.corpus.records import Failure, Fields, Record
from spacy_tgif.corpus.tables.header import Cells, choose_columns, filled, names_in
from spacy_tgif.corpus.writers import notify

NO_RESULT = "\udc80"  # A formula that was never calculated. No cell holds a lone surrogate.
QUOTING_ADVICE = 'put quotes around a text that has a separator or a line break, and write "" for "'

_ERRORS = frozenset(
    {"#N/A", "#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
)
_LONGEST_NAME = 1000


def row_records(
    rows: Iterable[tuple[str, Cells]], fields: Fields, *, checks_widths: bool
) -> Iterator[Record | Failure]:
    """Each row comes with its place, and the first is the header."""
    rows = iter(rows)
    place, header = next(rows)
    columns, names, width = choose_columns(header, fields, place), names_in(header), 0
    for place, row in rows:
        if not filled(row):
            continue
        if max(map(len, row)) < _LONGEST_NAME and names_in(row) == names:  # Joined files.
            columns = choose_columns(row, fields, place)
            if len(names) == 1:
                notify(f"{place}: left out, since it repeats the header")
            continue
        # Some programs end every row but the header with a separator.
        width = width or len(header) + (len(row) > len(header) and not row[-1].strip())
        fits = max(columns.text, columns.id or 0) < len(row) <= width
        places = (columns.text, columns.id, *columns.kept)
        values = [row[at] if at is not None and at < len(row) else "" for at in places]
        # In a row that is too long or too short, part of the text may be in another cell.
        if checks_widths and (filled(row[len(header) :]) or not fits):
            cause = f"expected {len(header)} columns, found {len(row)}"
            yield Failure(f"{place}: {cause}; {QUOTING_ADVICE}")
        elif NO_RESULT in values:
            yield Failure(
                f"{place}: a formula has no saved result; save the workbook in a spreadsheet "
                "program, or make the cell text"
            )
        elif values[0] in _ERRORS:
            notify(f"{place}: left out, since it has the error {values[0]} and no text")
        else:
            kept = tuple(each or None for each in values[2:])
            yield Record(place, values[0], "" if values[1] in _ERRORS else values[1], kept)


def cell_text(value: object) -> str:
    """Return a typed cell as a spreadsheet shows it: 7.0 is 7, and midnight is just a date."""
    if value is None or value != value:  # pandas writes NaN for null.
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, bytes):
        text = value.decode(errors="replace")
        return text if text.isprintable() and "\ufffd" not in text else value.hex()
    return str(value)
