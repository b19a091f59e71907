"""The input formats, and which of them a file is in."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from spacy_tgif.corpus.input_files import sniff
from spacy_tgif.corpus.records import Fields
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import display_name, read_lines

RECORD_FORMATS = ("jsonl", "csv", "xlsx", "parquet")
FORMATS = ("text", "paragraphs", "sentences", "tokens", *RECORD_FORMATS, "conllu")

_BY_SUFFIX = {
    **dict.fromkeys((".conllu", ".conllup"), "conllu"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    ".parquet": "parquet",
}
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


class Source(NamedTuple):
    """A file whose format is known. Its lines are not read until they are asked for."""

    path: str
    name: str
    input_format: str
    lines: Iterator[str]
    fields: Fields


@dataclass(frozen=True)
class ReadOptions:
    """These options say how files are read. Without a format, each file's name or content does."""

    encoding: str = "utf-8"
    input_format: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    header_row: int | None = None
    quoting: str | None = None
    keep_fields: str | None = None

    @property
    def kept(self) -> tuple[str, ...]:
        names = map(str.strip, (self.keep_fields or "").split(","))
        return tuple(dict.fromkeys(filter(None, names)))

    def named_format(self, path: str) -> str | None:
        return self.input_format or _BY_SUFFIX.get(_suffix(path))

    def open(self, path: str) -> Source:
        name, lines = display_name(path), read_lines(path, self.encoding)
        if not (input_format := self.named_format(path)):
            is_conllu, lines = sniff(lines)
            input_format = "conllu" if is_conllu else "text"
        # A folder may hold plain text and CoNLL-U beside its tables.
        is_plain = not self.input_format and (input_format == "conllu" or _suffix(path) == ".txt")
        if (self.text_field or self.id_field) and not (is_plain or input_format in RECORD_FORMATS):
            raise InputError(
                f"{name}: is read as {input_format}, which has no fields; leave out --text-field "
                f"and --id-field, or give --input-format {', '.join(RECORD_FORMATS)}"
            )
        fields = Fields(
            self.text_field or "text", self.id_field, self.header_row, self.quoting, self.kept
        )
        return Source(path, name, input_format, lines, fields)


def _suffix(path: str) -> str:
    name = Path(path.lower())
    return (Path(name.stem) if name.suffix in _COMPRESSED else name).suffix
