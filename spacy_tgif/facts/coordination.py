"""Which words are conjuncts of which, and whether "and" or "or" joins them."""

from itertools import pairwise
from typing import Literal

from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.words import Word

Conjunction = Literal["and", "or"]


def conjuncts_of(first: Word) -> list[Word]:
    """Return a word and the conjuncts that follow it, whether they hang from it or in a chain."""
    words = [first]
    for word in words:
        if word.children:
            words += [child for child in word.children if child.relation == "conj"]
    return words


def conjunctions(words: list[Word], lexicon: Lexicon) -> dict[Word, Conjunction]:
    """Return what joins each conjunct to the others. In "A, B or C", "or" joins all three."""
    joined: dict[Word, Conjunction] = {}
    later: Conjunction = "and"
    for word in reversed(words[1:]):
        if links := word.dependents("cc"):
            forms = [each.form for link in links for each in link.subtree()]
            later = "and" if lexicon.alternatives.isdisjoint(forms) else "or"
        joined[word] = later
    if joined:
        joined[words[0]] = later
    # In "A and B or C", B is an alternative too.
    for before, word in pairwise(words):
        if joined[word] == "or":
            joined[before] = "or"
    return joined


def contrasts(word: Word, lexicon: Lexicon) -> bool:
    """Whether "but" joins a conjunct."""
    return any(each.lemma in lexicon.contrasts for each in word.dependents("cc"))
