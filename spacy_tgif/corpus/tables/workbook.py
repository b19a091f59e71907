"""Excel workbooks, of which every sheet that has the text's column is read."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from spacy_tgif.corpus.records import Failure, Fields, Record
from spacy_tgif.corpus.tables.header import (
    HEAD_ROWS,
    Cells,
    cell_text,
    choose_columns,
    filled,
    find_header,
    likely_header,
    missing_column,
)

_NO_RESULT = "\udc80"  # No cell holds a lone surrogate.


def workbook_records(file: BinaryIO, name: str, fields: Fields) -> Iterator[Record | Failure]:
    other_headers: list[str] = []
    is_found = False
    for sheet, formulas in zip(_sheets(file, True), _sheets(file, False), strict=True):
        rows = _rows(sheet, formulas)
        head = list(islice(rows, HEAD_ROWS))
        if (start := find_header(head, fields.text)) is None:
            other_headers += likely_header(head)
        else:
            is_found = True
            yield from _records(chain(head[start:], rows), f"{name}:{sheet.title}", start, fields)
    if not is_found:
        raise missing_column(list(dict.fromkeys(other_headers)), fields.text, name, "--text-field")


def _records(
    rows: Iterator[Cells], sheet: str, skipped: int, fields: Fields
) -> Iterator[Record | Failure]:
    columns = choose_columns(next(rows), fields, f"{sheet}:{skipped + 1}")
    for number, row in enumerate(rows, start=skipped + 2):
        values = [row[at] if at is not None and at < len(row) else "" for at in columns]
        if _NO_RESULT in values:
            yield Failure(
                f"{sheet}:{number}: a formula has no saved result; save the workbook in a "
                "spreadsheet program, or make the cell text"
            )
        elif filled(row):
            yield Record(f"{sheet}:{number}", *values)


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
        return _NO_RESULT
    text = unescape(cell_text(result.value))  # Excel writes a carriage return as _x000D_.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
