"""The words that facts need to know in each language, read from its folder."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple

from spacy_tgif.lang.folders import FACTS, read_data

# What a phrase's first words make of it: "if", "according to", "as if", "instead of", "until".
# An occasion, such as "when", is a time in the past and a condition otherwise.
# A plain opener only keeps a shorter one from matching, as "si bien" does for "si" in Spanish.
OpenerKind = Literal["condition", "source", "unreal", "exclusion", "occasion", "time", "plain"]


class Opener(NamedTuple):
    kind: OpenerKind
    forms: tuple[str, ...]


@dataclass(frozen=True)
class Lexicon:
    """Lists hold lemmas in lower case. Openers are forms, with multi-word tokens expanded."""

    lang: str = ""
    copula: str = "="  # The relation of an appositive's triple.
    condition_word: str | None = None  # The marker of "should it rain".
    has_verbless_clauses: bool = False  # A participle or a noun may state something alone.
    sets_off_every_clause: bool = False  # A comma does not show that a clause is an aside.
    inverts_conditions: bool = False  # Any verb may open one: "Steigen die Zinsen, ...".
    joins_particles: bool = False  # A dictionary has "ankommen", and not "kommen an".
    open_forms: str = ""  # A pattern over "form lemma features" for verbs that leave a claim open.
    paired: frozenset[str] = frozenset()  # The first word of "neither ... nor".
    negators: frozenset[str] = frozenset()
    limiters: frozenset[str] = frozenset()  # They undo a negator: "not only".
    comparisons: frozenset[str] = frozenset()  # So do these, a word later: "no fewer than".
    restrictors: frozenset[str] = frozenset()  # And these, after the verb: French "ne ... que".
    accompanying: frozenset[str] = frozenset()  # "Left with no money" is not negated.
    harmless_negatives: frozenset[str] = frozenset()  # Nor is "left in no time": "in time".
    alternatives: frozenset[str] = frozenset()
    contrasts: frozenset[str] = frozenset()
    exceptions: frozenset[str] = frozenset()
    modals: frozenset[str] = frozenset()
    permitting: frozenset[str] = frozenset()  # Modals that hold of each alternative.
    future: frozenset[str] = frozenset()  # The auxiliaries of these two tenses.
    perfect: frozenset[str] = frozenset()
    passive: frozenset[str] = frozenset()  # Auxiliaries that a treebank does not label aux:pass.
    prospective: frozenset[str] = frozenset()  # Verbs that make a future too: "is going to".
    intransitive: frozenset[str] = frozenset()  # Active even after a passive: "and retired".
    ambitransitive: frozenset[str] = frozenset()  # So are these, without an agent: "and moved".
    ditransitive: frozenset[str] = frozenset()  # Passive even with an object: "and given a prize".
    inverting: frozenset[str] = frozenset()  # Forms that open a condition: "had it rained".
    resumptives: frozenset[str] = frozenset()  # Words that open the clause after it: "dann".
    infinitive_conditions: frozenset[str] = frozenset()  # Their markers: "De confirmarse, ...".
    hedges: frozenset[str] = frozenset()
    doubts: frozenset[str] = frozenset()  # Phrases of doubt or hearsay, as forms: "sans doute".
    plain_adverbs: frozenset[str] = frozenset()  # If given, any other before a verb is a hedge.
    lasting: frozenset[str] = frozenset()  # The only adverbs of an appositive that holds: "now".
    plain_labels: frozenset[str] = frozenset()  # Labels and asides that cast no doubt: "Update:".
    factive: frozenset[str] = frozenset()  # If given, the only markers of clauses that hold.
    imaginings: frozenset[str] = frozenset()  # Nouns for what may be untrue: "in theory".
    question_tags: frozenset[str] = frozenset()  # If given, word order alone marks a question too.
    asking: frozenset[str] = frozenset()  # Verbs that open a question alone: "is there time".
    supporting: frozenset[str] = frozenset()  # The auxiliary that other verbs take for it.
    hearsay: frozenset[str] = frozenset()  # A verb and an object that make a tag: "rumour has it".
    fronting: frozenset[str] = frozenset()  # Words that invert a statement: "only then did she".
    nonspecific: frozenset[str] = frozenset()  # "Anyone who sells it" may be nobody.
    seeking: frozenset[str] = frozenset()  # So may their objects: "wants people who know it".
    reporting: frozenset[str] = frozenset()  # Verbs that put their complement forward as true.
    believing: frozenset[str] = frozenset()  # Verbs that leave it in doubt.
    verbless_cues: frozenset[str] = frozenset()  # They cite without a verb: ", so der Minister".
    sourceless: frozenset[str] = frozenset()  # Those of both that cite nobody: "seem", "know".
    object_control: frozenset[str] = frozenset()  # In "kept Bo from leaving", Bo would leave.
    object_markers: frozenset[str] = frozenset()  # So with any verb, if its object is a person.
    prepositional: frozenset[str] = frozenset()  # Participles with no subject: "considering".
    impersonal: frozenset[str] = frozenset()  # Markers of an aside: "as expected", "as Bo said".
    entailing: frozenset[str] = frozenset()  # Markers of a gerund that did happen: "by covering".
    agentive: frozenset[str] = frozenset()  # Markers of what a passive's agent does: "saved by".
    collective: frozenset[str] = frozenset()  # Verbs that hold only of conjuncts together.
    joining: frozenset[str] = frozenset()  # Words that make it so: "between", "together".
    connectives: frozenset[str] = frozenset()  # Words that say nothing: "for example".
    genitives: frozenset[str] = frozenset()
    reflexives: frozenset[str] = frozenset()  # Forms that belong to their verb: "sich".
    honorifics: frozenset[str] = frozenset()  # Titles that say nothing worth a triple.
    agent_markers: frozenset[str] = frozenset()  # Prepositions or cases that parsers mislabel.
    times: frozenset[str] = frozenset()  # Nouns that are no agents after them: "da ieri".
    subjectless: frozenset[str] = frozenset()  # Verbs that imply no pronoun: "hay", "llueve".
    # What a verb without a subject implies, under values of its features. The first to fit counts.
    pronouns: dict[str, str] = field(default_factory=dict)
    openers: dict[str, list[Opener]] = field(default_factory=dict)  # By first word, longest first.
    opener_words: frozenset[str] = frozenset()  # All the words of the conditions' openers.

    @property
    def is_missing(self) -> bool:
        return not self.negators


@cache
def lexicon_for(lang: str) -> Lexicon:
    """Without a file, UD's features remain, and they do not show enough to assert anything."""
    if not (data := read_data(lang, FACTS)):
        return Lexicon()
    found = [
        Opener(kind, tuple(phrase.split()))
        for kind, phrases in data.pop("openers").items()
        for phrase in phrases
    ]
    openers: dict[str, list[Opener]] = {}
    for opener in sorted(found, key=lambda each: -len(each.forms)):
        openers.setdefault(opener.forms[0], []).append(opener)
    lists: dict[str, Any] = {
        key: frozenset(value) for key, value in data.items() if isinstance(value, list)
    }
    words = frozenset(form for each in found if each.kind == "condition" for form in each.forms)
    return Lexicon(lang, **(data | lists), openers=openers, opener_words=words)
