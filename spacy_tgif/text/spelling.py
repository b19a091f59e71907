"""Grapheme clusters, and the spellings that files and models see."""

import unicodedata

import regex

from spacy_tgif.text.invisible import visible

_GRAPHEME = regex.compile(r"\X")
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201b\u02bc\u201c\u201d\u201f", "''''\"\"\"")


def graphemes(text: str) -> list[str]:
    """The characters of `text` as a reader counts them."""
    return list(text) if text.isascii() else _GRAPHEME.findall(text)


def canonical(text: str) -> str:
    """`text` as a CoNLL-U column allows it: NFC, with only single spaces inside."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def plain(text: str) -> str:
    """What the models read, so that typography does not change a parse."""
    return canonical(visible(text)).translate(_STRAIGHT_QUOTES)


def folded(text: str) -> str:
    """A lexicon key: plain and lower-case, and as long as `plain(text)`."""
    text = plain(text)
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(char.lower()[0] for char in text)
