"""A predicate with all that the rules have found out about it."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_tgif.facts.coordination import Conjunction, conjunctions, conjuncts_of, contrasts
from spacy_tgif.facts.lexicon import Lexicon, Opener
from spacy_tgif.facts.negation import negators_of, without_denied
from spacy_tgif.facts.openers import opener_before, opener_of
from spacy_tgif.facts.slots import Frame, attribute_slot, find_agent, is_predicate, slots_of
from spacy_tgif.facts.subjects import understood_subjects
from spacy_tgif.facts.verbs import VerbGroup
from spacy_tgif.facts.words import Word, top_down, with_fixed
from spacy_tgif.ud.labels import SUBJECTS

_ADJUNCTS = ("advcl", "obl", "advmod", "parataxis")


class Adjunct(NamedTuple):
    """A phrase that modifies a clause, and the words that open it if the lexicon knows them."""

    word: Word
    opener: Opener | None


class Clause(Frame):
    """`host` is the nearest clause above this one, and `first` its first conjunct."""

    def __init__(self, predicate: Word, lexicon: Lexicon, known: dict[Word, "Clause"]) -> None:
        self.predicate, self.lexicon = predicate, lexicon
        above = list(predicate.ancestors())
        self.above = set(above)
        self.host: Clause | None = next((known[word] for word in above if word in known), None)
        first = predicate.head("conj")
        self.first: Clause | None = known.get(first) if first else None
        self.conjunction: Conjunction | None = None
        self.verbs = VerbGroup(predicate, lexicon, self.first.verbs if self.first else None)
        is_subordinate = bool(above) or "mark" in predicate.down
        self.opener: Opener | None = None
        if is_subordinate:
            outer = opener_before(predicate, lexicon) if self.verbs.is_tensed else None
            self.opener = outer or opener_of(predicate, lexicon)
            if outer:
                self._put_condition_on_host(outer)
        self.marker = self._marker()
        self.modified_noun = self._modified_noun()
        self.adjuncts: list[Adjunct] = list(self._adjuncts())
        slots = slots_of(predicate, self.above, lexicon)
        if self.verbs.is_passive:
            find_agent(slots, lexicon)
        if not any(slot.relation in SUBJECTS for slot in slots):
            slots = understood_subjects(self, self.host, self.first) + slots
        if self.verbs.is_copular and not predicate.is_empty:
            slots.append(attribute_slot(predicate, lexicon))
        self.slots = without_denied(slots, self.verbs, lexicon)
        self.negators: list[Word] = negators_of(self.verbs, self.slots, lexicon)
        self.negators += [word for word in self._paired_negators() if word not in self.negators]
        self.is_excluded: bool = self._is_excluded()
        self.is_negated = bool(self.negators) or self.is_excluded
        if self.negators:
            # "Did not buy figs but nuts" denies nothing of the nuts.
            self.slots = [
                s for s in self.slots if s.first is s.word or not contrasts(s.word, lexicon)
            ]

    @property
    def earliest(self) -> "Clause":
        """The first of its conjuncts, however they are chained, or itself."""
        clause = self
        while clause.first:
            clause = clause.first
        return clause

    @property
    def is_agentless(self) -> bool:
        """Whether it is a passive that keeps its object, as the Finnish and Ukrainian ones do."""
        is_impersonal = self.verbs.is_passive or "Person=0" in self.predicate.feats
        return is_impersonal and not self.subjects and bool(self.filling("obj"))

    def _put_condition_on_host(self, opener: Opener) -> None:
        """A parser may hang "provided that ..." from the noun before it."""
        host = self.host
        while host and host.predicate.form in opener.forms:
            host = host.host
        if host and not any(
            each.opener and (each.word is self.predicate or each.word in self.above)
            for each in host.adjuncts
        ):
            host.adjuncts.append(Adjunct(self.predicate, opener))

    def _marker(self) -> str | None:
        if self.opener:
            return "_".join(self.opener.forms)
        if marks := self.predicate.dependents("mark"):
            return "_".join(word.form for word in with_fixed(marks))
        if self.first and self.predicate.relation == "conj":
            return self.first.marker
        first = self.predicate.leftmost()
        asks = (
            first.parent is self.predicate and first.upos == "ADV" and "PronType=Int" in first.feats
        )
        return first.form if asks else None

    def _modified_noun(self) -> Word | None:
        """A reduced relative clause modifies a noun, as in "a letter written by Ada"."""
        predicate = self.predicate
        nouns = [link.head for link in predicate.up.get("acl", ()) if link.label == "acl"]
        if nouns and self.verbs.is_participle and not self.verbs.is_tensed and not self.marker:
            return None if predicate.has_own_subject else nouns[0]
        return None

    def _adjuncts(self) -> Iterator[Adjunct]:
        """A later conjunct shares the conditions and sources that cover the first."""
        own = [word for word in self.predicate.dependents(*_ADJUNCTS) if word not in self.above]
        yield from (Adjunct(word, opener_of(word, self.lexicon)) for word in own)
        if self.first:
            has_subject = any(word.relation in SUBJECTS for word in self.predicate.children)
            for adjunct in self.first.adjuncts:
                kind = adjunct.opener and adjunct.opener.kind
                is_between = self.first.predicate.at < adjunct.word.at < self.predicate.at
                is_shared = kind in ("condition", "source") and not (is_between and has_subject)
                if is_shared and adjunct.word not in own:
                    yield adjunct

    def _paired_negators(self) -> list[Word]:
        """Parsers attach the "weder" of "weder ... noch" anywhere, and it negates both verbs."""
        paired, predicate = self.lexicon.paired, self.predicate
        found, below = [], [predicate] if paired else []
        for word in below:
            found += [word] * (word.form in paired)
            below += [child for child in word.children if not is_predicate(child)]
        if self.first and not any(word.relation in SUBJECTS for word in predicate.children):
            is_alternative = any(w.form in self.lexicon.alternatives for w in predicate.children)
            found += [
                word for word in self.first.negators if word.form in paired and is_alternative
            ]
        return found

    def _is_excluded(self) -> bool:
        """What follows "without" or "instead of" does not happen."""
        if self.opener:
            return self.opener.kind == "exclusion"
        return bool(self.verbs.leans_on and self.first and self.first.is_excluded)


def clauses_of(words: list[Word], lexicon: Lexicon) -> dict[Word, Clause]:
    """Return a clause for each predicate, with each after those that it depends on."""
    clauses: dict[Word, Clause] = {}
    for word in top_down(words):
        if is_predicate(word) or _is_further_attribute(word, clauses):
            clauses[word] = Clause(word, lexicon, clauses)
    for word, clause in clauses.items():
        if clause.first is None and "conj" in word.down:
            group = [each for each in conjuncts_of(word) if each in clauses]
            group += [each for each in word.dependents("conj") if each.is_empty and each in clauses]
            for each, conjunction in conjunctions(group, lexicon).items():
                clauses[each].conjunction = conjunction
                for slot in clauses[each].filling("attribute"):
                    slot.conjunction = conjunction
    return clauses


def _is_further_attribute(word: Word, clauses: dict[Word, Clause]) -> bool:
    """Not every graph gives a subject to the "tired" of "was old and tired"."""
    first = clauses.get(word.parent) if word.relation == "conj" and word.parent else None
    if first is None or not first.verbs.is_copular or "conj" not in word.up:
        return False
    return word.upos in ("ADJ", "NOUN", "PROPN") and word.head("conj") is first.predicate
