"""The words that open a phrase and set its meaning: "if", "as long as", "according to".

They are found in the text, since treebanks and parsers attach them in many ways.
"""

from spacy_tgif.facts.lexicon import Lexicon, Opener
from spacy_tgif.facts.verbs import VerbGroup
from spacy_tgif.facts.words import Word

_BEFORE_OPENER = frozenset({"PUNCT", "CCONJ", "ADV"})  # ", and only if"
_NOMINAL = frozenset({"NOUN", "PRON", "PROPN"})


def opener_of(head: Word, lexicon: Lexicon) -> Opener | None:
    """Return the opener of the phrase or clause that a word heads."""
    opener = _first_opener(head, lexicon)
    if opener is None or opener.kind != "occasion":
        return opener
    verbs = VerbGroup(head, lexicon, None)
    is_open = head.row.deprel == "advcl" and verbs.is_tensed and verbs.tense != "past"
    return Opener("condition" if is_open else "time", opener.forms)


def clause_within(head: Word, opener: Opener) -> Word | None:
    """The clause of "in the event that it rains" hangs from a word of its opener."""
    if head.form not in opener.forms or opener.kind == "source":
        return None
    below = head.dependents("acl", "advcl", "ccomp")
    return next((word for word in below if word.at > head.at and "nsubj" in word.down), None)


def opener_before(head: Word, lexicon: Lexicon) -> Opener | None:
    """Return a condition's opener that starts outside its clause, as "in the event that" may."""
    first = head.leftmost()
    word, found = first.previous, None
    while word is not None and word.form in lexicon.opener_words:
        opener = opener_at(word, lexicon)
        if opener and opener.kind == "condition" and word.at + len(opener.forms) >= first.at:
            is_verb = word.upos == "VERB" and not word.links("nsubj", "aux")
            if is_verb or (len(opener.forms) > 1 and word.upos != "VERB"):
                found = opener
        word = word.previous
    return found


def _first_opener(head: Word, lexicon: Lexicon) -> Opener | None:
    word: Word | None = head.leftmost()
    while word is not None and word.at <= head.at:
        if (opener := opener_at(word, lexicon)) and _fits(opener, word, head):
            return opener
        word = word.following if word.upos in _BEFORE_OPENER else None
    for last in (head, *head.dependents("case")):
        if (opener := opener_at(last, lexicon)) and _closes(opener, last, head):
            return opener
    marks = (opener_at(mark, lexicon) for mark in head.dependents("mark"))
    return next(filter(None, marks), None) or _inversion(head, lexicon)


def opener_at(first: Word, lexicon: Lexicon) -> Opener | None:
    openers = lexicon.openers.get(first.form)
    if openers is None and first.upos == "SCONJ":
        openers = lexicon.openers.get(first.lemma)  # French "s'il"
    for opener in openers or ():
        word = first.following
        for form in opener.forms[1:]:
            if word is None or form not in (word.form, word.lemma):
                break
            word = word.following
        else:
            return opener
    return None


def _closes(opener: Opener, last: Word, head: Word) -> bool:
    """Whether it follows its noun: German "Insidern zufolge", Lithuanian "gaisro atveju"."""
    nouns = head.dependents("nmod") if last is head else [head]
    before = [noun for noun in nouns if noun.at < last.at]
    if opener.kind == "condition":
        return any(noun.upos == "NOUN" and "Case=Gen" in noun.feats for noun in before)
    return opener.kind == "source" and bool(before)


def _fits(opener: Opener, first: Word, head: Word) -> bool:
    """Many openers have other uses: "provided with food", and Swedish "om" as "about"."""
    if first is not head and _is_in_earlier_clause(first, head):
        return False
    # "She provided that service"
    if first.upos == "VERB" and first.links("nsubj", "aux"):
        return False
    if first.upos == "VERB" and "obj" in first.down:  # "Barring a delay, it opens"
        return first.relation == "advcl" and (first.is_set_off or first.previous is None)
    if len(opener.forms) > 1:
        return True
    if opener.kind == "source":
        return first.upos != "ADJ"
    if first.upos == "VERB":
        return first.following is not None and first.following.upos != "ADP"
    is_clause = head.relation == "advcl" or bool(head.links("nsubj", "cop"))
    return first.upos not in _NOMINAL and (is_clause or opener.kind == "exclusion")


def _is_in_earlier_clause(first: Word, head: Word) -> bool:
    """In "because if it rains we stay", or "if it rains we stay", "if" is not the head's."""
    word = first
    while word.parent is not None and word is not head:
        if word.parent is head:
            return word.relation in ("advcl", "obl")
        word = word.parent
    return False


def _inversion(head: Word, lexicon: Lexicon) -> Opener | None:
    """A clause that opens with its finite verb is a condition: "had it happened"."""
    subjects = head.dependents("nsubj", "expl")
    if not subjects or "mark" in head.down or lexicon.condition_word is None:
        return None
    first = head.leftmost()
    if first.upos == "PUNCT" and first.following:
        first = first.following
    is_auxiliary = first.parent is head and first.relation in ("aux", "cop")
    is_verb = is_auxiliary or (first is head and head.lemma not in lexicon.reporting)
    is_finite = first.is_finite_statement
    if head.relation == "advcl" and is_verb and is_finite and first.at < subjects[0].at:
        return Opener("condition", (lexicon.condition_word,))
    return None
