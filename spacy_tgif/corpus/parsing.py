"""Parsing a batch: its passages become Docs, and those become plain results, in flat memory."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.vocab import Vocab
from tqdm import tqdm

from spacy_tgif.corpus.batches import Batch
from spacy_tgif.corpus.passages import META, Passage, too_long
from spacy_tgif.corpus.records import Failure
from spacy_tgif.corpus.writers import one_line
from spacy_tgif.doc.boundaries import refuse_long_sentences, set_sentence_starts
from spacy_tgif.doc.conversion import gold_doc, sentences_of, word_doc
from spacy_tgif.doc.graph.sentence_graph import sentence_graphs
from spacy_tgif.doc.stages import set_stage, text_doc
from spacy_tgif.doc.words import words_of
from spacy_tgif.enhancer.checks import check_tree
from spacy_tgif.enhancer.enhance import enhance
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.errors import InputError, located
from spacy_tgif.lang.folders import ANY_LANGUAGE
from spacy_tgif.lang.spelling import canonical
from spacy_tgif.pipeline.doc_maker import expand_early
from spacy_tgif.pipeline.router import Pipelines
from spacy_tgif.pipeline.transformer import ReadAheadTransformer
from spacy_tgif.search.attributes import ENTITY_KEY
from spacy_tgif.ud.kinds import ALL_KINDS
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import parse_block
from spacy_tgif.ud.sentence import UNSET, Sentence, stated_language

_PARTS_TO_OVERLAP = 4
_PARAGRAPHS_AT_ONCE = 16

Result = TypeVar("Result")


class Job(NamedTuple):
    """A passage with its Doc. `original` is the sentence of a passage of CoNLL-U."""

    doc: Doc
    passage: Passage
    original: Sentence | None = None

    def sentences(self) -> list[Sentence]:
        """Return the parsed sentences, with what they keep from the input."""
        sentences = list(sentences_of(self.doc))
        if self.original is not None:
            [parsed] = sentences
            pairs = zip(self.original.words, parsed.words, strict=True)
            words = [replace(new, form=old.form, misc=old.misc) for old, new in pairs]
            sentence = replace(self.original, words=words, empty_nodes=parsed.empty_nodes)
            sentence.state_language(stated_language(parsed.comments))
            sentences = [sentence]
        for first in sentences[:1] if self.original is None else ():
            if self.passage.continues_paragraph:
                first.comments = [each for each in first.comments if each != "# newpar"]
            if self.passage.starts_document:
                kept = {META + key: value for key, value in self.passage.kept if value is not None}
                stated = {"newdoc id": self.passage.document_id} | kept
                first.comments[:0] = [
                    canonical(f"# {k} = {one_line(v)}") for k, v in stated.items()
                ]
        if self.doc.has_annotation("ENT_IOB"):
            state_entities(self.doc, sentences)
        return sentences


def state_entities(doc: Doc, sentences: list[Sentence]) -> None:
    """Put a tag such as NE=B-ORG into MISC, in place of any that a word has."""
    for sentence, graph in zip(sentences, sentence_graphs(doc), strict=True):
        before = None
        for index, word in enumerate(sentence.words):
            token = graph.carriers.token_of(index)[0]
            items = [
                x for x in word.misc.split("|") if x.partition("=")[0] not in (UNSET, ENTITY_KEY)
            ]
            if token.ent_type:
                goes_on = before is not None and (token.ent_iob_ == "I" or token.i == before)
                items.insert(0, f"{ENTITY_KEY}={'I' if goes_on else 'B'}-{token.ent_type_}")
            word.misc, before = "|".join(items) or UNSET, token.i if token.ent_type else None


@dataclass
class Parsed(Generic[Result]):
    """A batch's results and failures, in the input's order. The other fields are the batch's."""

    results: list[Result | Failure]
    is_last: bool = False
    key: str | None = None
    tokens: int = 0


