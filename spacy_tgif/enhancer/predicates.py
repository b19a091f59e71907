"""What a predicate's words and features tell about its subject."""

from spacy_tgif.enhancer.draft import Draft
from spacy_tgif.ud.labels import SUBJECTS, relation_of


def voice(draft: Draft, node: int) -> str:
    """Return "passive", "copular", "active", "participle" or, for a bare non-verb, "none"."""
    labels = [draft.labels[child] for child in draft.children[node]]
    if "aux:pass" in labels or "expl:pass" in labels or "nsubj:pass" in labels:
        return "passive"
    if draft.feature(node, "Voice") == "Pass":
        return "passive"
    if draft.children_by(node, "cop"):
        return "copular"
    if draft.rows[node].upos not in ("VERB", "AUX"):
        return "none"
    is_bare_participle = (
        draft.feature(node, "VerbForm") == "Part"
        and draft.feature(node, "Voice") != "Act"
        and "aux" not in labels
    )
    return "participle" if is_bare_participle else "active"


def subjects(draft: Draft, node: int) -> list[tuple[int, str]]:
    return [pair for pair in draft.dependents(node) if relation_of(pair[1]) in SUBJECTS]


def disagree(draft: Draft, node: int, other: int) -> bool:
    """Say whether two predicates differ in person or number, so that their subjects must."""
    first, second = _finite_word(draft, node), _finite_word(draft, other)
    for name in ("Person", "Number"):
        value = draft.feature(first, name)
        if value and draft.feature(second, name) not in ("", value):
            return True
    return False


def is_of_speakers(draft: Draft, predicate: int) -> bool:
    """Say whether the predicate is in the first or second person."""
    return draft.feature(_finite_word(draft, predicate), "Person") in ("1", "2")


def can_be_subject(draft: Draft, noun: int, predicate: int) -> bool:
    """Say whether the predicate is finite, and shows no other person or number than the noun."""
    verb = _finite_word(draft, predicate)
    helpers = (
        word for word in draft.children[predicate] if draft.relations[word] in ("aux", "cop")
    )
    is_finite = any(draft.feature(word, "VerbForm") == "Fin" for word in (predicate, *helpers))
    tagged = {draft.feature(word, "Number") for word in (noun, verb)} - {""}
    numbers = {number.replace("Dual", "Plur") for number in tagged}  # Taggers confuse the two.
    return (draft.feature(verb, "Person") or (is_finite and "3")) == "3" and len(numbers) < 2


def form_of(draft: Draft, node: int) -> str:
    """Return the mood or else the verb form of a predicate, or of its auxiliary."""
    word = _finite_word(draft, node)
    return draft.feature(word, "Mood") or draft.feature(word, "VerbForm")


def _finite_word(draft: Draft, node: int) -> int:
    for word in draft.children[node]:
        if draft.relations[word] in ("aux", "cop") and draft.feature(word, "Person"):
            return word
    return node
