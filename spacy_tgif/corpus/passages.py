"""Passages: the parts of a file that are parsed one by one, as plain data that needs no model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, BinaryIO, Literal, NamedTuple

from spacy_tgif.corpus.formats import RECORD_FORMATS, Source
from spacy_tgif.corpus.records import Failure, Fields, Record, json_records
from spacy_tgif.corpus.tables.delimited import csv_records
from spacy_tgif.corpus.tables.parquet import parquet_records
from spacy_tgif.corpus.tables.workbook import workbook_records
from spacy_tgif.corpus.writers import notify
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import MAX_LINE_CHARACTERS, STANDARD_INPUT
from spacy_tgif.lang.spelling import canonical
from spacy_tgif.ud.reader import Block, sentence_blocks
from spacy_tgif.ud.sentence import Sentence

META = "meta::"  # It starts the key of a comment that describes a whole document.
Kind = Literal["paragraph", "record", "sentence", "tokens", "conllu"]
_BinaryReader = Callable[[BinaryIO, str, Fields], Iterator[Record | Failure]]


class Passage(NamedTuple):
    """`place` is for errors: the file and line, or for CoNLL-U just the file.

    `lang` is set where the language is identified, and not named by the user.
    """

    kind: Kind
    content: str | Block
    place: str
    document_id: str
    offset: int = 0
    starts_document: bool = False
    continues_paragraph: bool = False
    lang: str | None = None
    file: str = ""
    kept: tuple[tuple[str, Any], ...] = ()  # The input's own fields, by name.

    def failure(self, message: str) -> Failure:
        """Only a record can be left out alone."""
        return Failure(message, is_fatal=self.kind != "record")


@dataclass
class Tally:
    """It counts the documents that a run reads, so that its user can see that none is missing."""

    documents: int = 0
    files: int = 0
    has_records: bool = False
    is_filled: dict[str, bool] = field(default_factory=dict)  # For each field that is kept.

    def read(self, source: Source) -> Iterator[Passage | Failure]:
        self.is_filled = dict.fromkeys(source.fields.kept, False) | self.is_filled
        for each in read_passages(source):
            if isinstance(each, Passage):
                self.documents += each.kind == "record"
                self.is_filled |= {name: True for name, value in each.kept if value is not None}
            yield each._replace(file=source.name) if isinstance(each, Passage) else each
        is_table = source.input_format in RECORD_FORMATS
        self.files, self.documents = self.files + 1, self.documents + (not is_table)
        self.has_records |= is_table

    def report(self, *, counts_files: bool = True) -> None:
        """One text on its own needs no report."""
        for name in (name for name, is_filled in self.is_filled.items() if not is_filled):
            notify(f'--keep-fields: no input has a value for "{name}", so its column is empty')
        if self.has_records or (counts_files and self.files > 1):
            documents = f"{self.documents} document{'s' * (self.documents != 1)}"
            notify(f"read {documents} in {self.files} file{'s' * (self.files != 1)}")


class _Line(NamedTuple):
    place: str
    text: str
    offset: int
    follows_text: bool


def read_passages(source: Source) -> Iterator[Passage | Failure]:
    lines, name, fields = source.lines, source.name, source.fields
    match source.input_format:
        case "text":
            return _paragraphs(lines, name)
        case "paragraphs":
            return _one_to_a_line(lines, name, "paragraph")
        case "sentences":
            return _one_to_a_line(lines, name, "sentence")
        case "tokens":
            return _one_to_a_line(lines, name, "tokens")
        case "conllu":
            return _conllu_sentences(lines, name, fields.kept)
        case "jsonl":
            return _documents(json_records(lines, name, fields), fields)
        case "csv":
            return _documents(csv_records(lines, name, fields), fields)
        case "xlsx":
            return _documents(_binary_records(source, workbook_records), fields)
        case _:
            return _documents(_binary_records(source, parquet_records), fields)


def _paragraphs(lines: Iterable[str], name: str) -> Iterator[Passage]:
    for is_text, block in groupby(_lines(lines, name), key=lambda line: bool(line.text.strip())):
        if is_text:
            first = next(block)
            texts = [first.text]
            for line in block:
                texts.append(line.text)
                if line.offset - first.offset > MAX_LINE_CHARACTERS:
                    raise too_long(first.place, MAX_LINE_CHARACTERS)
            yield Passage("paragraph", "\n".join(texts), first.place, name, first.offset)


def too_long(place: str, limit: int) -> InputError:
    return InputError(
        f"{place}: this text is over the limit of {limit} characters; break it up with "
        "blank lines, or give a paragraph to a line with --input-format paragraphs"
    )


def _one_to_a_line(lines: Iterable[str], name: str, kind: Kind) -> Iterator[Passage]:
    for line in _lines(lines, name):
        if line.text.strip():
            continues = line.follows_text and kind != "paragraph"
            yield Passage(kind, line.text, line.place, name, line.offset, False, continues)


def _conllu_sentences(lines: Iterable[str], name: str, kept: Sequence[str]) -> Iterator[Passage]:
    """A field is a comment of the sentence, or one such as `# meta::genre` of its document."""
    document_id, of_document = name, {}
    for block in sentence_blocks(lines, name):
        comments = [line for _, line in block if line[0] == "#" and (kept or "newdoc" in line)]
        own = Sentence(comments=comments).metadata()
        if any(line.startswith("# newdoc") for line in comments):
            document_id, of_document = own.get("newdoc id") or document_id, own
        values = tuple((key, own.get(key, of_document.get(META + key))) for key in kept)
        yield Passage("conllu", block, name, document_id, kept=values)


def _documents(records: Iterable[Record | Failure], fields: Fields) -> Iterator[Passage | Failure]:
    for each in records:
        if isinstance(each, Failure):
            yield each
        else:
            document_id = canonical(each.id) or each.place
            kept = tuple(zip(fields.kept, each.kept, strict=True))
            yield Passage("record", each.text, each.place, document_id, 0, True, kept=kept)


def _binary_records(source: Source, read: _BinaryReader) -> Iterator[Record | Failure]:
    name, input_format = source.name, source.input_format
    if source.path == STANDARD_INPUT:
        raise InputError(f"{name}: {input_format} cannot be read from a pipe; give the file's name")
    try:
        with open(source.path, "rb") as file:
            yield from read(file, name, source.fields)
    except InputError:
        raise
    except Exception as error:  # A damaged file fails in any way.
        cause = " ".join(str(getattr(error, "strerror", None) or error).split())
        raise InputError(
            f"{name}: cannot be read as {input_format} ({cause}); save it again without a "
            "password, or name its format with --input-format"
        ) from error


def _lines(lines: Iterable[str], name: str) -> Iterator[_Line]:
    offset, follows_text = 0, False
    for number, line in enumerate(lines, start=1):
        yield _Line(f"{name}:{number}", line, offset, follows_text)
        offset, follows_text = offset + len(line) + 1, bool(line.strip())
