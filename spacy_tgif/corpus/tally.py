"""Counting the documents that a run reads, so that its user can see that none is missing."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy_tgif.corpus.formats import RECORD_FORMATS, Source
from spacy_tgif.corpus.passages import Passage, read_passages
from spacy_tgif.corpus.records import Failure
from spacy_tgif.corpus.writers import notify


@dataclass
class Tally:
    documents: int = 0
    files: int = 0
    has_records: bool = False

    def add_file(self, source: Source) -> None:
        is_table = source.input_format in RECORD_FORMATS
        self.files, self.documents = self.files + 1, self.documents + (not is_table)
        self.has_records |= is_table

    def read(self, source: Source) -> Iterator[Passage | Failure]:
        for each in read_passages(source):
            self.documents += isinstance(each, Passage) and each.kind == "record"
            yield each
        self.add_file(source)

    def report(self) -> None:
        """One text on its own needs no report."""
        if self.has_records or self.files > 1:
            notify(f"read {_counted(self.documents, 'document')} in {_counted(self.files, 'file')}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
