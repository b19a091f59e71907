"""Patterns in the one form that the search runs, whichever way they were written."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from spacy.tokens import Token

# spaCy's English pipelines use these labels, and UD does not.
_UD_EQUIVALENTS = {
    "acomp": "cop",
    "agent": "obl:agent",
    "attr": "cop",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl or acl, with mark",
    "pobj": "obl or nmod, with case",
    "poss": "nmod:poss",
    "prep": "case, on an obl or nmod",
    "prt": "compound:prt",
    "relcl": "acl:relcl",
}


@dataclass(frozen=True)
class StringTest:
    """A string passes if it is in `among` or `regex` is found in it, unless `inverted`."""

    among: frozenset[str] = frozenset()
    regex: re.Pattern[str] | None = None
    inverted: bool = False

    def passes(self, text: str) -> bool:
        found = self.regex.search(text) is not None if self.regex else text in self.among
        return found != self.inverted


@dataclass(frozen=True)
class TokenTest:
    """A Token passes Semgrex's `attribute:value` if any of its `attributes` does."""

    attributes: tuple[str, ...]
    value: StringTest
    inverted: bool = False

    def passes(self, token: Token) -> bool:
        return any(self.value.passes(getattr(token, a)) for a in self.attributes) != self.inverted


@dataclass
class PatternNode:
    """A node to find, and how it relates to the node that has it among its `branches`.

    `position` is its place in the pattern as written. `matcher_key` finds its candidates in
    spaCy's Matcher.
    """

    position: int
    name: str | None = None
    matcher_key: str | None = None
    tests: list[TokenTest] = field(default_factory=list)
    inverted: bool = False
    is_root: bool = False
    operator: str = ""
    labels: list[StringTest] = field(default_factory=list)
    presence: Literal["required", "optional", "absent"] = "required"
    branches: list["PatternNode"] = field(default_factory=list)

    def reported(self) -> list["PatternNode"]:
        """Return the nodes that a match names, in order: all but those that must be absent."""
        return sorted(self._walk(), key=lambda node: node.position)

    def _walk(self) -> Iterator["PatternNode"]:
        if self.presence != "absent":
            yield self
            for branch in self.branches:
                yield from branch._walk()


def warn_of_foreign_labels(tests: Iterable[StringTest]) -> None:
    for test in tests:
        words = re.findall("[a-z]+", test.regex.pattern) if test.regex else test.among
        for label in sorted(_UD_EQUIVALENTS.keys() & set(words)):
            equivalent = _UD_EQUIVALENTS[label]
            # "relcl" in a regular expression may well be meant as the subtype.
            if test.regex is None or not equivalent.endswith(":" + label):
                warnings.warn(
                    f"{label!r} is a label of spaCy's English pipelines; UD uses {equivalent}",
                    stacklevel=2,
                )
