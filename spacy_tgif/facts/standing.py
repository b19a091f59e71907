"""How far the text stands behind each clause."""

from enum import IntEnum

from spacy_tgif.facts.attribution import reports
from spacy_tgif.facts.clauses import Clause
from spacy_tgif.facts.doubts import (
    doubtful_modifiers,
    hedged_predicates,
    introduced_places,
    is_entailed,
    is_unmarked_question,
)
from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.negation import is_negative_phrase
from spacy_tgif.facts.slots import CLAUSAL
from spacy_tgif.facts.words import Word

_INDEFINITE = frozenset({"Definite=Ind", "PronType=Ind", "PronType=Tot"})


class Standing(IntEnum):
    """A clause's standing comes from what surrounds it, whatever its own negation and modals."""

    STATED = 0
    REPORTED = 1  # Somebody else says so, or the text may not mean it.
    CONDITIONAL = 2  # It holds under a condition.
    OPEN = 3  # It is asked, ordered, wanted or supposed.


class Standings(dict[Word, Standing]):
    def __init__(self, words: list[Word], clauses: dict[Word, Clause], lexicon: Lexicon) -> None:
        super().__init__()
        self._clauses = clauses
        comma = _end_of_inversion(words, lexicon)
        introduced = introduced_places(words, lexicon)
        self.reports = reports(words, clauses, lexicon)
        hedged = hedged_predicates(words, clauses, lexicon).union(self.reports)
        for word, clause in clauses.items():
            self[word] = max(self._inherited(clause), _own(clause))
            is_hedged = word in hedged or (clause.first and clause.first.predicate in hedged)
            if is_hedged or word.at in introduced:
                self[word] = max(self[word], Standing.REPORTED)
            if comma:
                is_condition = word.at < comma
                self[word] = max(
                    self[word], Standing.OPEN if is_condition else Standing.CONDITIONAL
                )

    def asserts(self, clause: Clause) -> bool:
        if self[clause.predicate] != Standing.STATED or not _is_actual(clause):
            return False
        return not (self.is_qualified(clause) or clause.lexicon.is_missing)

    @staticmethod
    def is_qualified(clause: Clause) -> bool:
        """Whether it has an alternative, a condition or a source of its own."""
        alternatives = (clause.conjunction, *(slot.conjunction for slot in clause.slots))
        joiners = (word.form for word in clause.predicate.dependents("cc"))
        if not clause.lexicon.alternatives.isdisjoint(joiners):  # "Or he left."
            return True
        return "or" in alternatives or any(
            each.opener and each.opener.kind in ("condition", "source") for each in clause.adjuncts
        )

    def _inherited(self, clause: Clause) -> Standing:
        predicate, host = clause.predicate, clause.host
        if clause.first:
            is_separate = clause.verbs.is_tensed or clause.verbs.leans_on or clause.modified_noun
            if not is_separate:
                return Standing.OPEN
            return max(self._of_conjunct(clause.first), _of_shared_hedge(clause, clause.first))
        if governor := predicate.head(*CLAUSAL):
            return self._of_complement(clause, governor)
        if noun := predicate.head("acl"):
            return self._of_description(clause, noun)
        if host is None or predicate.relation in ("parataxis", "appos"):
            # The mark may belong to a verbless sentence: "How long until it breaks?"
            is_asked = host is None and any(map(_has_question_mark, clause.above))
            return Standing.STATED if clause.verbs.is_tensed and not is_asked else Standing.OPEN
        return self._of_adverbial(clause, host)

    def _of_conjunct(self, first: Clause) -> Standing:
        """The first conjunct's own conditions reach the others as adjuncts, or not at all."""
        first = first.earliest
        return Standing.OPEN if _is_unstated(first) else self._inherited(first)

    def _of_complement(self, clause: Clause, governor: Word) -> Standing:
        above = self._clauses.get(governor)
        is_report = (
            above is not None
            and governor.lemma in clause.lexicon.reporting
            and not above.is_negated
            and self.get(governor, Standing.OPEN) <= Standing.REPORTED
        )
        return Standing.REPORTED if is_report and clause.verbs.is_tensed else Standing.OPEN

    def _of_description(self, clause: Clause, noun: Word) -> Standing:
        """A relative clause is taken for granted, unless its noun may name nothing."""
        predicate, lexicon, host = clause.predicate, clause.lexicon, clause.host
        is_relative = any("relcl" in link.label for link in predicate.up["acl"])
        is_relative |= any(slot.is_borrowed for slot in clause.slots) and not clause.marker
        if not (clause.modified_noun or (is_relative and clause.verbs.is_tensed)):
            return Standing.OPEN  # "the rumour that she left"
        is_preposition = predicate.lemma in lexicon.prepositional and "obj" in predicate.down
        if clause.modified_noun and is_preposition:
            return Standing.REPORTED  # "the sale following the news"
        determiners = [noun, *noun.dependents("det")]
        if is_negative_phrase(noun, lexicon) or any(
            word.lemma in lexicon.nonspecific for word in determiners
        ):
            return Standing.OPEN
        is_restrictive = lexicon.sets_off_every_clause or not predicate.is_set_off
        if host and is_restrictive and _is_indefinite(determiners, lexicon):
            is_wanted = noun.relation == "obj" and host.predicate.lemma in lexicon.seeking
            above = Standing.OPEN if host.is_negated or is_wanted else self[host.predicate]
            if not any("Definite=Ind" in word.feats for word in determiners):
                above = min(above, Standing.REPORTED)  # Such a noun is as often general as unreal.
            return above if _is_actual(host) else max(above, Standing.REPORTED)
        return Standing.STATED

    def _of_adverbial(self, clause: Clause, host: Clause) -> Standing:
        verbs = clause.verbs
        # The rain of "tried to leave when it rained" is no part of what was tried.
        while verbs.tense == "past" and host.predicate.relation == "xcomp" and host.host:
            host = host.host
        above = self[host.predicate]
        is_implied = clause.marker is None or clause.marker in clause.lexicon.entailing
        if not verbs.is_tensed:
            happens = verbs.is_participle and is_implied and _is_actual(host)
            return above if happens and clause.subjects else Standing.OPEN
        is_time = clause.opener is not None and clause.opener.kind == "time"
        if is_time and verbs.tense != "past" and not (is_implied and _is_actual(host)):
            return Standing.OPEN  # "We wait until she comes."
        if above == Standing.CONDITIONAL:
            return Standing.OPEN
        return above if is_entailed(clause) else max(above, Standing.REPORTED)


