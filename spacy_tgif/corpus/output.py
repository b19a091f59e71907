"""What `parse` is asked to do, and the text that it writes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from spacy_tgif.corpus.batches import Batch
from spacy_tgif.corpus.formats import ReadOptions
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import Job, Parsed, parse_batch
from spacy_tgif.corpus.passages import Passage, Tally
from spacy_tgif.corpus.records import Failure
from spacy_tgif.corpus.writers import format_header, format_row, kept_column
from spacy_tgif.doc.graph.sentence_graph import sentence_graphs
from spacy_tgif.doc.graph.tables import EDGE_COLUMNS, Place, edge_records
from spacy_tgif.errors import InputError
from spacy_tgif.facts.tables import FACT_COLUMNS, TRIPLE_COLUMNS, fact_records, triple_records
from spacy_tgif.pipeline.router import Pipelines
from spacy_tgif.ud.writer import format_sentence

TABLES = {
    "edges": (edge_records, EDGE_COLUMNS),
    "facts": (fact_records, FACT_COLUMNS),
    "triples": (triple_records, TRIPLE_COLUMNS),
}
_NEEDS_TREES = "--keep-tree needs trees to keep; give CoNLL-U, and add --input-format conllu"
_NUMBER = "\udc80"  # No input holds a lone surrogate, so one can stand for a sentence's number.


@dataclass(frozen=True)
class ParseOptions:
    """These options of `spacy-tgif parse` say how files are read, parsed and written."""

    pipeline: PipelineOptions = field(default_factory=PipelineOptions)
    reading: ReadOptions = field(default_factory=ReadOptions)
    keep_tree: bool = False
    output_format: str = "conllu"
    table: str | None = None

    def __post_init__(self) -> None:
        if self.keep_tree and self.reading.input_format not in (None, "conllu"):
            raise InputError(_NEEDS_TREES)
        if self.table and self.output_format == "conllu":
            raise InputError("--table needs a format for tables; add --output-format tsv or jsonl")

    def read(self, path: str, tally: Tally) -> Iterator[Passage | Failure]:
        source = self.reading.open(path)
        if self.keep_tree and source.input_format != "conllu":
            raise InputError(f"{source.name}: {_NEEDS_TREES}")
        yield from tally.read(source)

    def parse(self, batch: Batch, pipelines: Pipelines) -> Parsed[str]:
        """Return a block of text for each sentence, which still lacks its number."""
        return parse_batch(batch, pipelines, self._blocks, keep_tree=self.keep_tree)

    def numbered(self, blocks: Iterable[str]) -> Iterator[str]:
        """Yield the whole output, with the sentences numbered throughout."""
        if self.output_format != "conllu":
            yield format_header(self._columns, self.output_format)
        yield from (block.replace(_NUMBER, str(at)) for at, block in enumerate(blocks, start=1))

    def _blocks(self, job: Job) -> list[str]:
        if self.output_format == "conllu":
            return [format_sentence(sentence, _NUMBER) for sentence in job.sentences()]
        records, columns = TABLES[self.table or "edges"][0], self._columns
        passage, own_id = job.passage, job.original and job.original.metadata().get("sent_id")
        place = Place(passage.document_id, own_id or _NUMBER, passage.offset)
        values = [passage.file, *map(dict(passage.kept).get, self.reading.kept)]
        further = dict(zip(columns[-len(values) :], values, strict=True))
        return [
            "".join(format_row(row | further, columns, self.output_format) for row in rows)
            for rows in (records(graph, place) for graph in sentence_graphs(job.doc))
        ]

    @property
    def _columns(self) -> list[str]:
        ours = [*TABLES[self.table or "edges"][1], "file"]
        return ours + [kept_column(name, ours) for name in self.reading.kept]
