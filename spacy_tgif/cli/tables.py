"""Rows as JSON Lines or TSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

TABLE_FORMATS = ("jsonl", "tsv")

# A spreadsheet would run a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")


def format_table(
    rows: Iterable[dict[str, Any]], columns: Sequence[str], name: str
) -> Iterator[str]:
    """One line for each row."""
    if name == "jsonl":
        yield from (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    else:
        yield _tsv_line(columns)
        yield from (_tsv_line([row[column] for column in columns]) for row in rows)


def _tsv_line(values: Sequence[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, "excel-tab", lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = " ".join(value.split())
    return "'" + text if text.startswith(_FORMULA_STARTS) else text
