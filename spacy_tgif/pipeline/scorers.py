"""The scores that `spacy train` and `spacy evaluate` show."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_tgif.doc.conversion import sentences_of
from spacy_tgif.doc.words import words_of
from spacy_tgif.pipeline.base import Scorer
from spacy_tgif.ud.metrics import Score, evaluate, overlap


def score_tokens(examples: Iterable[Example], **_: Any) -> dict[str, float]:
    score = _overlap(examples, lambda doc: [span[:2] for span in words_of(doc).token_spans()])
    return {"tokens_f": score.f1, "tokens_p": score.precision, "tokens_r": score.recall}


def score_words(examples: Iterable[Example], **_: Any) -> dict[str, float]:
    """`words_f` counts all words; `mwt_f` counts multi-word tokens that are wholly right."""

    def words(doc: Doc) -> list[Any]:
        spans = words_of(doc).token_spans()
        return [(*span[:2], word) for span in spans for word in enumerate(span.forms or [""])]

    def multiword_tokens(doc: Doc) -> list[Any]:
        return [span for span in words_of(doc).token_spans() if span.forms]

    examples = list(examples)
    return {
        "words_f": _overlap(examples, words).f1,
        "mwt_f": _overlap(examples, multiword_tokens).f1,
    }


def score_graphs(examples: Iterable[Example], **_: Any) -> dict[str, float]:
    examples = list(examples)
    gold = [each for example in examples for each in sentences_of(example.reference)]
    system = [each for example in examples for each in sentences_of(example.predicted)]
    scores = evaluate(gold, system)
    return {name.lower(): scores[name].f1 for name in ("ELAS", "EULAS", "LAS")}


def _overlap(examples: Iterable[Example], items: Callable[[Doc], list[Any]]) -> Score:
    gold, system = [], []
    for number, example in enumerate(examples):
        gold += [(number, item) for item in items(example.reference)]
        system += [(number, item) for item in items(example.predicted)]
    return overlap(gold, system)


@registry.scorers("spacy_tgif.token_scorer.v1")
def make_token_scorer() -> Scorer:
    """Make a scorer for the precision, recall and F1 of tokens."""
    return score_tokens


@registry.scorers("spacy_tgif.word_scorer.v1")
def make_word_scorer() -> Scorer:
    """Make a scorer for the F1 of words and of multi-word tokens."""
    return score_words


@registry.scorers("spacy_tgif.graph_scorer.v1")
def make_graph_scorer() -> Scorer:
    """Make a scorer for ELAS, EULAS and LAS."""
    return score_graphs
