"""The words that make up an argument, in full and in short."""

from collections.abc import Collection
from operator import attrgetter

from spacy_tgif.facts.clauses import Clause
from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.negation import has_not, is_negator
from spacy_tgif.facts.slots import CLAUSAL, Slot
from spacy_tgif.facts.words import Word, position

NEVER_PART = frozenset({"case", "cc", "conj", "mark", "orphan", "parataxis"})
# What a noun or adjective governs only because it is also the predicate of a clause.
_CLAUSE_PARTS = frozenset(
    {"advcl", "aux", "cop", "csubj", "discourse", "dislocated", "expl", "nsubj", "vocative"}
)
_NOT_OF_ADJECTIVE = NEVER_PART | _CLAUSE_PARTS
_NOT_OF_NOUN = _NOT_OF_ADJECTIVE | {"obl"}
_SHARED = ("amod", "nmod", "compound", "nummod", "det", "acl")
_OF_NAME = frozenset({"amod", "compound", "det", "fixed", "flat", "goeswith", "nummod"})
_PAIRS = {"(": ")", "[": "]", '"': '"', "\u201c": "\u201d", "\u2018": "\u2019", "``": "''"}
_upos = attrgetter("upos")
_OPENING = {closer: opener for opener, closer in _PAIRS.items()}


def branches(slot: Slot, clause: Clause) -> list[Word]:
    """Return the heads of the modifiers that belong to an argument, shared ones included."""
    head, predicate = slot.word, clause.predicate
    if not head.children and not head.down:
        return []
    left_out = NEVER_PART
    is_clause = slot.relation in CLAUSAL
    if is_clause and head.links("cop", "nsubj"):
        left_out = NEVER_PART - {"case"}  # "that she is in Oslo"
    elif not is_clause and (head is predicate or "cop" in head.down or "nsubj" in head.down):
        left_out = _NOT_OF_ADJECTIVE if head.upos == "ADJ" else _NOT_OF_NOUN
    found = [child for child in head.children if child.relation not in left_out]
    if head.relation == "conj":
        found += _shared_modifiers(head)
    # What stands before its preposition or its copula modifies more than the phrase.
    before = (*slot.prepositions, *(clause.verbs.auxiliaries if head is predicate else ()))
    start = 0 if slot.is_borrowed else max((w.at for w in before if w.at < head.at), default=0)
    elsewhere = [adjunct.word for adjunct in clause.adjuncts if adjunct.opener]
    return [
        word
        for word in found
        if (word.at > start or word.relation not in ("advmod", "obl", "punct"))
        and word is not predicate
        and word not in clause.above
        and word not in elsewhere
        and word not in slot.prepositions
        and not (word.relation == "appos" and has_not(word, clause.lexicon))
    ]


def phrase(slot: Slot, clause: Clause) -> list[Word]:
    """Return an argument's words in the text's order. They may have gaps."""
    head = slot.word
    words = [head]
    for branch in branches(slot, clause):
        # "not" before a predicate is reported as negation instead.
        if branch.relation != "advmod" or not (
            _is_leading_not(branch, slot, clause.lexicon) or _joins(branch, slot, clause.lexicon)
        ):
            words += branch.subtree()
    return trimmed(sorted(words, key=position), head)


def cited_phrase(head: Word, cue: list[Word]) -> list[Word]:
    """Return the words of a claim's source, with its conjuncts, and without the citing words."""
    words, left_out = [head], (NEVER_PART - {"conj"}) | _CLAUSE_PARTS
    for word in head.children:
        is_clause = word.relation == "acl" and (word.is_set_off or cue[0] in word.subtree())
        is_clause |= word.relation != "acl" and "nsubj" in word.down
        if word.relation not in left_out and not is_clause:
            words += (each for each in word.subtree() if each not in cue)
    return trimmed(sorted(words, key=position), head)


def run_around(head: Word, words: list[Word]) -> list[Word]:
    """Return the unbroken run of these words that holds the head."""
    if words[-1].at - words[0].at == len(words) - 1:
        return words
    first = last = words.index(head)
    while first > 0 and words[first - 1].at == words[first].at - 1:
        first -= 1
    while last + 1 < len(words) and words[last + 1].at == words[last].at + 1:
        last += 1
    return trimmed(words[first : last + 1], head)


