"""The ids that a `Rewriter` reads and writes."""

from collections.abc import Sequence
from typing import NamedTuple

UNKNOWN, END = 0, 1


class Source(NamedTuple):
    text: str
    tags: tuple[str, ...] = ()


class Symbols:
    """`UNKNOWN` and `END` come first, then the characters, which can be written, then the tags."""

    def __init__(self, characters: Sequence[str], tags: Sequence[str]) -> None:
        self.characters = {each: number for number, each in enumerate(characters, END + 1)}
        self.alphabet = {number: each for each, number in self.characters.items()}
        self.writable = END + 1 + len(characters)
        self.boundary = self.writable  # Between a word and its tags.
        self.tags = {tag: number for number, tag in enumerate(tags, self.boundary + 1)}

    def __len__(self) -> int:
        return self.boundary + 1 + len(self.tags)


class SourceIds:
    """A source's unknown characters get further ids, which hold for it alone."""

    def __init__(self, symbols: Symbols, source: Source) -> None:
        self._symbols = symbols
        lowered = "".join(character.lower()[0] for character in source.text)
        unknown = sorted({*source.text, *lowered} - symbols.characters.keys())
        self._own = {each: number for number, each in enumerate(unknown, len(symbols))}
        tags = [symbols.boundary, *(symbols.tags[t] for t in source.tags if t in symbols.tags)]
        self.inputs = [*self._ids(source.text), *tags]
        self.lowered = [*self._ids(lowered), *tags]

    def write(self, text: str) -> list[int]:
        return [*self._ids(text), END]

    def read(self, ids: list[int]) -> str | None:
        """None if the output has no end, or nothing before it."""
        if END not in ids:
            return None
        own, alphabet = {number: each for each, number in self._own.items()}, self._symbols.alphabet
        text = "".join(own.get(each) or alphabet[each] for each in ids[: ids.index(END)])
        return " ".join(text.split()) or None

    def _ids(self, text: str) -> list[int]:
        return [self._symbols.characters.get(each) or self._own.get(each, UNKNOWN) for each in text]
