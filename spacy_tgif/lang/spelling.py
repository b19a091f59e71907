"""Grapheme clusters, and the spellings that files and models see."""

import unicodedata
from itertools import groupby

import regex

from spacy_tgif.lang.invisible import visible

# On its own, \X counts a run of flags again for each one.
_GRAPHEME = regex.compile(r"\p{Regional_Indicator}{2}(?![\p{M}\u200c\u200d])|\X")
_MARKS = regex.compile(r"\p{M}{32,}")
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201b\u02bc\u201c\u201d\u201f", "''''\"\"\"")


def graphemes(text: str) -> list[str]:
    """The characters of `text` as a reader counts them."""
    return list(text) if text.isascii() else _GRAPHEME.findall(text)


def canonical(text: str) -> str:
    """`text` as a CoNLL-U column allows it: NFC, with only single spaces inside."""
    text = " ".join(text.split())
    return text if text.isascii() else unicodedata.normalize("NFC", _MARKS.sub(_in_order, text))


def plain(text: str) -> str:
    """What the models read, so that typography does not change a parse."""
    return canonical(visible(text)).translate(_STRAIGHT_QUOTES)


def folded(text: str) -> str:
    """A lexicon key: plain and lower-case, and as long as `plain(text)`."""
    text = plain(text)
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(char.lower()[0] for char in text)


def _in_order(marks: regex.Match[str]) -> str:
    """Put a long run of marks in canonical order, which takes `normalize` quadratic time."""
    decomposed = "".join(unicodedata.normalize("NFD", mark) for mark in marks[0])
    runs = groupby(decomposed, key=lambda mark: unicodedata.combining(mark) > 0)
    return "".join(mark for _, run in runs for mark in sorted(run, key=unicodedata.combining))
