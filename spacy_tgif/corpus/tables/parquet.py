"""Parquet files, of which only the columns that are asked for are read."""

from collections.abc import Iterator
from typing import BinaryIO

from spacy_tgif.corpus.records import Fields, Record
from spacy_tgif.corpus.tables.header import choose_columns
from spacy_tgif.corpus.tables.rows import cell_text
from spacy_tgif.errors import InputError, require_extra

_ROWS_AT_ONCE = 256


def parquet_records(file: BinaryIO, name: str, fields: Fields) -> Iterator[Record]:
    require_extra("parquet", "pyarrow", f"{name}: Parquet")
    from pyarrow.parquet import ParquetFile  # noqa: PLC0415

    table = ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)  # Not a row group at once.
    header = table.schema_arrow.names
    columns = choose_columns(header, fields, name)
    text_key, id_key = header[columns.text], None if columns.id is None else header[columns.id]
    kept = [None if at is None else header[at] for at in columns.kept]
    wanted = [key for key in header if key in (text_key, id_key, *kept)]
    batches = table.iter_batches(_ROWS_AT_ONCE, columns=wanted)
    for number, row in enumerate((row for each in batches for row in each.to_pylist()), start=1):
        if not isinstance(row[text_key], str | None):
            raise InputError(
                f'{name}: the column "{text_key}" holds {table.schema_arrow.types[columns.text]}, '
                "not strings; name another with --text-field"
            )
        values = tuple(cell_text(row.get(key)) or None for key in kept)
        yield Record(f"{name}:{number}", row[text_key] or "", cell_text(row.get(id_key)), values)
