"""The sentences of parsed text or of CoNLL-U, each with its place in the input.

CoNLL-U is never made into Docs here, which would take several times as long as reading it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, count, islice
from typing import Any

from spacy.vocab import Vocab

from spacy_tgif.corpus.batches import batches_of
from spacy_tgif.corpus.formats import ReadOptions
from spacy_tgif.corpus.input_files import InputFile
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import Job, parse_batch, state_entities, until_failure
from spacy_tgif.corpus.passages import Passage, Tally
from spacy_tgif.doc.conversion import gold_doc, token_spans
from spacy_tgif.doc.graph.sentence_graph import sentence_graphs
from spacy_tgif.doc.words import word_slices
from spacy_tgif.files.lines import STANDARD_INPUT
from spacy_tgif.lang.identification import AUTO, identify
from spacy_tgif.ud.reader import parse_block
from spacy_tgif.ud.sentence import Sentence, stated_language

Extent = tuple[int, int]
_SENTENCES_TO_IDENTIFY = 20


@dataclass
class PlacedSentence:
    """Offsets count from the start of a parsed document, or of a sentence of CoNLL-U."""

    sentence: Sentence
    passage: Passage
    number: int = 0
    usual_lang: Callable[[], str | None] = lambda: None  # That of its file.

    @property
    def doc_id(self) -> str:
        return self.passage.document_id

    @property
    def file(self) -> str:
        return self.passage.file

    @property
    def source(self) -> str:
        """Where it is, for an error."""
        line = self.sentence.line
        return f"{self.passage.place}:{line}" if line else self.passage.place

    @property
    def sentence_start(self) -> int:
        return self.extents[0][0]

    @property
    def lang(self) -> str | None:
        return stated_language(self.sentence.comments) or self.usual_lang()

    def field(self, name: str) -> object:
        return dict(self.passage.kept).get(name)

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
            sentences = _of_conllu(tally.read(source), pipeline)
        else:
            batches = batches_of(tally.read(source), pipeline, is_live=file.path == STANDARD_INPUT)
            sentences = until_failure(parse_batch(each, load(), _of_job) for each in batches)
        for placed in sentences:
            placed.number = next(numbers)
            yield placed
    tally.report(counts_files=False)


def _of_conllu(passages: Iterable[Any], pipeline: PipelineOptions) -> Iterator[PlacedSentence]:
    """A treebank seldom states its language, which its first sentences then show."""
    passages, entities, lang = iter(passages), pipeline.recogniser(), pipeline.lang
    placed = (PlacedSentence(parse_block(each.content, each.place), each) for each in passages)
    first = list(islice(placed, _SENTENCES_TO_IDENTIFY))
    found = cache(lambda: identify(" ".join(each.text for each in first), pipeline.served()))
    for each in chain(first, placed):
        each.usual_lang = found if lang in (None, AUTO) else lambda: lang
        if entities:
            sentence = replace(each.sentence)
            sentence.state_language(each.lang)
            state_entities(entities(gold_doc(Vocab(), [sentence])), [each.sentence])
        yield each


def _of_job(job: Job) -> list[PlacedSentence]:
    found, offset = [], job.passage.offset
    for sentence, graph in zip(job.sentences(), sentence_graphs(job.doc), strict=True):
        placed = PlacedSentence(sentence, job.passage)
        placed.text = graph.text
        placed.extents = [(offset + start, offset + end) for start, end in graph.extents]
        found.append(placed)
    return found
