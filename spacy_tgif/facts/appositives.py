"""What appositives and titles say without a verb: "Lee, a chemist", "President Lee"."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_tgif.facts.coordination import conjunctions, conjuncts_of
from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.negation import has_not, is_negative_phrase
from spacy_tgif.facts.openers import opener_at, opener_of
from spacy_tgif.facts.parts import essentials
from spacy_tgif.facts.words import Word, position

_NOUNS = ("NOUN", "PROPN")
_OF_TITLE = ("amod", "compound")
_OF_NOUN = frozenset(
    {"amod", "compound", "det", "fixed", "flat", "goeswith", "nmod", "nummod", "punct"}
)


class Noun(NamedTuple):
    head: Word
    words: list[Word]


class Apposition(NamedTuple):
    """The subject is the name, where only one of the two nouns is one."""

    subject: Noun
    description: Noun
    score: float | None
    is_asserted: bool


def appositions(words: list[Word], lexicon: Lexicon) -> Iterator[Apposition]:
    for word in words:
        head = word.parent
        if head is None or word.upos not in _NOUNS:
            continue
        if word.relation == "appos" and _describes(word, head, lexicon):
            yield from _appositives(word, head, lexicon)
        elif word.row.deprel == "nmod:desc" and _is_title(word, head, lexicon):
            name = [
                w for w in head.children if w.relation in ("flat", "compound") and w.at > word.at
            ]
            named = Noun(head, essentials(head, name, lexicon))
            for title in conjuncts_of(word):
                yield Apposition(named, _title(title, head, lexicon), _score(word), True)


def _appositives(first: Word, head: Word, lexicon: Lexicon) -> Iterator[Apposition]:
    group = [word for word in conjuncts_of(first) if word.upos in _NOUNS]
    if "or" in conjunctions(group, lexicon).values():
        return
    # "Two towns, Oslo and Bergen" lists the towns, and says of neither that it is both.
    if len(group) > 1 and "Number=Plur" in head.feats:
        return
    noun = _noun(head, lexicon, before=first)
    for word in group:
        if not has_not(word, lexicon):
            is_name = word.upos == "PROPN" and head.upos == "NOUN"
            own = _noun(word, lexicon)
            doubts = _doubts(word, lexicon) or _doubts(first, lexicon)
            subject, description = (own, noun) if is_name else (noun, own)
            adverbs = [each for each in doubts if each.relation == "advmod"]
            description = description._replace(words=[*adverbs, *description.words])
            yield Apposition(subject, description, _score(first), not doubts)


def _doubts(noun: Word, lexicon: Lexicon) -> list[Word]:
    """Return what keeps an appositive from simply holding: "allegedly", "once", "police say"."""
    found = [
        word
        for word in noun.children
        if (word.relation == "advmod" and word.form not in lexicon.lasting)
        or word.relation in ("advcl", "parataxis")
        or ((opener := opener_of(word, lexicon)) and opener.kind in ("condition", "source"))
    ]
    # The parser may hang a hedge or a source from the main verb, though it is inside the commas.
    own = sorted((word for word in noun.subtree() if word.upos != "PUNCT"), key=position)
    before, after = own[0].previous, own[-1].following
    if after and (opener := opener_at(after, lexicon)) and opener.kind == "source":
        found.append(after)
    return [before, *found] if before and before.form in lexicon.hedges else found


def _describes(word: Word, head: Word, lexicon: Lexicon) -> bool:
    if head.upos not in _NOUNS or "case" in word.down or is_negative_phrase(head, lexicon):
        return False
    if len(head.form.rstrip(".")) == 1 and head.row.form.islower():  # Russian "town" in short.
        return False
    # "Fine quality, quick delivery" is a list, and what follows "e.g." is an example.
    is_list = head.parent is None and "nsubj" not in head.down and word.upos == head.upos == "NOUN"
    if is_list or _follows_connective(word, lexicon):
        return False
    numbers = {"Number=Sing", "Number=Plur"}
    if numbers <= word.feats | head.feats or head.leftmost().is_relative:
        return False
    # "Oslo, Norway" is an address, and "Lee, President of Acme" is not.
    is_address = word.upos == head.upos == "PROPN" and not word.links("det", "nmod")
    return not is_address or word.leftmost().form == "("


def _follows_connective(noun: Word, lexicon: Lexicon) -> bool:
    word, start = noun.previous, noun.leftmost().at
    while word and word.form not in (",", "("):
        if word.form.rstrip(".") in lexicon.connectives:
            return True
        word = word.previous if word.at >= start - 1 else None
    return False


def _is_title(word: Word, head: Word, lexicon: Lexicon) -> bool:
    is_honorific = word.form.rstrip(".") in lexicon.honorifics
    return head.upos == "PROPN" and word.at < head.at and not is_honorific


def _title(title: Word, name: Word, lexicon: Lexicon) -> Noun:
    """The "former" of "former President Lee" may hang from the name, and must not be lost."""
    words = _noun(title, lexicon).words
    for word in reversed(name.children):
        before = word.subtree()
        if word.relation in _OF_TITLE and max(map(position, before)) == words[0].at - 1:
            words = [*sorted(before, key=position), *words]
    return Noun(title, words)


def _noun(head: Word, lexicon: Lexicon, before: Word | None = None) -> Noun:
    tops = [
        word
        for word in head.children
        if (word.relation in _OF_NOUN or word.relation == "acl")
        and (before is None or word.at < before.at)
    ]
    return Noun(head, essentials(head, tops, lexicon))


def _score(word: Word) -> float | None:
    return next((link.score for link in word.up.get(word.relation, ())), None)
