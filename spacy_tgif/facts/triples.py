"""A sentence's statements, each as a subject, a relation and an object."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from spacy_tgif.facts.appositives import Noun, appositions
from spacy_tgif.facts.clauses import Clause
from spacy_tgif.facts.elements import Argument, Role, Triple
from spacy_tgif.facts.parts import Complement, Part, in_full, is_joint
from spacy_tgif.facts.reading import Reading
from spacy_tgif.facts.relations import Predication, chains, quotation
from spacy_tgif.facts.standing import Standing
from spacy_tgif.facts.subjects import implied_pronoun
from spacy_tgif.facts.wording import Wording
from spacy_tgif.facts.words import Word


class _Ending(NamedTuple):
    """All of a triple but its subject. `part` is what the object starts with."""

    relation: list[Word]
    object: list[Word]
    part: Part | None


def triples_of(reading: Reading) -> list[Triple]:
    """Return the triples of the verbs in the text's order, then those of the appositives."""
    triples: list[Triple] = []
    for word in reading.facts:
        clause = reading.clauses[word]
        if "xcomp" not in word.up and reading.standings[word] != Standing.OPEN:
            pronoun = None if clause.is_agentless else implied_pronoun(clause, clause.first)
            has_subject = pronoun or clause.subjects or clause.is_agentless
            for chain in chains(clause, reading.clauses) if has_subject else ():
                triples += _of_chain(Predication(chain), reading, pronoun)
    for subject, description, score, holds in appositions(reading.words, reading.lexicon):
        spans, text = reading.wording.spans, reading.wording.text
        triples.append(
            Triple(
                *(text(subject.words), reading.lexicon.copula, text(description.words)),
                *(spans(subject.words), (), spans(description.words)),
                *(score, holds and not reading.lexicon.is_missing, None),
                _argument_of(subject, "subject", reading),
                _argument_of(description, "attribute", reading),
            )
        )
    return triples


def _of_chain(predication: Predication, reading: Reading, pronoun: str | None) -> Iterator[Triple]:
    chain, wording = predication.chain, reading.wording
    if not _reads_true(predication, reading):
        return
    fact = reading.facts[chain[-1].predicate]
    is_asserted = reading.facts[chain[0].predicate].is_asserted and not any(
        clause.is_negated or clause.verbs.modals or reading.standings.is_qualified(clause)
        for clause in chain[1:]
    )
    subjects = [
        (wording.text(part.words), wording.spans(part.words), part)
        for each in predication.subjects
        for part in each.choices
        if not _is_unresolved(part)
    ]
    subjects += [(pronoun, (), Part([]))] if pronoun else []
    of_subjects = [word for *_, part in subjects for word in part.words]
    for ending in _endings(predication):
        relation, words, part = _without_overlap(ending, of_subjects, wording)
        verb = wording.text(relation, is_moved=not pronoun) or reading.lexicon.copula
        thing = wording.text(words, is_moved=True) or None
        spans = wording.spans(relation), wording.spans(words)
        scores = [*predication.scores, part.score if part else None]
        argument = reading.arguments.get(part.slot) if part and part.slot else None
        for text, own_spans, subject in subjects:
            yield Triple(
                *(text, verb, thing, own_spans, *spans),
                *(_product([subject.score, *scores]), is_asserted, fact),
                reading.arguments.get(subject.slot) if subject.slot else None,
                argument,
                reading.facts[chain[0].predicate].attribution,
            )


def _without_overlap(ending: _Ending, subjects: list[Word], wording: Wording) -> _Ending:
    """A written word goes to one part: "quiere comprarlo", "gosta | dele", "ive | paid"."""
    relation, words, part = ending
    words = wording.apart_from(words, (word for word in relation if word.upos != "ADP"))
    others = [*subjects, *(word for word in words if word.upos != "DET")]
    apart = wording.apart_from(relation, others)
    relation = [word for word in relation if word in apart or word.upos == "VERB"]
    return _Ending(relation, words, part)


def _reads_true(predication: Predication, reading: Reading) -> bool:
    """A triple cannot show a condition that lies elsewhere, nor the other verb of an "or"."""
    first = predication.chain[0]
    if reading.standings[first.predicate] == Standing.CONDITIONAL and not predication.provisos:
        return False
    if not predication.relation and not first.verbs.is_tensed:
        return False
    is_distributed = False
    for clause in predication.chain:
        # "May copy or sell" allows both, and "did not eat or drink" denies both.
        is_distributed |= clause.is_negated or bool(
            first.lexicon.permitting & {*clause.verbs.modals}
        )
        if clause.conjunction == "or" and not is_distributed:
            return False
    # The first conjunct's triple has all of "is between Rome and Pisa".
    last = predication.chain[-1]
    attributes = last.filling("attribute") if last.first else []
    return not any(
        is_joint(slot, last.lexicon) and "case" not in slot.word.down for slot in attributes
    )


def _endings(predication: Predication) -> Iterator[_Ending]:
    relation, core, extras = predication.relation, predication.core, predication.extras
    first, last = predication.chain[0], predication.chain[-1]
    if said := quotation(last):
        core = [said]
    elif taken := _completing_relation(core, extras, last):
        relation = relation + in_full([taken])
        core, extras = [], [each for each in extras if each is not taken]
    phrases = [each for each in extras if each.relation == "obl" and each.whole.lead]
    # Under a negation, a modal or a condition, no part may be left out: "did not open in May".
    is_plain = not any(clause.is_negated or clause.verbs.modals for clause in predication.chain)
    if not core and len(phrases) > 1 and is_plain and not predication.provisos:
        others = [each for each in extras if each not in phrases]
        rows = [[phrases[0], *others], *([each] for each in phrases[1:])]
    else:
        rows = [core + extras]
    for row in rows:
        rest = in_full([*row[1:], *predication.provisos])
        if row:
            for part in row[0].choices:
                if not _is_unresolved(part):
                    words = list(dict.fromkeys(part.words + rest))
                    yield _Ending([*relation, *part.lead], words, part)
        elif rest or _stands_alone(first, last):
            yield _Ending(relation, rest, None)


def _completing_relation(
    core: list[Complement], extras: list[Complement], clause: Clause
) -> Complement | None:
    """Return the word that goes with a preposition in "is proud of" and "went back to"."""
    following = [*core, *extras][:2]
    if len(following) < 2 or len(core) > 1:
        return None
    word, phrase = following
    is_adjective = word.relation == "attribute" and word.head.upos == "ADJ" and not word.whole.lead
    is_next = phrase.relation == "obl" and phrase.whole.lead and phrase.head.at > word.head.at
    return word if is_next and (is_adjective or word.relation == "advmod") else None


def _is_unresolved(part: Part) -> bool:
    """The "what" of "what she said" names nothing outside its sentence."""
    word = part.words[0]
    is_pronoun = len(part.words) == 1 and word.upos == "PRON"
    return is_pronoun and (word.is_relative or "PronType=Int" in word.feats)


def _stands_alone(first: Clause, last: Clause) -> bool:
    """Not "the money raised", nor "the town where she lived" without its town."""
    is_missing_something = any(slot.relation == "obl" and slot.is_borrowed for slot in last.slots)
    return (first.verbs.is_tensed or last is not first) and not is_missing_something


def _argument_of(noun: Noun, role: Role, reading: Reading) -> Argument:
    return reading.argument(role, noun.head, noun.words, name=noun.head)


def _product(scores: Sequence[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return prod(known) if known else None
