"""A triple's relation, and the phrases that are left to follow it."""

from collections.abc import Iterator

from spacy_tgif.facts.clauses import Clause
from spacy_tgif.facts.negation import is_negator
from spacy_tgif.facts.parts import Complement, Part, adverbial, complements, essentials, in_full
from spacy_tgif.facts.phrases import trimmed
from spacy_tgif.facts.words import Word, position
from spacy_tgif.ud.labels import SUBJECTS

_CORE_ORDER = {"attribute": -1, "iobj": 0, "obj": 1, "xcomp": 2, "ccomp": 3}
_CLITIC = frozenset({"Clitic=Yes", "Reflex=Yes"})


class Predication:
    """What a chain of verbs, such as "tried to report", says of the first verb's subjects.

    `core` has the last verb's objects and `extras` the obliques and adverbials of all.
    `provisos` are the conditions and sources, without which no triple would be true.
    """

    def __init__(self, chain: list[Clause]) -> None:
        self.chain = chain
        self.relation: list[Word] = []
        self.subjects: list[Complement] = []
        self.core: list[Complement] = []
        self.extras: list[Complement] = []
        self.provisos: list[Complement] = []
        self.scores: list[float | None] = []
        for clause in chain:
            self._add(clause)
        self.core.sort(key=lambda each: _CORE_ORDER[each.relation])
        # What stood before the verb follows the other phrases.
        at = chain[-1].predicate.at
        self.extras.sort(key=lambda x: (x.relation == "advcl", x.head.at < at, x.head.at))
        if self.core and self.core[-1].relation == "ccomp":
            self._keep_out_of_clause()

    def _keep_out_of_clause(self) -> None:
        """After the clause, the "on Monday" of "said on Monday that" would seem to be its own."""
        last = self.chain[-1]
        moved = [
            each
            for each in self.extras
            if last.is_negated or (each.relation != "advcl" and each.head.at > last.predicate.at)
        ]
        if moved:
            self.relation += in_full([*self.core[:-1], *moved])
            del self.core[:-1]
        self.extras = []

    def _add(self, clause: Clause) -> None:
        is_first, is_last = clause is self.chain[0], clause is self.chain[-1]
        words = _verb_words(clause, is_first=is_first, is_last=is_last)
        self._add_adverbial_clauses(clause)
        fronted = self._add_adverbs(clause, words)
        objects: list[Word] = []
        provisos = [each.head for each in self.provisos]
        found = [each for each in complements(clause, words) if each.head not in provisos]
        for each in found:
            if each.relation in SUBJECTS or (
                each.relation == "obj" and is_first and clause.is_agentless
            ):
                self.subjects += [each] * is_first
            elif _clings_to_verb(each, found, clause):
                words.append(each.head)
            elif each.relation == "obl":
                if each.head in clause.negators and each.head.at < clause.predicate.at:
                    fronted += [*each.whole.lead, *each.whole.words]
                elif _says_something(each, clause):
                    self.extras.append(each)
            elif is_last:
                self.core.append(each)
            elif each.relation in ("obj", "iobj"):
                objects += [*each.whole.lead, *each.whole.words]
        if not is_first:
            self.scores.append(clause.predicate.up["xcomp"][0].score)
        words = trimmed(sorted({word for word in words if not word.is_empty}, key=position))
        # "may on no account enter"
        after = int(bool(words) and words[0] in clause.verbs.auxiliaries)
        self.relation += [*words[:after], *fronted, *words[after:], *objects]

    def _add_adverbial_clauses(self, clause: Clause) -> None:
        for word, opener in clause.adjuncts:
            kind = opener.kind if opener else None
            if kind in ("condition", "source"):
                self.provisos.append(adverbial(word, clause.lexicon))
            elif word.relation != "advcl":
                continue
            elif word.at > clause.predicate.at:
                # After a comma it is an afterthought, unless it says when.
                if kind == "time" or not word.is_set_off:
                    self.extras.append(adverbial(word, clause.lexicon))
            elif kind == "time" and (clause.verbs.tense != "past" or clause.is_negated):
                self.provisos.append(adverbial(word, clause.lexicon))

    def _add_adverbs(self, clause: Clause, words: list[Word]) -> list[Word]:
        """Add adverbs to `words` or the extras. Return those to bring from before the subject."""
        predicate, lexicon, fronted = clause.predicate, clause.lexicon, []
        subjects = (slot.word.at for slot in self.chain[0].subjects)
        start = max((at for at in subjects if at < predicate.at), default=0)
        for word in clause.verbs.adverbs:
            if (
                word.is_relative
                or word.form in lexicon.connectives
                or any(word is each.head for each in self.provisos)
            ):
                continue
            is_needed = word in clause.negators or word.form in lexicon.hedges
            # French "ne ... que" is "only".
            is_needed |= bool(lexicon.restrictors) and is_negator(word, lexicon)
            is_inside = predicate.at < word.at < self.chain[-1].predicate.at  # "has yet to pay"
            if clause.is_negated and word.at == predicate.at + 1:  # "ne vend plus de pain"
                is_inside |= any(slot.word.at > word.at for slot in clause.filling("obj"))
            if is_needed and word.at < start:
                fronted += essentials(word, word.children, lexicon)
            elif is_needed:
                words += essentials(word, word.children, lexicon)
            elif word.parent is not predicate or is_negator(word, lexicon):
                continue
            elif is_inside or (start < word.at < predicate.at and _joins_verb(word, clause)):
                words += essentials(word, word.children, lexicon)
            elif word.at > predicate.at and not (clause.verbs.is_copular or word.is_set_off):
                self.extras.append(adverbial(word, lexicon))
        return fronted


