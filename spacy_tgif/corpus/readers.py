"""Making the Docs that the pipeline is given, from passages."""

from collections.abc import Iterator
from contextlib import contextmanager

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_tgif.corpus.jobs import Job
from spacy_tgif.corpus.passages import Passage, too_long
from spacy_tgif.corpus.records import Failure
from spacy_tgif.doc.boundaries import refuse_long_sentences, set_sentence_starts
from spacy_tgif.doc.conversion import gold_doc, word_doc
from spacy_tgif.doc.stages import set_stage, text_doc
from spacy_tgif.doc.words import words_of
from spacy_tgif.enhancer.checks import check_tree
from spacy_tgif.enhancer.enhance import enhance
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import display_name
from spacy_tgif.lang.folders import ANY_LANGUAGE
from spacy_tgif.pipeline.doc_maker import expand_early
from spacy_tgif.pipeline.router import Pipelines
from spacy_tgif.ud.kinds import ALL_KINDS
from spacy_tgif.ud.reader import parse_block, read_sentences
from spacy_tgif.ud.sentence import Sentence


def make_job(pipelines: Pipelines, passage: Passage | Failure) -> Job:
    if isinstance(passage, Failure):
        raise InputError(passage.message)
    nlp = pipelines[passage.lang]
    if not isinstance(passage.content, str):
        sentence = parse_block(passage.content, passage.place)
        with _located(f"{passage.place}:{sentence.line}"):
            doc = _as_one_sentence(word_doc(nlp.vocab, [sentence]))
        return Job(doc, passage.document_id, original=sentence, lang=passage.lang)
    if len(passage.content) > nlp.max_length:
        raise too_long(passage.place, nlp.max_length)
    with _located(passage.place):
        doc = _text_doc(nlp, passage.content, passage.kind)
    flags = passage.starts_document, passage.continues_paragraph
    return Job(doc, passage.document_id, passage.offset, *flags, lang=passage.lang)


def enhanced_job(passage: Passage, lang: str) -> Job:
    """Make a job that needs no parsing, of a sentence whose graph follows from its tree by rule."""
    assert not isinstance(passage.content, str)
    sentence, profile = parse_block(passage.content, passage.place), profile_for(lang)
    check_tree(sentence, passage.place)
    enhance(sentence, profile, ALL_KINDS)
    profile.register.restrict(sentence)
    sentence.state_language(None if lang in ANY_LANGUAGE else lang)
    return Job(gold_doc(Vocab(), [sentence]), passage.document_id, original=sentence)


def read_gold(path: str, encoding: str = "utf-8") -> list[Sentence]:
    """Read the sentences to score against, of which there must be some."""
    gold = list(read_sentences(path, encoding))
    if not gold:
        raise InputError(f"{display_name(path)}: no sentences to score against")
    return gold


def _text_doc(nlp: Language, text: str, kind: str) -> Doc:
    if kind == "tokens":
        return _as_one_sentence(expand_early(nlp, set_stage(text_doc(nlp.vocab, text), "tokens")))
    doc = nlp.make_doc(text)
    return _as_one_sentence(doc) if kind == "sentence" else doc


def _as_one_sentence(doc: Doc) -> Doc:
    set_sentence_starts(doc, [0])
    refuse_long_sentences(doc, words_of(doc), may_split=False)
    return doc


@contextmanager
def _located(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
