"""Excel workbooks, of which every visible sheet that has the text's column is read."""

import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from spacy_tgif.corpus.records import Failure, Fields, Record
from spacy_tgif.corpus.tables.header import (
    HEAD_ROWS,
    Cells,
    check_header,
    filled,
    find_header,
    missing_column,
)
from spacy_tgif.corpus.tables.rows import NO_RESULT, cell_text, row_records
from spacy_tgif.corpus.writers import notify
from spacy_tgif.errors import require_extra

# A part of a number format such as 00000, 000\-00 or "A"000: a digit, or what stands for itself.
_FORMAT_PART = re.compile(r'(0)|"([^"]*)"|\\(.)|([-/ ()])')


def workbook_records(file: BinaryIO, name: str, fields: Fields) -> Iterator[Record | Failure]:
    require_extra("xlsx", "openpyxl", f"{name}: a workbook")
    other_names: list[str] = []
    left_out: list[str] = []
    is_found = False
    for sheet, formulas in zip(_sheets(file, True), _sheets(file, False), strict=True):
        rows, place = _rows(sheet, formulas), f"{name}:{sheet.title}"
        head = list(islice(rows, max(HEAD_ROWS, fields.header_row or 0)))
        start = find_header(head, fields)
        if sheet.sheet_state != "visible":
            left_out += [f"{place}: left out, since it is hidden"] * (start is not None)
        elif start is not None:
            is_found = True
            check_header(head, start, fields, place)
            numbered = enumerate(chain(head[start:], rows), start=start + 1)
            placed = ((f"{place}:{number}", row) for number, row in numbered)
            yield from row_records(placed, fields, checks_widths=False)
        elif any(map(filled, head)):
            other_names += max(head, key=filled)
            left_out.append(f'{place}: left out, since it has no column "{fields.text}"')
    if not is_found:
        raise missing_column(list(dict.fromkeys(other_names)), fields.text, name, "--text-field")
    for message in left_out:
        notify(message)


def _sheets(file: BinaryIO, with_results: bool) -> list[Any]:
    from openpyxl import load_workbook  # noqa: PLC0415

    warnings.filterwarnings("ignore", module="openpyxl")  # It names styles that it cannot keep.
    sheets = load_workbook(file, read_only=True, data_only=with_results).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs state too small a size, which would cut rows off.
    return sheets


def _rows(results: Any, formulas: Any) -> Iterator[Cells]:
    for pair in zip(results.iter_rows(), formulas.iter_rows(), strict=True):
        yield [_text(result, formula) for result, formula in zip(*pair, strict=True)]


def _text(result: Any, formula: Any) -> str:
    from openpyxl.utils.escape import unescape  # noqa: PLC0415

    # A formula whose result is the empty string has the type "str".
    if formula.data_type == "f" and result.value is None and result.data_type == "n":
        return NO_RESULT
    text = unescape(cell_text(result.value))  # Excel writes a carriage return as _x000D_.
    if result.data_type == "n" and text.isdigit():
        return _padded(text, result.number_format)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _padded(digits: str, number_format: str) -> str:
    """Return a whole number as the sheet shows it, if its format is one of those for ids."""
    parts = _FORMAT_PART.findall(number_format)
    places = sum(bool(part[0]) for part in parts)
    if _FORMAT_PART.sub("", number_format) or places < len(digits):
        return digits
    remaining = iter(digits.zfill(places))
    return "".join(next(remaining) if part[0] else "".join(part) for part in parts)