def chains(clause: Clause, clauses: dict[Word, Clause]) -> Iterator[list[Clause]]:
    """Yield each way down from a clause through the verbs that it controls."""
    pending = [[clause]]
    while pending:
        chain = pending.pop()
        last = chain[-1].predicate
        controlled = [
            clauses[slot.word]
            for slot in chain[-1].filling("xcomp")
            if slot.word in clauses
            and (slot.word.upos in ("VERB", "AUX") or slot.word.links("cop", "aux"))
            and last in clauses[slot.word].above
            and "xcomp" in slot.word.up
        ]
        if not controlled:
            yield chain
        pending += [[*chain, each] for each in reversed(controlled)]


def quotation(tag: Clause) -> Complement | None:
    """Return what is said in "the driver, police said, stole it"."""
    host = tag.predicate.parent
    if host is None or tag.predicate.relation != "parataxis" or tag.filling(*_CORE_ORDER):
        return None
    is_speech = tag.predicate.lemma in tag.lexicon.reporting | tag.lexicon.believing
    return (
        Complement("ccomp", host, Part(essentials(host, host.children, tag.lexicon)))
        if is_speech
        else None
    )


def _verb_words(clause: Clause, *, is_first: bool, is_last: bool) -> list[Word]:
    """A gap takes the verb that it repeats."""
    predicate = clause.predicate
    verbs = clause.first.verbs if predicate.is_empty and clause.first else clause.verbs
    words = [*verbs.auxiliaries, *verbs.particles]
    if not (verbs.is_copular and is_last):
        words.append(verbs.predicate)
    words += [word for word in clause.negators if word.relation == "cc"]
    # Reflexives, as in French "se souvenir", and the "there" of a bare "there are"
    words += [
        link.word
        for link in predicate.links("expl")
        if link.label != "expl" or clause.lexicon.pronouns or link.word.feats & _CLITIC
    ]
    if not clause.filling("obl", *_CORE_ORDER):
        words += [word for word in predicate.dependents("expl") if word.at < predicate.at]
    marks = predicate.dependents("mark")
    if is_first:  # "is yet to be published"
        words += [
            word for word in marks if verbs.auxiliaries[:1] and word.at > verbs.auxiliaries[0].at
        ]
    else:
        words += marks or (clause.first.predicate.dependents("mark") if clause.first else [])
    return words


def _clings_to_verb(phrase: Complement, phrases: list[Complement], clause: Clause) -> bool:
    """A reflexive does, and so does a lesser pronoun before the verb: "m'a prêté | son vélo"."""
    word, whole = phrase.head, phrase.whole
    if len(whole.words) > 1 or whole.lead or (whole.slot and whole.slot.is_borrowed):
        return False
    is_lesser = phrase.relation in ("iobj", "obl") and any(
        each is not phrase and each.relation not in SUBJECTS for each in phrases
    )
    is_clitic = (
        word.upos == "PRON" and "PronType=Prs" in word.feats and word.at < clause.predicate.at
    )
    return word.form in clause.lexicon.reflexives or (is_lesser and is_clitic)


def _joins_verb(adverb: Word, clause: Clause) -> bool:
    """The "very" of "is very old" stays with its adjective."""
    predicate = clause.predicate
    is_degree = predicate.upos in ("ADJ", "ADV") and not any(
        adverb.at < word.at < predicate.at for word in clause.verbs.auxiliaries
    )
    return not (is_degree or adverb.is_set_off or "PronType=Int" in adverb.feats)


def _says_something(oblique: Complement, clause: Clause) -> bool:
    """Neither "for example" does, nor the noun that stands for "where"."""
    slot, lead = oblique.whole.slot, oblique.whole.lead
    if slot and slot.is_borrowed and not lead:
        return False
    is_bare = len(oblique.whole.words) < 3 and "nmod" not in oblique.head.down
    phrase = " ".join(word.form for word in (*lead, oblique.head))
    return not (is_bare and phrase in clause.lexicon.connectives)
