"""Characters that leave a word the same word: soft hyphens, direction marks, stress marks."""

from collections.abc import Sequence

import regex

_INVISIBLE = regex.compile(
    # Variation selectors and tags choose an emoji or a glyph, so they stay.
    r"(?V1)[\p{Default_Ignorable_Code_Point}--[\u200c\u200d\p{VS}\U000e0020-\U000e007f]]"
    # So do the joiners in emoji, and in the scripts without case, whose spelling needs them.
    r"|(?<![\p{Lo}\p{M}\p{So}\p{Sk}])[\u200c\u200d]"
    # Stress marks on Cyrillic vowels. Bulgarian and Macedonian spell words with two of the graves.
    r"|(?i:(?<=[аеёиоуыэюяіїє])\u0301|(?<=[аёоуыэюяіїє])\u0300)"
)


def without_invisible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def visible(word: str) -> str:
    """Return a word without its invisible characters, unless it has no others."""
    return word if word.isascii() else without_invisible(word).strip() or word


def is_gap(text: str) -> bool:
    """Return whether a text is whitespace, perhaps with invisible characters in it."""
    return without_invisible(text).isspace()


def visible_offsets(text: str) -> Sequence[int]:
    """Return the offset of each character of `without_invisible(text)`, and then the end."""
    hidden = set() if text.isascii() else {found.start() for found in _INVISIBLE.finditer(text)}
    offsets = range(len(text) + 1)
    return [offset for offset in offsets if offset not in hidden] if hidden else offsets


def original_extent(text: str, offsets: Sequence[int], start: int, end: int) -> tuple[int, int]:
    """Return where in `text` a token of its visible part lies, given its `visible_offsets`.

    The token takes the invisible characters after it, and those between a space and itself.
    """
    before = offsets[start - 1] if start else -1
    is_first = before < 0 or text[before].isspace()
    return before + 1 if is_first else offsets[start], offsets[end]
