"""Rules that bring a tree to the conventions of its language's main treebank."""

import re
from collections.abc import Iterable

from spacy_tgif.lang.words import Convention
from spacy_tgif.ud.guidelines import faults
from spacy_tgif.ud.sentence import Row

AUXILIARY = ("aux", "cop")


def follow_conventions(words: list[Row], conventions: Iterable[Convention]) -> bool:
    """Apply each rule in turn, unless that breaks UD's guidelines. Say if anything changed."""
    changed = False
    for rule in conventions:
        for word in words:
            if word.head and _fits(rule, word, words):
                before, known = [(w.head, w.deprel, w.upos) for w in words], len(faults(words))
                _apply(rule, word, words)
                if len(faults(words)) <= known:
                    changed = True
                    continue
                for each, old in zip(words, before, strict=True):
                    each.head, each.deprel, each.upos = old
    return changed


def _matches(pattern: re.Pattern[str], row: Row) -> bool:
    return bool(pattern.match(f"{row.deprel} {row.upos} {row.lemma.lower()} {row.feats}"))


def _fits(rule: Convention, word: Row, words: list[Row]) -> bool:
    if not (_matches(rule.word, word) and _matches(rule.head, words[(word.head or 0) - 1])):
        return False
    below = (each for each in words if each.head == word.id.word)
    return not (rule.unless and any(_matches(rule.unless, each) for each in below))


def _apply(rule: Convention, word: Row, words: list[Row]) -> None:
    if rule.takes:
        head = words[(word.head or 0) - 1]
        word.head, word.deprel = head.head, head.deprel
        for each in words:
            if each is head or (each.head == head.id.word and _matches(rule.takes, each)):
                each.head = word.id.word
        word = head
    word.deprel = rule.label
    if rule.label in AUXILIARY:
        word.upos = "AUX"
