"""Who did what to whom: a sentence's clauses, turned into facts."""

from collections.abc import Iterator
from functools import cached_property

from spacy_tgif.doc.graph.sentence_graph import SentenceGraph
from spacy_tgif.facts.attribution import Report, report_around
from spacy_tgif.facts.clauses import Clause, clauses_of
from spacy_tgif.facts.coordination import conjuncts_of
from spacy_tgif.facts.elements import AdverbialClause, Argument, Attribution, Fact, Role
from spacy_tgif.facts.lexicon import lexicon_for
from spacy_tgif.facts.openers import clause_within
from spacy_tgif.facts.phrases import cited_phrase, name_of, phrase, run_around, short_phrase
from spacy_tgif.facts.slots import CLAUSAL, Slot
from spacy_tgif.facts.standing import Standings
from spacy_tgif.facts.wording import Wording
from spacy_tgif.facts.words import Word, linked_words, position
from spacy_tgif.ud.labels import SUBJECTS

_ROLES: dict[str, Role] = {
    "nsubj": "subject",
    "csubj": "subject",
    "obj": "object",
    "iobj": "indirect_object",
    "ccomp": "clause",
    "xcomp": "clause",
    "obl": "oblique",
    "attribute": "attribute",
}


class Reading:
    """What the rules make of one sentence. Facts and triples are both built from it."""

    def __init__(self, graph: SentenceGraph) -> None:
        self.graph, self.lexicon = graph, lexicon_for(graph.lang)
        self.words = linked_words(graph.sentence)
        self.clauses = clauses_of(self.words, self.lexicon)
        self.standings = Standings(self.words, self.clauses, self.lexicon)
        self.wording = Wording(graph)
        self.arguments: dict[Slot, Argument] = {}  # It fills as the facts are built.

    @cached_property
    def facts(self) -> dict[Word, Fact]:
        """Each predicate's fact, in the text's order."""
        facts: dict[Word, Fact] = {}
        predicates = [word for word in self.words if word in self.clauses]
        for word in predicates:
            # Governors first. A predicted graph may have a cycle, which ends the chain.
            chain: dict[Word, None] = {}
            link: Word | None = word
            while link is not None and link not in facts and link not in chain:
                chain[link] = None
                link = self._governor(link)
            governor = facts.get(link) if link else None
            for predicate in reversed(chain):
                governor = facts[predicate] = self._fact(self.clauses[predicate], governor)
        # A clause's fact may have its host as a governor, so these links come last.
        for word, fact in facts.items():
            object.__setattr__(fact, "clauses", tuple(self._adverbials(self.clauses[word], facts)))
        return {word: facts[word] for word in predicates}

    def argument(
        self, role: Role, head: Word, words: list[Word], name: Word | None, slot: Slot | None = None
    ) -> Argument:
        """`name` heads the short form. A clause or an adjective has none, and stays whole."""
        wording = self.wording
        run = run_around(head, sorted(words, key=position))
        span = short = wording.span(run)
        if name and len(words) > 1:
            named = short_phrase(name, set(words), self.lexicon)
            short = span if named == run else wording.span(named)
        entity = wording.entity([name, *name.dependents("flat")]) if name else None
        marker, conjunction = (slot.marker, slot.conjunction) if slot else (None, None)
        node = self.graph.node_of(head.row)
        return Argument(role, node, span, marker, wording.text(words), short, entity, conjunction)

    def _arguments(self, clause: Clause) -> tuple[Argument, ...]:
        found: dict[tuple[Role, Word], Argument] = {}
        for slot in clause.slots:
            head, role = slot.word, _role(slot, clause)
            if (role, head) not in found:
                words = phrase(slot, clause)
                is_predicative = slot.relation in (*CLAUSAL, "attribute")
                is_thing = head.upos in ("NOUN", "PROPN") and slot.relation != "ccomp"
                name = name_of(head, words) if is_thing or not is_predicative else None
                found[role, head] = self.argument(role, head, words, name, slot)
            self.arguments[slot] = found[role, head]
        return tuple(found.values())

    def _governor(self, word: Word) -> Word | None:
        first = self.clauses[word].first
        for each in (word, first.predicate) if first else (word,):
            for relation in CLAUSAL:
                for link in each.up.get(relation, ()):
                    if link.head in self.clauses:
                        return link.head
        return None

    def _fact(self, clause: Clause, governor: Fact | None) -> Fact:
        verbs = clause.verbs
        return Fact(
            self.graph.node_of(clause.predicate.row),
            verbs.lemma,
            self._arguments(clause),
            clause.is_negated,
            verbs.modals,
            governor,
            governor is None and self.standings.asserts(clause),
            "passive" if verbs.is_passive else "active",
            verbs.tense,
            clause.conjunction,
            attribution=self._attribution(report_around(clause, self.standings.reports)),
        )

    def _attribution(self, report: Report | None) -> Attribution | None:
        if report is None:
            return None
        first, head = report.cue[0], report.source
        is_verb = first is report.frame and first in self.clauses and first.upos == "VERB"
        cue = self.clauses[first].verbs.lemma if is_verb else self.wording.text(report.cue).lower()
        if head is None:
            return Attribution(None, cue)
        words = cited_phrase(head, report.cue)
        named = self.argument("subject", head, words, name_of(head, words))
        return Attribution(named.span, cue, named.short, named.entity)

    def _adverbials(self, host: Clause, facts: dict[Word, Fact]) -> Iterator[AdverbialClause]:
        seen = {host.predicate}
        for word, opener in host.adjuncts:
            inner = clause_within(word, opener) if opener else None
            if not (inner or "advcl" in word.up or (opener and opener.kind == "condition")):
                continue
            for each in conjuncts_of(inner or word):
                if each in facts and each not in seen and not each.is_empty:
                    seen.add(each)
                    clause = self.clauses[each]
                    words = phrase(Slot("ccomp", each, each, None), host)
                    # "When" is an adverb, so the phrase has it.
                    if words[0].form == clause.marker and words[0] is not each:
                        del words[0]
                    span = self.wording.span(run_around(each, words))
                    yield AdverbialClause(clause.marker, span, facts[each])


def _role(slot: Slot, clause: Clause) -> Role:
    if slot.is_agent:
        return "subject"
    if slot.relation in SUBJECTS and clause.verbs.is_passive:
        # "She was given a book"
        has_object = any(not each.is_agent for each in clause.filling("obj"))
        return "indirect_object" if has_object else "object"
    return _ROLES[slot.relation]
