"""What UD's guidelines forbid in the basic tree of any language: the validator's level 3."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.sentence import NO_SPACE_AFTER, UNSET, Row

Fault = tuple[int, ...]  # The words, counted from 1, of which one must be attached otherwise.


def _sets(**members: str) -> dict[str, frozenset[str]]:
    return {key: frozenset(names.split()) for key, names in members.items()}


_ONLY_TAGS = _sets(
    advmod="ADV ADJ CCONJ DET PART SYM",
    aux="AUX",
    cop="AUX PRON DET SYM",
    det="DET PRON",
    expl="PRON DET PART",
    goeswith="X",
    nummod="NUM NOUN SYM",
    punct="PUNCT",
)
_NEVER_TAGS = _sets(
    case="PROPN ADJ PRON DET NUM AUX",
    cc="NOUN PROPN ADJ PRON DET NUM VERB AUX INTJ",
    fixed="PROPN",
    mark="NOUN PROPN ADJ PRON DET NUM AUX INTJ",
)
_REPAIRS = "goeswith reparandum conj punct"
# The only dependents that function words may have.
_UNDER = _sets(
    aux=f"{_REPAIRS} fixed cc",
    case=f"{_REPAIRS} fixed cc advmod obl",
    cc=f"{_REPAIRS} fixed",
    clf=f"{_REPAIRS} fixed cc advmod obl",
    cop=f"{_REPAIRS} fixed cc",
    det=f"{_REPAIRS} fixed cc advmod obl det case clf flat compound discourse parataxis",
    fixed=_REPAIRS,
    goeswith="",
    mark=f"{_REPAIRS} fixed cc advmod obl",
    punct="punct",
)
_HEAD_FIRST = frozenset({"appos", "conj", "fixed", "flat", "goeswith"})
_ARGUMENTS = frozenset({"dislocated", "expl", "iobj", "nmod", "nsubj", "obj", "obl", "vocative"})
_NOMINALS = frozenset({"NOUN", "PRON", "PROPN"})
_OF_CLAUSES = frozenset({"cop", "csubj", "nsubj"})


class _Role(NamedTuple):
    relation: str
    fits_tag: bool
    slot: str | None  # What a head can have only one of.
    dependents: frozenset[str] | None  # The relations that may hang from it, if not all.


def faults(words: Sequence[Row]) -> list[Fault]:
    """Return what is wrong with a sentence's tree. A tag that is unset contradicts nothing."""
    heads = [0, *(word.head or 0 for word in words)]
    roles = [_ROOT, *(_role(word.deprel, word.upos, word.feats) for word in words)]
    found: list[Fault] = []
    filled: dict[tuple[int, str], int] = {}
    for number in range(1, len(heads)):
        head, (relation, fits_tag, slot, _) = heads[number], roles[number]
        if not fits_tag or (head > number and relation in _HEAD_FIRST):
            found.append((number,))
        if slot and (rival := filled.setdefault((head, slot), number)) != number:
            found.append((number, rival))
        allowed = roles[head].dependents
        is_barred = allowed is not None and relation not in allowed
        if is_barred and not _is_excused(words[number - 1], words[head - 1]):
            found.append((number, head))
        if relation in _FURTHER_CHECKS and not _FURTHER_CHECKS[relation](words, number, head):
            found.append((number,))
    if not _is_projective(heads):
        marks = [number for number, role in enumerate(roles) if role.relation == "punct"]
        found += [(number,) for number in _crossing(heads, marks)]
    return found


def may_be(word: Row, label: str) -> bool:
    """Return whether the word's tag allows it this relation."""
    return _role(label, word.upos, word.feats).fits_tag


@lru_cache(maxsize=16_384)
def _role(label: str, upos: str, feats: str) -> _Role:
    relation = relation_of(label)
    # The head of a fixed expression has the part of speech of the whole as a feature.
    tag = feats.partition("ExtPos=")[2].partition("|")[0] or upos
    fits_tag = tag == UNSET or (
        tag in _ONLY_TAGS.get(relation, (tag,))
        and tag not in _NEVER_TAGS.get(relation, ())
        and (tag != "PUNCT" or relation in ("punct", "root"))
    )
    is_subject = relation in ("csubj", "nsubj") and not label.endswith(":outer")
    slot = "subject" if is_subject else "object" if relation == "obj" else None
    return _Role(relation, fits_tag, slot, _UNDER.get(relation))


