"""The sentences of parsed text or of CoNLL-U, each with its place in the input.

CoNLL-U is never made into Docs here, which would take several times as long as reading it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import count
from typing import Any

from spacy_tgif.corpus.batches import batches_of
from spacy_tgif.corpus.formats import ReadOptions
from spacy_tgif.corpus.input_files import InputFile
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import Job, parse_batch, until_failure
from spacy_tgif.corpus.passages import Tally
from spacy_tgif.doc.conversion import token_spans
from spacy_tgif.doc.graph.sentence_graph import sentence_graphs
from spacy_tgif.doc.words import word_slices
from spacy_tgif.files.lines import STANDARD_INPUT
from spacy_tgif.search.sentences import entities_of
from spacy_tgif.ud.reader import parse_block
from spacy_tgif.ud.sentence import NodeId, Sentence

Extent = tuple[int, int]


@dataclass
class PlacedSentence:
    """Offsets count from the start of a parsed document, or of a sentence of CoNLL-U."""

    sentence: Sentence
    doc_id: str
    source: str
    number: int = 0
    entities: Mapping[NodeId, str] = field(default_factory=dict)

    @cached_property
    def sent_id(self) -> str:
        return self.sentence.metadata().get("sent_id") or str(self.number)

    @cached_property
    def text(self) -> str:
        return self.sentence.text

    @cached_property
    def one_line(self) -> str:
        return " ".join(self.text.split())

    @property
    def title(self) -> str:
        return f"{self.doc_id}:{self.sent_id}"

    @cached_property
    def extents(self) -> list[Extent]:
        """The characters of each word: those of the Token that would carry it in a Doc."""
        extents = []
        for start, end, forms in token_spans([self.sentence]):
            if not forms:
                extents.append((start, end))
                continue
            position = start
            for piece, carried in word_slices(self.text[start:end], forms):
                extents += [(position, position + len(piece))] * len(carried)
                position += len(piece)
        return extents


def placed_sentences(
    files: Iterable[InputFile], pipeline: PipelineOptions, reading: ReadOptions
) -> Iterator[PlacedSentence]:
    """Yield the files' sentences, numbered throughout. A pipeline is loaded only to parse text."""
    load, tally, numbers = cache(pipeline.pipelines), Tally(), count(1)
    for file in files:
        source = reading.open(file.path)
        if source.input_format == "conllu":
            sentences: Iterable[PlacedSentence] = map(_of_conllu, tally.read(source))
        else:
            batches = batches_of(tally.read(source), pipeline, is_live=file.path == STANDARD_INPUT)
            sentences = until_failure(parse_batch(each, load(), _of_job) for each in batches)
        for placed in sentences:
            placed.number = next(numbers)
            yield placed
    if tally.has_records:
        tally.report()


def _of_conllu(passage: Any) -> PlacedSentence:
    sentence = parse_block(passage.content, passage.place)
    return PlacedSentence(sentence, passage.document_id, f"{passage.place}:{sentence.line}")


def _of_job(job: Job) -> list[PlacedSentence]:
    found, text, name, offset = [], job.doc.text, job.passage.document_id, job.passage.offset
    for sentence, graph in zip(job.sentences(), sentence_graphs(job.doc), strict=True):
        placed = PlacedSentence(sentence, name, name, 0, entities_of(graph))
        placed.text = text[graph.extents[0][0] : graph.extents[-1][1]]
        placed.extents = [(offset + start, offset + end) for start, end in graph.extents]
        found.append(placed)
    return found
