"""The words that make up an argument."""

from spacy.tokens import Span

from spacy_tgif.graph.sentence_graph import SentenceGraph
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.sentence import Row

_NEVER_PART = frozenset({"case", "cc", "conj", "mark", "orphan", "parataxis"})
# What a noun or adjective governs only because it is also the predicate of a clause.
_CLAUSE_PARTS = frozenset(
    {"advcl", "aux", "cop", "csubj", "discourse", "dislocated", "expl", "nsubj", "vocative"}
)
_NEGATORS = frozenset({"neither", "never", "no", "nobody", "none", "nor", "not", "nothing"})
_PAIRS = {"(": ")", "[": "]", '"': '"', "\u201c": "\u201d", "\u2018": "\u2019"}


def phrase(graph: SentenceGraph, head: Row, predicate: Row, *, is_clause: bool = False) -> Span:
    """Return the unbroken run of words that belong to `head` as an argument of `predicate`."""
    children = graph.basic_children(head)
    relations = {relation_of(child.deprel) for child in children}
    left_out = _NEVER_PART
    if not is_clause and (head is predicate or relations & {"cop", "nsubj"}):
        left_out |= _CLAUSE_PARTS | ({"obl"} if head.upos != "ADJ" else set())
    words = {head.id.word: head}
    for child in children:
        below = _subtree(graph, child)
        is_other_clause = any(word is predicate for word in below)
        if relation_of(child.deprel) not in left_out and not is_other_clause:
            words.update((word.id.word, word) for word in below)
    first = last = head.id.word
    while first - 1 in words:
        first -= 1
    while last + 1 in words:
        last += 1
    run = _trimmed([words[number] for number in range(first, last + 1)], head)
    start, end = graph.nodes[run[0].id]._extent[0], graph.nodes[run[-1].id]._extent[1]
    span = graph.doc.char_span(start, end, alignment_mode="expand")
    assert span is not None  # Expanding always finds Tokens.
    return span


def _subtree(graph: SentenceGraph, top: Row) -> list[Row]:
    words = [top]
    for word in words:
        words += graph.basic_children(word)
    return words


def _trimmed(run: list[Row], head: Row) -> list[Row]:
    """Drop punctuation at the ends, unless it closes or opens something inside."""

    def is_loose(word: Row, partners: list[str]) -> bool:
        inside = {other.form for other in run[1:-1]}
        return word is not head and word.upos == "PUNCT" and not inside.intersection(partners)

    while True:
        openers = [opener for opener, closer in _PAIRS.items() if closer == run[-1].form]
        # "not" before a predicate is reported as negation instead.
        negates = run[0] is not head and run[0].deprel == "advmod" and is_negator(run[0])
        if is_loose(run[-1], openers):
            run = run[:-1]
        elif negates or is_loose(run[0], [_PAIRS.get(run[0].form, "")]):
            run = run[1:]
        else:
            return run


def is_negator(word: Row) -> bool:
    return word.lemma.lower() in _NEGATORS or word.has("Polarity=Neg") or word.has("PronType=Neg")
