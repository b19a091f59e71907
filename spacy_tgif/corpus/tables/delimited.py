"""CSV, with commas, semicolons, tabs or bars between its columns."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from spacy_tgif.corpus.records import Failure, Fields, Record
from spacy_tgif.corpus.tables.header import (
    HEAD_ROWS,
    Cells,
    check_header,
    filled,
    find_header,
    likely_header,
    missing_column,
)
from spacy_tgif.corpus.tables.rows import QUOTING_ADVICE, row_records
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import MAX_LINE_CHARACTERS

QUOTING = ("on", "off")

_SEPARATORS = "\t;|,"
_ONE_COLUMN = "\udc80"  # No line holds a lone surrogate, so nothing is split.
_OFTEN_UNQUOTED = ("\t", "|", _ONE_COLUMN)
_LINES_IN_A_HEADER = 500


def csv_records(lines: Iterator[str], name: str, fields: Fields) -> Iterator[Record | Failure]:
    csv.field_size_limit(MAX_LINE_CHARACTERS)  # The default would refuse a long article.
    head = list(islice(lines, _LINES_IN_A_HEADER + (fields.header_row or 0)))
    if any(map(str.strip, head)):
        separator, start, width = _find_layout(head, name, fields)
        dialect = {"delimiter": separator, "skipinitialspace": f"{separator} " in head[start]}
        lines = chain(head[start:], lines)
        rows = _rows(lines, name, start, dialect, width, fields.quoting)
        yield from row_records(rows, fields, checks_widths=True)


def _find_layout(head: Sequence[str], name: str, fields: Fields) -> tuple[str, int, int]:
    """Return the separator that reveals the widest header, its first line and its width."""
    tables: dict[str, list[Cells]] = {separator: [] for separator in _SEPARATORS}
    starts = {separator: [0] for separator in _SEPARATORS}
    found = {}
    for separator, rows in tables.items():
        reader = _reader(head, fields.quoting != "off", delimiter=separator, skipinitialspace=True)
        for row in islice(reader, max(HEAD_ROWS, fields.header_row or 0)):
            rows.append(row)
            starts[separator].append(reader.line_num)
        if (index := find_header(rows, fields)) is not None:
            found[separator] = index
    if not found:
        likeliest = max((likely_header(rows) for rows in tables.values()), key=filled)
        raise missing_column(likeliest, fields.text, name, "--text-field")
    separator = max(found, key=lambda each: len(tables[each][found[each]]))
    index = found[separator]
    check_header(tables[separator], index, fields, name)
    width = len(tables[separator][index])
    return separator if width > 1 else _ONE_COLUMN, starts[separator][index], width


def _rows(
    lines: Iterator[str], name: str, skipped: int, dialect: Any, width: int, quoting: str | None
) -> Iterator[tuple[str, Cells]]:
    """Yield each row with its first line's place. Until a quote comes, quoting does not matter."""
    separator = dialect["delimiter"]
    for number, line in enumerate(lines, start=skipped + 1):
        if '"' in line:
            break
        yield f"{name}:{number}", next(_reader([line], False, **dialect))
    else:
        return
    sample = _sample(chain([line], lines))
    is_quoted = quoting == "on" or (quoting is None and separator not in _OFTEN_UNQUOTED)
    if quoting is None and not is_quoted:
        in_header = number == skipped + 1
        is_quoted = _has_quoting(sample, separator, width, f"{name}:{number}", in_header)
    reader, first = _reader(chain(sample, lines), is_quoted, strict=True, **dialect), number
    try:
        for row in reader:
            yield f"{name}:{number}", row
            number = first + reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{name}:{number}: a quote is out of place ({error}); {QUOTING_ADVICE}, or if every "
            "quote is part of the text, give --quoting off"
        ) from None


def _reader(lines: Iterable[str], is_quoted: bool, **dialect: Any) -> Any:
    quoting: Any = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    return csv.reader((line + "\n" for line in lines), quoting=quoting, **dialect)


def _sample(lines: Iterator[str]) -> list[str]:
    """Take as many lines as one cell may fill."""
    sample, size = [], 0
    while size <= MAX_LINE_CHARACTERS and (line := next(lines, None)) is not None:
        sample.append(line)
        size += len(line) + 1
    return sample


def _has_quoting(
    sample: list[str], separator: str, width: int, place: str, in_header: bool
) -> bool:
    """Return whether a program quoted these cells, or the quotes are part of the texts."""
    text, inner = "\n".join(sample), f"[^{re.escape(separator)}\n]"
    cut_off = r"|\Z" if len(text) >= MAX_LINE_CHARACTERS else ""
    quoted_cell = re.compile(rf'(?<!{inner}) *+"((?:[^"]++|"")*+)(?:"(?!{inner}){cut_off})')
    if '"' in quoted_cell.sub("", text):  # A program would have quoted this one too.
        return False
    cells = quoted_cell.findall(text)
    if in_header or any('""' in cell or not cell for cell in cells):
        return True
    spanning = [cell for cell in cells if "\n" in cell]
    if not spanning:  # Excel quotes commas, even between tabs.
        return any(re.search(r"[,;\t|]", cell) for cell in cells)
    # Quotes that belong to the texts of two rows have separators between them.
    if width > 1 and any(separator not in cell for cell in spanning):
        return True
    if width > 1 and all(line.count(separator) == width - 1 for line in sample if line.strip()):
        return False
    raise InputError(
        f"{place}: from here on, quotes may enclose a text of several lines, or be part of the "
        "texts of several rows; give --quoting on for the first, or --quoting off for the second"
    )
