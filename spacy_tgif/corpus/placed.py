"""The sentences of parsed text or of CoNLL-U, each with its place in the input.

CoNLL-U is never made into Docs here, which would take several times as long as reading it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from spacy_tgif.corpus.formats import ReadOptions
from spacy_tgif.corpus.input_files import InputFile
from spacy_tgif.corpus.jobs import Job, job_sentences
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import render_graphs
from spacy_tgif.doc.conversion import token_spans
from spacy_tgif.doc.graph.sentence_graph import sentence_graphs
from spacy_tgif.doc.words import word_slices
from spacy_tgif.search.sentences import entities_of
from spacy_tgif.ud.reader import parse_sentences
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
    """Yield the files' sentences, numbered throughout. Text is parsed first."""
    sentences = render_graphs(files, _of_job, _of_conllu, pipeline, reading)
    for number, placed in enumerate(sentences, start=1):
        placed.number = number
        yield placed


def _of_conllu(lines: Iterable[str], name: str) -> Iterator[PlacedSentence]:
    doc_id = name
    for sentence in parse_sentences(lines, name):
        if any("newdoc" in comment for comment in sentence.comments):
            doc_id = sentence.metadata().get("newdoc id") or doc_id
        yield PlacedSentence(sentence, doc_id, f"{name}:{sentence.line}")


def _of_job(job: Job) -> list[PlacedSentence]:
    found, text = [], job.doc.text
    for sentence, graph in zip(job_sentences(job), sentence_graphs(job.doc), strict=True):
        extents = [node._extent for node in graph.nodes.values() if node.token is not None]
        placed = PlacedSentence(sentence, job.document_id, job.document_id, 0, entities_of(graph))
        placed.text = text[extents[0][0] : extents[-1][1]]
        placed.extents = [(job.offset + start, job.offset + end) for start, end in extents]
        found.append(placed)
    return found
