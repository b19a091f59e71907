"""Headlines: no articles, no final stop, the present tense, and often Title Case."""

from collections.abc import Iterator
from random import Random

from augmentation.clauses import FINITE_TAGS, Clause
from augmentation.draft import (
    Word,
    capitalised,
    children,
    copied,
    top_of,
)
from augmentation.lexicon import ROLES, finite, listed, noun, with_s, word
from augmentation.memory import Quota, Vocabulary

_BODIES = listed(
    """agency airline army bank board campaign charity church city club committee company
    council court firm government group hospital jury library museum panel party regulator
    school state team union university watchdog"""
)
_ADJECTIVES = listed("federal former major new regional retired rival senior top veteran young")
_MODIFIERS = listed("city county energy health state tech town transit")
_MINOR_TAGS = {"ADP", "CCONJ", "PART"}
_LONGEST = 16


def without_articles(words: list[Word]) -> list[Word]:
    """The words less "a" and "the", except in "a lot", "a few", "the same" and their like."""
    heads = {word.head for word in words}

    def is_dropped(word: Word) -> bool:
        head = word.head
        return (
            "PronType=Art" in word.feats
            and word not in heads
            and head is not None
            and head.upos in ("NOUN", "PROPN")
            and head.form not in ("lot", "bit", "couple", "number")
        )

    return [
        word
        for word, following in zip(words, [*words[1:], words[-1]], strict=True)
        if not is_dropped(word) or following.form in ("few", "little") or following.glued
    ]


class Headlines:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._quota = Quota()

    def __call__(
        self, words: list[Word], clauses: list[Clause], random: Random
    ) -> Iterator[list[Word]]:
        if len(words) <= _LONGEST and random.random() < 0.5 and (whole := self._whole(words)):
            yield _cased(without_articles(whole), random)
        for clause in clauses:
            base = self._vocabulary.base_of(clause.verb)
            if not base or any(word.upos == "PRON" for word in clause.complements):
                continue
            if not clause.complements:
                continue
            rate = 1 if self._vocabulary.is_noun(with_s(base)) else 0.15
            if self._quota.accepts(base, rate if clause.object else rate / 4, random):
                yield _cased(without_articles(_from_clause(clause, base, random)), random)

    def _whole(self, source: list[Word]) -> list[Word]:
        """A statement with one finite verb, which goes into the present or, if passive, away."""
        tensed = [word for word in source if word.xpos in FINITE_TAGS]
        if len(tensed) != 1 or source[-1].form != "." or not all(map(_suits_headline, source[:-1])):
            return []
        words = copied(source[:-1])
        root, verb = top_of(words), words[source.index(tensed[0])]
        subjects = children(root, words[: words.index(root)], "nsubj")
        if root.upos != "VERB" or not subjects or subjects[0].upos not in ("NOUN", "PROPN"):
            return []
        if verb.deprel == "aux:pass" and verb.head is root:
            return [word for word in words if word is not verb]
        base = self._vocabulary.base_of(verb)
        if verb is not root or not base or base == "be" or children(subjects[0], words, "conj"):
            return []
        present = finite(base, subjects[0])
        verb.form, verb.xpos, verb.feats = present.form, present.xpos, present.feats
        return words


def _suits_headline(word: Word) -> bool:
    return word.upos != "PRON" and word.deprel != "cc" and word.xpos not in ("``", "''", "-LRB-")


def _from_clause(source: Clause, base: str, random: Random) -> list[Word]:
    keeps_subject = source.subject and all(word.upos != "PRON" for word in source.subject)
    subject = copied(source.subject) if keeps_subject else _newsmaker(random)
    head = top_of(subject)
    clause = source.copy(finite(base, head))
    head.attach(clause.verb, "nsubj")
    return [*subject, clause.verb, *clause.complements]


def _newsmaker(random: Random) -> list[Word]:
    head = noun(random.choice(random.choice([ROLES, _BODIES])), plural=random.random() < 0.2)
    kind = random.random()
    if kind < 0.15:
        return [word(random.choice(_ADJECTIVES), "JJ").attach(head, "amod"), head]
    if kind < 0.3:
        return [noun(random.choice(_MODIFIERS)).attach(head, "compound"), head]
    return [head]


def _cased(words: list[Word], random: Random) -> list[Word]:
    """Sentence case, Title Case with small prepositions, or a capital on every word."""
    style = random.random()
    for item in words:
        is_minor = item.upos in _MINOR_TAGS and len(item.form) < 4
        if not item.fused and item.form.islower() and style > (0.65 if is_minor else 0.3):
            item.form = item.form.capitalize()
    return capitalised(words)
