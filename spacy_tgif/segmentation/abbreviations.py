"""Abbreviations that end in a full stop, which a treebank is too small to show."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from spacy_tgif.lang.folders import (
    ANY_LANGUAGE,
    ENGLISH,
    SHARED,
    WORDS,
    language_words,
    languages_with,
)
from spacy_tgif.lang.words import Sentences

_INITIALS = re.compile(r"(?:\w\.)+")


@dataclass(frozen=True)
class StopCues:
    """A language's words that show whether a stop ends a sentence."""

    abbreviations: Mapping[str, str]  # The kind of each, in lower case and with its stop.
    words: Sentences


@cache
def stop_cues(lang: str) -> StopCues:
    """A pipeline for any language has the abbreviations of all, and the English words."""
    is_any = lang in ANY_LANGUAGE
    own = ENGLISH if is_any else lang
    kinds: dict[str, str] = {}
    for each in (*(languages_with(WORDS) if is_any else [SHARED]), own):
        kinds |= language_words(each).abbreviation_kinds()
    return StopCues(kinds, language_words(own).sentences)


def suits(abbreviations: Mapping[str, str], tokens: Iterable[str]) -> bool:
    """Return whether a treebank with these tokens leaves the listed ones their stops."""
    margin = 0
    for before, token in pairwise(map(str.lower, tokens)):
        margin += token in abbreviations
        margin -= token == "." and abbreviations.get(f"{before}.") in ("title", "leading")
    return margin >= 0


def keeps_full_stop(cues: StopCues, form: str, following: str) -> bool | None:
    """Return whether the stop that ends `form` is its own, or None if what follows does not say."""
    kind = cues.abbreviations.get(form.lower())
    word = following.lstrip("\"'\u201c\u201d\u2018\u2019()[] ").partition(" ")[0]
    if _INITIALS.fullmatch(form) and form.isupper() and word.istitle():
        if word.rstrip(",") not in cues.words.openers:
            return True
        return False if is_initial(form) else None  # "We chose plan B. It failed."
    is_unlisted_word = not kind and len(form) > 3 and form[:-1].isalpha()
    opens = word.rstrip(",") in cues.words.openers or (form.islower() and word[:1].isupper())
    if is_unlisted_word and (form.isupper() or not word or opens):
        return False  # "Buy the DVD. Ann has it."
    if kind == "numbering":
        # Numbers such as "S2" and "(3)" count too.
        if any(map(str.isdigit, word[:2])):
            return True
        is_word = form.islower() and len(form) > 3 and not word[:1].islower()
        return False if is_word else None
    if kind and word and (leads_on(cues, form, word) or not word[0].isupper()):
        return True
    if kind and form.istitle() and cues.abbreviations.get(word.lower()) == "other":
        return True  # "Acad. Sci."
    return None


def is_initial(form: str) -> bool:
    return len(form) == 2 and form.isupper()


def leads_on(cues: StopCues, form: str, following: str) -> bool:
    """Return whether `form` is an abbreviation that ends no sentence before this word."""
    kind = cues.abbreviations.get(form.lower())
    # Neither "MS. Then" nor "Elm Dr. It" has a title.
    is_cased = form.istitle() or (form.isupper() and following.isupper())
    return kind == "leading" or (
        kind == "title" and is_cased and following not in cues.words.openers
    )
