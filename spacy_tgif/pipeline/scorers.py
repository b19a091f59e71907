"""The scores that `spacy train` and `spacy evaluate` show."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.pipeline.dep_parser import parser_score
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_tgif.doc.conversion import sentences_of
from spacy_tgif.doc.words import TokenSpan, words_of
from spacy_tgif.evaluation.metrics import Score, evaluate, overlap
from spacy_tgif.pipeline.base import Scorer
from spacy_tgif.pipeline.gold import gold_sentences, gold_token_spans, has_tree
from spacy_tgif.ud.sentence import Sentence


def score_tokens(examples: Iterable[Example], **_: Any) -> dict[str, float]:
    score = _overlap(examples, lambda spans: [span[:2] for span in spans])
    return {"tokens_f": score.f1, "tokens_p": score.precision, "tokens_r": score.recall}


def score_words(examples: Iterable[Example], **_: Any) -> dict[str, float]:
    """`words_f` counts all words; `mwt_f` counts multi-word tokens that are wholly right."""

    def words(spans: list[TokenSpan]) -> list[Any]:
        return [(*span[:2], word) for span in spans for word in enumerate(span.forms or [""])]

    examples = list(examples)
    return {
        "words_f": _overlap(examples, words).f1,
        "mwt_f": _overlap(examples, lambda spans: [span for span in spans if span.forms]).f1,
    }


def score_graphs(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """Each score counts the examples that have its annotation, and is None if none has."""
    examples = list(examples)
    gold = [(gold_sentences(example.reference), example.predicted) for example in examples]
    trees = [pair for pair in gold if pair[0] and all(map(has_tree, pair[0]))]
    graphs = [pair for pair in gold if pair[0] and all(each.has_graph for each in pair[0])]
    of_graphs = _evaluate(graphs)
    of_trees = of_graphs if trees == graphs else _evaluate(trees)
    ud = {"LAS": of_trees.get("LAS")} | {name: of_graphs.get(name) for name in ("ELAS", "EULAS")}
    parsed = [example for example in examples if example.reference.has_annotation("DEP")]
    stock = {key: value for key, value in parser_score(parsed).items() if key.startswith("dep_")}
    # `spacy evaluate` prints no score that it does not know, but it prints any row of this table.
    rows = {
        f"UD {name}": {"p": score.precision, "r": score.recall, "f": score.f1}
        for name, score in ud.items()
        if score is not None
    }
    stock["dep_las_per_type"] = (stock["dep_las_per_type"] or {}) | rows or None
    return stock | {name.lower(): score and score.f1 for name, score in ud.items()}


def _evaluate(pairs: list[tuple[list[Sentence], Doc]]) -> dict[str, Score]:
    gold = [sentence for sentences, _ in pairs for sentence in sentences]
    system = [sentence for _, doc in pairs for sentence in sentences_of(doc)]
    return evaluate(gold, system) if pairs else {}


def _overlap(examples: Iterable[Example], items: Callable[[list[TokenSpan]], list[Any]]) -> Score:
    gold, system = [], []
    for number, example in enumerate(examples):
        gold += [(number, item) for item in items(gold_token_spans(example))]
        system += [(number, item) for item in items(words_of(example.predicted).token_spans())]
    return overlap(gold, system)


@registry.scorers("spacy_tgif.token_scorer.v1")
def make_token_scorer() -> Scorer:
    """Make a scorer for `tokens_p`, `tokens_r` and `tokens_f`."""
    return score_tokens


@registry.scorers("spacy_tgif.word_scorer.v1")
def make_word_scorer() -> Scorer:
    """Make a scorer for `words_f` over all words, and `mwt_f` over multi-word tokens."""
    return score_words


@registry.scorers("spacy_tgif.graph_scorer.v1")
def make_graph_scorer() -> Scorer:
    """Make a scorer for `elas`, `eulas` and `las`, and for spaCy's own scores of a tree."""
    return score_graphs