def parse_batch(
    batch: Batch,
    pipelines: Pipelines,
    render: Callable[[Job], list[Result]],
    *,
    keep_tree: bool = False,
) -> Parsed[Result]:
    """Return what `render` makes of each parsed passage, which must not refer to its Doc."""
    passages = {i: each for i, each in enumerate(batch.passages) if isinstance(each, Passage)}
    results: list[Iterable[Result | Failure]] = [
        [each] if isinstance(each, Failure) else [] for each in batch.passages
    ]
    tokens = 0

    def jobs(lang: str | None) -> Iterator[tuple[int, Job]]:
        for index, each in passages.items():
            try:
                if each.lang == lang:
                    yield index, (_enhanced_job if keep_tree else _job)(each, pipelines)
            except InputError as error:
                results[index] = [each.failure(str(error))]

    try:
        for lang in dict.fromkeys(each.lang for each in passages.values()):
            nlp = None if keep_tree else pipelines[lang]
            # Without a zone, the vocabulary would keep every string of the corpus.
            with nlp.memory_zone() if nlp else nullcontext():
                own = dict(jobs(lang))
                docs = _annotated([job.doc for job in own.values()], nlp, pipelines.entities)
                for (index, job), doc in zip(own.items(), docs, strict=True):
                    results[index], tokens = render(job._replace(doc=doc)), tokens + len(doc)
    except Exception as error:  # Whatever one file does, the others go on.
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        return failed(batch, f"{kind}{' '.join(str(error).split())}")
    return Parsed([each for own in results for each in own], batch.is_last, batch.key, tokens)


def failed(batch: Batch, cause: str) -> Parsed[Result]:
    return Parsed([Failure(f"{batch.place}, or soon after: {cause}", is_fatal=True)], batch.is_last)


def until_failure(batches: Iterable[Parsed[Result]]) -> Iterator[Result]:
    """Yield the results, with a progress bar on a terminal, and raise the first failure."""
    with progress_bar() as progress:
        for parsed in batches:
            progress.update(parsed.tokens)
            for each in parsed.results:
                if isinstance(each, Failure):
                    raise InputError(each.message)
                yield each


def progress_bar() -> tqdm:
    return tqdm(unit=" tokens", unit_scale=True, disable=None, leave=False)


def parse_raw_text(nlp: Language, gold: Iterable[Sentence]) -> list[Sentence]:
    """Parse the text of a treebank's sentences afresh, a paragraph at a time."""
    texts = tqdm(list(map(raw_text, paragraphs(gold))), disable=None, leave=False)
    with nlp.memory_zone():
        # Not make_doc: a treebank without paragraph marks may be one text over nlp.max_length.
        docs = nlp.pipe(map(nlp.tokenizer, texts), batch_size=_PARAGRAPHS_AT_ONCE)
        return [sentence for doc in docs for sentence in sentences_of(doc)]


def _annotated(docs: list[Doc], nlp: Language | None, entities: Pipe | None) -> Iterable[Doc]:
    parsed: Iterable[Doc] = docs
    if nlp and docs:
        reads_ahead = any(isinstance(each, ReadAheadTransformer) for _, each in nlp.pipeline)
        size = math.ceil(len(docs) / (_PARTS_TO_OVERLAP if reads_ahead else 1))
        parsed = nlp.pipe(docs, batch_size=size)
    return entities.pipe(parsed) if entities else parsed


def _job(passage: Passage, pipelines: Pipelines) -> Job:
    nlp, content = pipelines[passage.lang], passage.content
    if not isinstance(content, str):
        sentence = parse_block(content, passage.place)
        with located(f"{passage.place}:{sentence.line}"):
            return Job(_as_one_sentence(word_doc(nlp.vocab, [sentence])), passage, sentence)
    if len(content) > nlp.max_length:
        raise too_long(passage.place, nlp.max_length)
    with located(passage.place):
        if passage.kind == "tokens":
            doc = expand_early(nlp, set_stage(text_doc(nlp.vocab, content), "tokens"))
        else:
            doc = nlp.make_doc(content)
        return Job(
            _as_one_sentence(doc) if passage.kind in ("tokens", "sentence") else doc, passage
        )


def _enhanced_job(passage: Passage, pipelines: Pipelines) -> Job:
    """Make a job that needs no parsing, of a sentence whose graph follows from its tree by rule."""
    assert not isinstance(passage.content, str)
    lang = passage.lang or pipelines[None].vocab.lang
    sentence = parse_block(passage.content, passage.place)
    check_tree(sentence, passage.place)
    enhance(sentence, profile_for(lang), ALL_KINDS)
    sentence.state_language(None if lang in ANY_LANGUAGE else lang)
    return Job(gold_doc(Vocab(), [sentence]), passage, sentence)


def _as_one_sentence(doc: Doc) -> Doc:
    set_sentence_starts(doc, [0])
    refuse_long_sentences(doc, words_of(doc), may_split=False)
    return doc