_ROOT = _Role("", True, None, None)


def _is_excused(word: Row, head: Row) -> bool:
    """Return whether a function word may have this dependent after all."""
    relation, above = relation_of(word.deprel), relation_of(head.deprel)
    if relation == "advmod" and above != "punct":
        return word.upos in ("ADV", "PART") and word.has("Polarity=Neg")
    return above == "det" and head.has("Poss=Yes") and relation in ("acl", "appos", "nmod")


def _may_be_oblique(words: Sequence[Row], number: int, head: int) -> bool:
    """A nominal that is no predicate takes `nmod` instead."""
    above = words[head - 1]
    if above.upos not in _NOMINALS or relation_of(above.deprel) not in _ARGUMENTS:
        return True
    return any(word.head == head and relation_of(word.deprel) in _OF_CLAUSES for word in words)


def _may_be_fixed(words: Sequence[Row], number: int, head: int) -> bool:
    return words[head - 1].upos != "PROPN" or "ExtPos=" in words[head - 1].feats


def _may_go_with(words: Sequence[Row], number: int, head: int) -> bool:
    """The parts of a broken word are neighbours, and only the first is annotated."""
    word, first, parts = words[number - 1], words[head - 1], words[head : number - 1]
    is_marked = first.has("Typo=Yes") or all(each.feats == UNSET for each in words)
    return (
        is_marked
        and word.lemma == word.feats == UNSET
        and all(part.head == head and part.deprel == "goeswith" for part in parts)
        and NO_SPACE_AFTER not in words[number - 2].misc
    )


_FURTHER_CHECKS = {"fixed": _may_be_fixed, "goeswith": _may_go_with, "obl": _may_be_oblique}


def _is_projective(heads: Sequence[int]) -> bool:
    # Left to right, and the longer first, every edge must end within the one that is open.
    edges = sorted((h, -d) if h < d else (d, -h) for d, h in enumerate(heads) if d)
    open_until = [len(heads)]
    for left, right in edges:
        while open_until[-1] <= left:
            open_until.pop()
        if -right > open_until[-1]:
            return False
        open_until.append(-right)
    return True


def _crossing(heads: Sequence[int], marks: Sequence[int]) -> list[int]:
    """Return the punctuation marks whose edges span a stranger, or cut off another edge."""
    spanning = [mark for mark in marks if abs(heads[mark] - mark) > 1]
    if not spanning:
        return []
    (first, last), above, words = _subtree_ranks(heads), np.array(heads), np.arange(len(heads))
    rightmost, leftmost = above.copy(), above.copy()  # Among each word's head and dependents.
    np.maximum.at(rightmost, above, words)
    np.minimum.at(leftmost, above, words)
    mark, head = np.array(spanning), above[spanning]
    between = np.stack([np.minimum(mark, head) + 1, np.maximum(mark, head)], axis=1).ravel()
    columns = np.stack([first, -first, rightmost, -leftmost])
    latest, earliest, right, left = np.maximum.reduceat(columns, between, axis=1)[:, ::2]
    has_stranger = (-earliest < first[head]) | (latest > last[head])
    return mark[has_stranger | np.where(head < mark, right > mark, -left < mark)].tolist()


def _subtree_ranks(heads: Sequence[int]) -> Any:
    """Rank the words depth first, and return the first and last rank in each word's subtree."""
    children: list[list[int]] = [[] for _ in heads]
    for word in range(1, len(heads)):
        children[heads[word]].append(word)
    first, order, pending = [0] * len(heads), [], [0]
    while pending:
        order.append(word := pending.pop())
        first[word] = len(order)
        pending += children[word]
    last = first.copy()
    for word in reversed(order):
        last[heads[word]] = max(last[heads[word]], last[word])
    return np.array([first, last])