def _of_shared_hedge(clause: Clause, first: Clause) -> Standing:
    """The hedge of "allegedly stole it and fled" covers both verbs."""
    end = (
        min(slot.word.at for slot in first.subjects)
        if clause.predicate.has_own_subject and first.subjects
        else first.predicate.at
    )
    hedges = doubtful_modifiers(first.predicate, clause.lexicon)
    return Standing.REPORTED if any(word.at < end for word in hedges) else Standing.STATED


def _is_indefinite(determiners: list[Word], lexicon: Lexicon) -> bool:
    """The first word is the noun. Without an article, only English shows that it is indefinite."""
    if any(word.feats & _INDEFINITE for word in determiners):
        return True
    noun = determiners[0]
    is_bare = noun.upos != "PROPN" and not noun.links("det", "nummod")
    has_owner = any(word.row.deprel == "nmod:poss" for word in noun.children)
    return bool(lexicon.seeking) and is_bare and not has_owner


def _own(clause: Clause) -> Standing:
    if _is_unstated(clause):
        return Standing.OPEN
    kinds = {adjunct.opener.kind for adjunct in clause.adjuncts if adjunct.opener}
    if "condition" in kinds:
        return Standing.CONDITIONAL
    # "the driver, police said, stole it"
    tags = {
        word.lemma
        for word in clause.predicate.dependents("parataxis")
        if not word.links("ccomp", "obj", "xcomp")
    }
    if tags & clause.lexicon.believing:
        return Standing.OPEN
    return Standing.REPORTED if "source" in kinds else Standing.STATED


def _is_unstated(clause: Clause) -> bool:
    """Whether it is a question, a command, a condition, or the content of "the claim is that"."""
    predicate, opener = clause.predicate, clause.opener
    if opener and opener.kind in ("condition", "unreal", "exclusion"):
        return True
    if any("Mood=Imp" in word.feats for word in (predicate, *clause.verbs.auxiliaries)):
        return True
    if any(link.label.endswith(":outer") for link in predicate.links("nsubj", "csubj")):
        return True
    return _has_question_mark(predicate) or is_unmarked_question(clause)


def _has_question_mark(head: Word) -> bool:
    return any("?" in word.form for word in head.dependents("punct"))


def _end_of_inversion(words: list[Word], lexicon: Lexicon) -> int | None:
    """Return the place of the comma after "Were it to rain", which parsers often misread."""
    first = next((word for word in words if word.upos != "PUNCT"), None)
    comma = next((word.at for word in words if word.form == ","), 0)
    after = next((word for word in words if word.at == comma + 1), None)
    if first is None or first.following is None or after is None:
        return None
    if lexicon.inverts_conditions and first.is_finite_statement and not comma:
        return _start_of_main_clause(words[words.index(first) + 1 :])
    if first.form in lexicon.infinitive_conditions:
        return comma if "VerbForm=Inf" in first.following.feats else None
    if lexicon.inverts_conditions:  # The main clause then opens with its verb too.
        opens = first.form in lexicon.inverting or first.is_finite_statement
        resumes = after.is_finite_statement or after.form in lexicon.resumptives
        return comma if opens and resumes else None
    if first.form not in lexicon.inverting:
        return None
    # "Had a good time, thanks" has no second verb.
    has_verb = any(first.at < word.at < comma and word.upos in ("VERB", "AUX") for word in words)
    return comma if comma and (has_verb or "obj" not in first.down) else None


def _start_of_main_clause(words: list[Word]) -> int | None:
    """Swedish sets no comma after such a condition, so a second verb without an opener ends it."""
    for word in words:
        if word.is_relative or word.upos in ("CCONJ", "SCONJ"):
            return None
        if word.is_finite_statement:
            return word.at
    return None


def _is_actual(clause: Clause) -> bool:
    """Whether its own words say that it happens."""
    verbs, hedges = clause.verbs, clause.lexicon.hedges
    is_hedged = any(word.form in hedges for word in verbs.adverbs) or any(
        each.word.form in hedges and each.word.relation == "parataxis" for each in clause.adjuncts
    )
    is_hedged |= bool(doubtful_modifiers(clause.predicate, clause.lexicon))
    return not (clause.is_negated or verbs.modals or verbs.is_unreal or is_hedged)