def trimmed(words: list[Word], head: Word | None = None) -> list[Word]:
    """Drop punctuation at the ends and beside gaps, unless it closes or opens something."""
    if "PUNCT" not in map(_upos, words):
        return words
    kept: list[Word] = []
    start = 0
    for stop in range(1, len(words) + 1):
        if stop == len(words) or words[stop].at != words[stop - 1].at + 1:
            kept += _trimmed_run(words[start:stop], head)
            start = stop
    return kept


def name_of(head: Word, words: list[Word]) -> Word:
    """Return the head of the name in "the founder, Ada Lee", or else the word itself."""
    if head.upos == "NOUN" and "appos" in head.down:
        names = [
            word for word in head.dependents("appos") if word.upos == "PROPN" and word in words
        ]
        if len(names) == 1 and "conj" not in names[0].down and "case" not in names[0].down:
            return names[0]
    return head


def short_phrase(head: Word, within: Collection[Word], lexicon: Lexicon) -> list[Word]:
    """Return the run that names a thing, without its article, titles and descriptions."""
    if not head.children:
        return [head]
    words, nouns = [], [head]
    for noun in nouns:
        words.append(noun)
        for child in noun.children:
            if child not in within or (noun is head and _is_preamble(child, head)):
                continue
            if child.relation == "nmod" and _completes(child, lexicon):
                nouns.append(child)
            elif _is_of_name(child, noun, is_inner=noun is not head):
                words += child.subtree()
    return run_around(head, trimmed(sorted(words, key=position), head))


def _shared_modifiers(conjunct: Word) -> list[Word]:
    """A modifier of the first conjunct that follows a later one is shared even in the tree."""
    found = [word for word in conjunct.dependents(*_SHARED) if word.parent not in (conjunct, None)]
    for word in conjunct.parent.dependents("nmod", "acl") if conjunct.parent else ():
        if word.at > conjunct.at and word.parent is conjunct.parent and word not in found:
            found.append(word)
    return found


def _is_leading_not(word: Word, slot: Slot, lexicon: Lexicon) -> bool:
    is_attribute = slot.relation == "attribute" or slot.relation in CLAUSAL or slot.is_borrowed
    return is_attribute and word.at < slot.word.at and is_negator(word, lexicon)


def _joins(adverb: Word, slot: Slot, lexicon: Lexicon) -> bool:
    """The adverbs of "not only figs but also nuts" belong to neither conjunct."""
    before, after = adverb.previous, adverb.following
    if not (slot.conjunction and before and after and adverb.at < slot.word.at):
        return False
    if adverb.form in lexicon.limiters:
        return before.lemma in lexicon.negators
    if adverb.lemma in lexicon.negators:
        return after.form in lexicon.limiters
    is_plain = not adverb.children and adverb.form not in lexicon.hedges
    return is_plain and before.lemma in lexicon.contrasts and slot.word.upos != "ADJ"


def _is_preamble(word: Word, head: Word) -> bool:
    is_article = "PronType=Art" in word.feats and word.relation == "det"
    if word.row.form.istitle() and word.previous and word.previous.upos != "PUNCT":
        is_article = False  # "in The Hague"
    return is_article or (word.row.deprel == "nmod:desc" and word.at < head.at)


def _completes(word: Word, lexicon: Lexicon) -> bool:
    """A genitive is part of the name: "Bank of England", "Ada's dog"."""
    if word.is_set_off and word.row.deprel != "nmod:desc":
        return False
    before = [each for each in word.dependents("case") if each.at < word.at]
    return all(each.lemma in lexicon.genitives for each in before)


def _is_of_name(word: Word, noun: Word, *, is_inner: bool) -> bool:
    if word.relation in _OF_NAME:
        return word.at < noun.at or not word.is_set_off
    if word.relation == "punct":
        return True
    return is_inner and word.relation in ("case", "cc", "conj")


def _trimmed_run(run: list[Word], head: Word | None) -> list[Word]:
    start, stop = 0, len(run)

    def is_loose(word: Word, partner: str | None) -> bool:
        if word is head or word.upos != "PUNCT" or word.form == "%":
            return False
        if word.form == "." and word.previous and "Abbr=Yes" in word.previous.feats:
            return word.previous not in run or word.previous.form.endswith(".")
        return not (partner and any(each.form == partner for each in run[start + 1 : stop - 1]))

    while start < stop:
        last, first = run[stop - 1], run[start]
        if is_loose(last, _OPENING.get(last.form)):
            stop -= 1
        elif is_loose(first, _PAIRS.get(first.form)):
            start += 1
        else:
            break
    return run[start:stop]
