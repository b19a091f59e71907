"""What a negative word negates: the whole clause, one conjunct, or nothing."""

from spacy_tgif.facts.coordination import conjunctions, contrasts
from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.openers import opener_of
from spacy_tgif.facts.slots import CLAUSAL, Slot
from spacy_tgif.facts.verbs import VerbGroup
from spacy_tgif.facts.words import Word


def is_negator(word: Word, lexicon: Lexicon) -> bool:
    """UD's features also mark adverbs such as Czech "nelegálně" (illegally), which are none."""
    if word.lemma in lexicon.negators:
        # French "personne" is also "person".
        is_negative = word.upos != "NOUN" or (word.form == word.lemma and not word.children)
    elif word.upos == "ADV":
        is_negative = not lexicon.negators and bool(word.feats & {"Polarity=Neg", "PronType=Neg"})
    elif word.upos in ("PART", "AUX"):
        is_negative = "Polarity=Neg" in word.feats
    else:
        is_negative = "PronType=Neg" in word.feats
    return is_negative and not _is_limited(word, lexicon)


def is_negative_phrase(head: Word, lexicon: Lexicon) -> bool:
    """Whether it is like "nobody", "no dog", "neither cat", "no one's dog" or "not one dog"."""
    if is_negator(head, lexicon):
        return True
    for child in head.children:
        is_quantifier = child.relation in ("det", "nummod") or child.row.deprel == "nmod:poss"
        if (is_quantifier or child.relation in ("cc", "amod")) and is_negator(child, lexicon):
            return True
        if is_quantifier and any(is_negator(word, lexicon) for word in child.children):
            return True
    return False


def without_denied(slots: list[Slot], verbs: VerbGroup, lexicon: Lexicon) -> list[Slot]:
    """Return the arguments but those that the text rules out, as in "figs, not nuts"."""
    kept, denied, thinned = [], None, set()
    for slot in slots:
        goes_on = denied is not None and denied.first is slot.first and slot.conjunction == "or"
        if goes_on or _is_denied(slot, verbs, lexicon):
            denied = slot
            thinned.add(slot.first)
        else:
            denied = None
            kept.append(slot)
    # The "or" of "figs, not nuts or dates" leaves the figs in no doubt.
    for first in thinned:
        group = [slot for slot in kept if slot.first is first]
        joined = conjunctions([slot.word for slot in group], lexicon)
        for slot in group:
            slot.conjunction = joined.get(slot.word)
    return kept


def negators_of(verbs: VerbGroup, slots: list[Slot], lexicon: Lexicon) -> list[Word]:
    """Return the words that negate a clause. A negative argument is given by its head."""
    predicate = verbs.predicate
    words = [*verbs.auxiliaries, *verbs.particles, *verbs.adverbs, *predicate.dependents("cc")]
    found = [word for word in words if is_negator(word, lexicon)]
    if found:
        found = [w for w in found if not _belongs_to_argument(w, predicate, slots, lexicon)]
    found += [adverb for adverb in verbs.adverbs if _is_negative_adverb(adverb, lexicon)]
    if "Polarity=Neg" in predicate.feats or is_negator(predicate, lexicon):
        found.append(predicate)
    return found + [slot.word for slot in slots if _negates(slot, verbs, lexicon)]


def has_not(word: Word, lexicon: Lexicon) -> bool:
    """Whether "not" stands before the phrase that a word heads."""
    return any(
        child.at < word.at
        and child.relation in ("advmod", "cc")
        and child.form not in lexicon.alternatives
        and (is_negator(child, lexicon) or _ends_in_not(child, lexicon))
        for child in word.children
    )


def _ends_in_not(word: Word, lexicon: Lexicon) -> bool:
    """The "not" of "but not" may hang from the conjunction."""
    return word.relation == "cc" and any(is_negator(child, lexicon) for child in word.children)


def _is_limited(word: Word, lexicon: Lexicon) -> bool:
    """Neither "not only" nor "no fewer than ten" negates."""
    after = word.following
    if after is None:
        return False
    is_comparison = after.following is not None and after.following.form in lexicon.comparisons
    return after.form in lexicon.limiters or (is_comparison and after.upos in ("ADJ", "ADV"))


def _is_denied(slot: Slot, verbs: VerbGroup, lexicon: Lexicon) -> bool:
    word = slot.word
    if slot.relation in (*CLAUSAL, "attribute") or not (word.children or slot.conjunction):
        return False
    if slot.first is not word:
        opener = opener_of(word, lexicon)
        if has_not(word, lexicon) or (opener and opener.kind == "exclusion"):
            return True
        # "figs but no nuts"
        return is_negative_phrase(word, lexicon) and not (
            is_negative_phrase(slot.first, lexicon) or slot.conjunction == "or"
        )
    if _has_contrast(word, lexicon):
        before = word.leftmost().at - 1
        is_after_not = any(w.at == before and is_negator(w, lexicon) for w in verbs.adverbs)
        return has_not(word, lexicon) or (is_after_not and word.at > verbs.predicate.at)
    # "Not until May did it rain" is no denial, and "not everyone came" negates the clause.
    return slot.relation == "obl" and word.at > verbs.predicate.at and has_not(word, lexicon)


def _has_contrast(word: Word, lexicon: Lexicon) -> bool:
    return any(contrasts(other, lexicon) for other in word.dependents("conj"))


def _belongs_to_argument(word: Word, predicate: Word, slots: list[Slot], lexicon: Lexicon) -> bool:
    """The negator of "bought not figs but nuts" is the figs', and French "ne ... que" is "only"."""
    firsts = {slot.first for slot in slots} - {slot.word for slot in slots}
    if word.at > predicate.at and any(first.leftmost().at == word.at + 1 for first in firsts):
        return True
    return word.at < predicate.at and any(
        adverb.lemma in lexicon.restrictors
        for owner in (predicate, *(slot.word for slot in slots))
        for adverb in owner.dependents("advmod")
    )


def _is_negative_adverb(adverb: Word, lexicon: Lexicon) -> bool:
    """It is in "no longer works" and "not yet paid", but not in "left no later than May"."""
    if not adverb.children or adverb.links("obl", "advcl", "fixed", "case"):
        return False
    return any(is_negator(word, lexicon) for word in adverb.dependents("advmod", "det"))


def _negates(slot: Slot, verbs: VerbGroup, lexicon: Lexicon) -> bool:
    word = slot.word
    if slot.is_borrowed or slot.relation in CLAUSAL:
        return False
    if slot.relation != "obl" or slot.is_agent:
        is_quantified = slot.relation in ("nsubj", "obj") and has_not(word, lexicon)
        return is_quantified or is_negative_phrase(word, lexicon)
    if not is_negative_phrase(word, lexicon):
        return False
    # Only a negation of the whole clause brings the auxiliary before the subject.
    subjects = verbs.predicate.dependents("nsubj")
    if subjects and verbs.auxiliaries and word.at < verbs.auxiliaries[0].at < subjects[0].at:
        return True
    preposition = [each.lemma for each in slot.prepositions[-1:]]
    if " ".join([*preposition, word.lemma]) in lexicon.harmless_negatives:
        return False
    return lexicon.accompanying.isdisjoint(preposition) or word.upos == "PRON"
