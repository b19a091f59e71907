"""Abbreviations that end in a full stop, which a treebank is too small to show.

A pipeline's tokenizer stores a copy: changing these affects only the tokens of new pipelines.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from spacy_tgif.text.abbreviation_lists import LEADING, LISTS, NUMBERING, OTHER, TITLE

_INITIALS = re.compile(r"(?:\w\.)+")

# With a capital, these start a sentence of their own: they are no part of a name.
OPENERS = frozenset(
    """
    A After An And As At But For He Her His How However I If In It Its My No Nobody Now On Our She
    So That The Their Then There These They This Those We What When While Why You Your
    """.split()  # noqa: SIM905
)


def abbreviations_of(language: str | None) -> dict[str, str]:
    """The kind of each of the language's abbreviations, in lower case and with its full stop."""
    kinds = LISTS.get(language or "", {})
    return {f"{stem}.": kind for kind, stems in kinds.items() for stem in stems.split()}


def suits(abbreviations: Mapping[str, str], tokens: Iterable[str]) -> bool:
    """Return whether a treebank with these tokens leaves the listed ones their stops."""
    margin = 0
    for before, token in pairwise(map(str.lower, tokens)):
        margin += token in abbreviations
        margin -= token == "." and abbreviations.get(f"{before}.") in (TITLE, LEADING)
    return margin >= 0


def keeps_full_stop(abbreviations: Mapping[str, str], form: str, following: str) -> bool | None:
    """Return whether the stop that ends `form` is its own, or None if what follows does not say."""
    kind = abbreviations.get(form.lower())
    word = following.lstrip("\"'\u201c\u201d\u2018\u2019()[] ").partition(" ")[0]
    if _INITIALS.fullmatch(form) and form.isupper() and word.istitle():
        if word.rstrip(",") not in OPENERS:
            return True
        return False if is_initial(form) else None  # "We chose plan B. It failed."
    is_unlisted_word = not kind and len(form) > 3 and form[:-1].isalpha()
    opens = word.rstrip(",") in OPENERS or (form.islower() and word[:1].isupper())
    if is_unlisted_word and (form.isupper() or not word or opens):
        return False  # "Buy the DVD. Ann has it."
    if kind == NUMBERING:
        # Numbers such as "S2" and "(3)" count too.
        if any(map(str.isdigit, word[:2])):
            return True
        is_word = form.islower() and len(form) > 3 and not word[:1].islower()
        return False if is_word else None
    if kind and word and (leads_on(abbreviations, form, word) or not word[0].isupper()):
        return True
    if kind and form.istitle() and abbreviations.get(word.lower()) == OTHER:
        return True  # "Acad. Sci."
    return None


def is_initial(form: str) -> bool:
    return len(form) == 2 and form.isupper()


def leads_on(abbreviations: Mapping[str, str], form: str, following: str) -> bool:
    """Return whether `form` is an abbreviation that ends no sentence before this word."""
    kind = abbreviations.get(form.lower())
    # Neither "MS. Then" nor "Elm Dr. It" has a title.
    is_cased = form.istitle() or (form.isupper() and following.isupper())
    return kind == LEADING or (kind == TITLE and is_cased and following not in OPENERS)
