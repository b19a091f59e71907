"""Gapping: a clause is joined with the arguments that its verb had in earlier sentences."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from augmentation.clauses import Clause
from augmentation.draft import (
    Word,
    capitalised,
    children,
    copied,
    top_of,
)
from augmentation.lexicon import PEOPLE, other_person, punctuation, word
from augmentation.memory import Quota, Recent


class Gapping:
    def __init__(self) -> None:
        self._earlier: Recent[Clause] = Recent()
        self._quota = Quota()

    def __call__(
        self, words: list[Word], clauses: list[Clause], random: Random
    ) -> Iterator[list[Word]]:
        for clause in clauses:
            remnants = _remnants(clause)
            if not (clause.subject and remnants and all(map(_contrasts, remnants))):
                continue
            if clause.particle or clause.verb.lemma == "do":
                continue
            frame = (clause.verb.lemma, bool(clause.object), *(w.form for w in clause.oblique[:1]))
            earlier = self._earlier.exchange(frame, clause.copy(), random)
            earlier.sort(key=lambda other: _shape(other) != _shape(clause))
            others = _distinct(clause, earlier)[: 2 if random.random() < 0.15 else 1]
            rate = 0.7 * len(remnants)
            if others and clause.is_statement and self._quota.accepts(frame, rate, random):
                yield _gapped(_host(words, clause, random), others, random)


def _remnants(clause: Clause) -> list[list[Word]]:
    return [phrase for phrase in (clause.object, clause.oblique) if phrase]


def _shape(clause: Clause) -> list[tuple[str, str]]:
    """How its complements begin and end: remnants sound best when they match."""
    phrases = [phrase for phrase in (clause.object, clause.oblique[1:]) if phrase]
    return [(phrase[0].upos, top_of(phrase).upos) for phrase in phrases]


def _contrasts(phrase: list[Word]) -> bool:
    return top_of(phrase).upos != "PRON"


def _distinct(clause: Clause, earlier: list[Clause]) -> list[Clause]:
    """The clauses that repeat no complement of `clause` or of each other."""
    seen, kept = {top_of(phrase).form for phrase in _remnants(clause)}, []
    for other in earlier:
        heads = {top_of(phrase).form for phrase in _remnants(other)}
        if not heads & seen:
            seen |= heads
            kept.append(other)
    return kept


def _host(words: list[Word], clause: Clause, random: Random) -> list[Word]:
    """The first conjunct: the whole sentence if the clause ends it, or else the clause alone."""
    if (
        clause.verb.head is None
        and len(children(clause.verb, words, "obl")) == bool(clause.oblique)
        and words[-1].form == "."
        and words[-2] is clause.complements[-1]
        and not children(clause.verb, words, "conj", "parataxis")
        and not any("Neg" in item.feats or item.xpos == "``" for item in words)
        and random.random() < 0.7
    ):
        return copied(words[:-1])
    return clause.copy().words


def _gapped(words: list[Word], others: list[Clause], random: Random) -> list[Word]:
    verb = top_of(words)
    subjects = [children(verb, words, "nsubj")[0]]
    shares_subject = len(_remnants(others[0])) == 2 and random.random() < 0.6
    marker = random.choices(["and", "but", ""], [16, 3 * (len(others) == 1), 1])[0]
    for other in others:
        empty = replace(verb, copy_of=verb)
        clause = other.copy(empty)
        empty.attach(verb, "conj", marker)
        orphans = [top_of(phrase) for phrase in _remnants(clause)]
        if shares_subject:
            subjects[0].deps.append((empty, "nsubj"))
            promoted, remnants = orphans.pop(0), [*clause.object, empty, *clause.oblique]
        else:
            subject = _subject(clause.subject, subjects, random)
            promoted = top_of(subject).attach(empty, "nsubj")
            remnants = [*subject, empty, *clause.complements]
            subjects.append(promoted)
        promoted.head, promoted.deprel = verb, "conj"
        link = []
        if other is not others[-1] or not marker or random.random() < 0.5:
            link.append(punctuation(",", empty))
        if other is others[-1] and marker:
            link.append(word(marker, "CC").attach(empty, "cc"))
        # The tree has no empty node, so the first remnant stands in for it.
        for item in link:
            item.head = promoted
        for orphan in orphans:
            orphan.head, orphan.deprel = promoted, "orphan"
        words += link + remnants
    return capitalised([*words, punctuation(".", verb)])


def _subject(own: list[Word], taken: list[Word], random: Random) -> list[Word]:
    """A subject that contrasts with the others. Where one is a person, anybody will do."""
    forms = {item.form.lower() for item in taken}
    head = top_of(own)
    is_personal = any(item.lemma in PEOPLE for item in (head, *taken))
    if head.upos != "PRON" and head.form.lower() not in forms and not is_personal:
        return own
    while top_of(subject := other_person(random, taken[:1])).form.lower() in forms:
        pass
    return subject
