"""Words to the pieces of a pre-trained encoder's vocabulary."""

from collections.abc import Sequence
from typing import TypeVar

from tokenizers import Tokenizer

_Item = TypeVar("_Item")

_MAX_CHARACTERS = 64
_MAX_PIECES = 16
_CACHE_SIZE = 50_000

# The bits of a piece's id from here up hold its token type.
TYPE_SHIFT = 24
PIECE_MASK = (1 << TYPE_SHIFT) - 1
# The key of an encoder's config which says that its token types are the words' `CASES`.
MARKS_CASE = "token_types_mark_case"
CASES = ("lower", "capitalised", "upper", "mixed")


class WordPieces:
    """Every word gets a piece or more; a very long one keeps its first and last pieces.

    With `marks_case`, each piece has its word's case as its token type. A lower-cased
    vocabulary then splits "THE" as it does "the", and the encoder can still tell them apart.
    """

    def __init__(
        self, *, tokenizer: str, special_ids: dict[str, int], marks_case: bool = False
    ) -> None:
        self._marks_case = marks_case
        # The string would keep its UTF-8 form, several megabytes, if it were passed itself.
        self._tokenizer = Tokenizer.from_buffer(tokenizer.encode())
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self.start, self.end = special_ids["start"], special_ids["end"]
        self.padding, self.unknown = special_ids["padding"], special_ids["unknown"]
        self._space = self._tokenizer.token_to_id("\u2581")
        self._cache: dict[str, list[int]] = {}

    def __call__(self, word: str) -> list[int]:
        word = "".join(both_ends(word, _MAX_CHARACTERS)) if len(word) > _MAX_CHARACTERS else word
        pieces = self._cache.get(word)
        if pieces is None:
            if len(self._cache) >= _CACHE_SIZE:
                self._cache.clear()
            pieces = self._cache[word] = self._split(word)
        return pieces

    def _split(self, word: str) -> list[int]:
        # The space tells byte-level vocabularies that a word starts; the others ignore it.
        pieces = self._tokenizer.encode(" " + word, add_special_tokens=False).ids
        # Pre-training saw "," joined to a word; a separate space piece would only cost time.
        if len(word) == 1 and not word.isalnum():
            pieces = pieces[-1:] if pieces[:1] == [self._space] else pieces
        # A literal "<pad>" or "</s>" in the text must not act as one.
        reserved = (self.start, self.end, self.padding)
        pieces = [self.unknown if piece in reserved else piece for piece in pieces]
        if len(pieces) > _MAX_PIECES:
            pieces = both_ends(pieces, _MAX_PIECES)
        token_type = CASES.index(_case(word)) << TYPE_SHIFT if self._marks_case else 0
        return [piece | token_type for piece in pieces or [self.unknown]]


def _case(word: str) -> str:
    if word == word.lower():
        return "lower"
    if word[1:] == word[1:].lower():
        return "capitalised"
    return "upper" if word.isupper() else "mixed"


def both_ends(items: Sequence[_Item], count: int) -> list[_Item]:
    return [*items[: count // 2], *items[-count // 2 :]]
