"""A Semgrex pattern's text, read from left to right."""

import re
from typing import NoReturn

from spacy_tgif.errors import InputError


class Scanner:
    """Each method takes a regular expression, and skips any spaces before it."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return re.compile(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> str | None:
        match = self.sees(pattern)
        self.at = match.end() if match else self.at
        return match.group() if match else None

    def expect(self, pattern: str, description: str) -> str:
        found = self.take(pattern)
        if found is None:
            self.fail(f"expected {description}")
        return found

    def fail(self, cause: str, just_taken: str = "") -> NoReturn:
        position = self.at - len(just_taken)
        rest = self.text[position:][:20]
        where = f"at {rest!r}" if rest else "at its end"
        raise InputError(f"position {position + 1} of the pattern, {where}: {cause}")
