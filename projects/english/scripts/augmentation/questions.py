"""Questions whose question word belongs to a lower clause."""

from collections.abc import Iterator
from random import Random

from augmentation.clauses import Clause
from augmentation.draft import Word, capitalised, children, top_of
from augmentation.lexicon import (
    PEOPLE,
    THIRD_SINGULAR,
    agreement,
    finite,
    listed,
    person,
    punctuation,
    word,
)
from augmentation.memory import Quota

_BRIDGE_VERBS = ["think"] * 5 + ["say"] * 4
_BRIDGE_VERBS += listed(
    """believe believe suppose claim hope expect reckon guess imagine suspect assume feel hear
    insist suggest"""
)
_CONTROL_VERBS = listed("want plan hope decide intend need expect try agree")


class Questions:
    def __init__(self) -> None:
        self._quota = Quota()

    def __call__(
        self, words: list[Word], clauses: list[Clause], random: Random
    ) -> Iterator[list[Word]]:
        for source in clauses:
            is_infinitive = not source.is_statement and source.verb.xpos == "VB"
            rate = 0.04 if is_infinitive else 0.6 * source.is_statement
            rate *= 1 if source.complements else 4
            if self._quota.accepts(source.verb.lemma, rate, random):
                clause = source.copy(word(source.verb.form, "VB") if is_infinitive else None)
                if is_infinitive:
                    clause.subject, clause.auxiliaries = [], []
                if fronted := _extract(clause, random):
                    yield _question(fronted, clause, is_infinitive, random)


def _extract(clause: Clause, random: Random) -> list[Word]:
    """Take an argument out of the clause, and return the phrase that asks for it."""
    if clause.subject and (not clause.complements or random.random() < 0.4):
        fronted = _asking_for(clause.subject, random)
        old, new = agreement(top_of(clause.subject)), agreement(top_of(fronted))
        tensed = clause.tensed
        if old != new and tensed.xpos != "MD":
            if tensed.xpos != "VBD" or tensed.lemma == "be":
                return []
            tensed.feats = f"Mood=Ind|{THIRD_SINGULAR}|Tense=Past|VerbForm=Fin"
        clause.subject = []
        if (clause.object or clause.auxiliaries) and random.random() < 0.5:
            clause.oblique = []
    elif clause.object:
        fronted, clause.object = _asking_for(clause.object, random), []
        if clause.verb.lemma != "put" and random.random() < 0.3:
            clause.oblique = []
    elif not clause.oblique:
        return []
    else:
        preposition, *rest = clause.oblique
        stranded = ("to", "about", "with", "for", "at", "from", "on")
        if preposition.form not in stranded or not rest or rest[0].deprel in ("case", "fixed"):
            return []
        if top_of(rest).upos in ("NUM", "PROPN") or random.random() < 0.5:
            return []
        fronted, clause.oblique = _asking_for(rest, random), [preposition]
        preposition.attach(top_of(fronted), "case")
    return fronted


def _asking_for(phrase: list[Word], random: Random) -> list[Word]:
    head = top_of(phrase)
    is_bare = children(head, phrase) == children(head, phrase, "det", "amod", "compound", "nummod")
    if head.upos == "NOUN" and is_bare and random.random() < 0.55:
        if head.xpos == "NNS" and random.random() < 0.35:
            many = word("many", "JJ").attach(head, "amod")
            return [word("how", "WRB").attach(many, "advmod"), many, head]
        determiner = word(random.choice(["which", "which", "what"]), "WDT")
        return [determiner.attach(head, "det"), head]
    is_person = (head.lemma in PEOPLE and head.form != "them") or (
        head.deprel == "nsubj" and head.upos == "PROPN"
    )
    pronoun = word("who" if is_person else "what", "WP")
    pronoun.head, pronoun.deprel, pronoun.deps = head.head, head.deprel, head.deps
    return [pronoun]


def _question(
    fronted: list[Word], clause: Clause, is_infinitive: bool, random: Random
) -> list[Word]:
    verb = word(random.choice(_CONTROL_VERBS if is_infinitive else _BRIDGE_VERBS), "VB")
    asked = person(random, pronouns=0.5)
    if random.random() < 0.35:
        asked = [Word("you", "you", "PRON", "PRP", "Case=Nom|Person=2|PronType=Prs")]
    subject = top_of(asked).attach(verb, "nsubj")
    past = "did" if random.random() < (0.8 if verb.form in ("say", "hear") else 0.3) else ""
    do = finite("do", subject, past, "AUX").attach(verb, "aux")
    clause.verb.attach(verb, "xcomp" if is_infinitive else "ccomp")
    marks = []
    if is_infinitive:
        subject.deps.append((clause.verb, "nsubj:xsubj"))
        marks = [Word("to", "to", "PART", "TO").attach(clause.verb, "mark")]
    elif clause.subject and random.random() < 0.15:
        marks = [Word("that", "that", "SCONJ", "IN").attach(clause.verb, "mark")]
    return capitalised([*fronted, do, *asked, verb, *marks, *clause.words, punctuation("?", verb)])
