"""The core of Semgrex: `{lemma:buy}=verb >/nsubj.*/ {}=who >obj {}=what`."""

import re
from typing import NoReturn

from spacy_tgif.errors import InputError
from spacy_tgif.matching.operators import OPERATORS, follows_edges
from spacy_tgif.matching.patterns import PatternNode, StringTest, TokenTest, warn_of_foreign_labels

_ATTRIBUTES = {
    "word": ("text",),
    "text": ("text",),
    "lower": ("lower_",),
    "lemma": ("lemma_",),
    "upos": ("pos_",),
    "tag": ("tag_",),
    "pos": ("pos_", "tag_"),  # Semgrex means the tag by it, and spaCy the universal one.
    "ner": ("ent_type_",),
}
# Semgrex spells three of the operators differently.
_OPERATORS = {name: name for name in OPERATORS if name[0] != ";" and name != ".*"} | {
    "..": ".*",
    "-": ";",
    "--": ";*",
}
_OPERATOR = "|".join(map(re.escape, sorted(_OPERATORS, key=len, reverse=True)))
_REGEX = r"/(?:\\.|[^/\\])*/"
_UNSUPPORTED = {
    r"[\[|]": "alternatives are not supported; add a pattern for each, or use /one|other/",
    r"\d+,\d+": "depth limits are not supported",
    r"==|:|@": "this operator is not supported",
    r"[=~]\w": "references to nodes and names for edges are not supported",
}
_MAX_NODES = 100


def compile_semgrex(pattern: str) -> PatternNode:
    parser = _Parser(pattern)
    node = parser.node_with_relations()
    parser.expect(r"\Z", "a relation such as >obj, or the end")
    return node


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._names: list[str | None] = []
        self._depth = 0

    def node_with_relations(self) -> PatternNode:
        """In `A >x B >y C`, both relations are A's."""
        node = self._node()
        while True:
            joined = self._take("&")
            modifier = self._take("[!?]")
            if not (joined or modifier or self._sees(_OPERATOR)):
                return node
            node.branches.append(self._relation(modifier))

    def expect(self, pattern: str, description: str) -> str:
        found = self._take(pattern)
        if found is None:
            causes = (cause for start, cause in _UNSUPPORTED.items() if self._sees(start))
            self._fail(next(causes, f"expected {description}"))
        return found

    def _relation(self, modifier: str | None) -> PatternNode:
        operator = _OPERATORS[self.expect(_OPERATOR, "a relation such as >obj")]
        labels = []
        if follows_edges(operator) and (label := self._take(rf"{_REGEX}|[^\W\d][^\s{{(!=~\[]*")):
            labels = [self._string_test(label)]
            warn_of_foreign_labels(labels)
        node = self._node()
        node.operator, node.labels = operator, labels
        if modifier:
            node.presence = "absent" if modifier == "!" else "optional"
        return node

    def _node(self) -> PatternNode:
        self._depth += 1
        if self._depth > _MAX_NODES:
            self._fail(f"a pattern may have {_MAX_NODES} nodes and brackets at most")
        if self._take(r"\("):
            node = self.node_with_relations()
            self.expect(r"\)", "a relation, or )")
            return node
        node = PatternNode(len(self._names), inverted=self._take("!") is not None)
        self.expect(r"\{", "a node such as {lemma:buy} or {}")
        while not self._take(r"\}"):
            self._attribute(node)
            self.expect(r";|(?=\})", "; or }")
        if self._take("=(?!=)"):
            node.name = self.expect(r"\w+", "a name")
            if node.name in self._names:
                self._fail(
                    f"the name {node.name!r} is taken; references are not supported", node.name
                )
        self._names.append(node.name)
        return node

    def _attribute(self, node: PatternNode) -> None:
        if self._take(r"\$"):
            node.is_root = True
            return
        name = self.expect(r"\w+", "an attribute such as lemma:buy, or }")
        if name not in _ATTRIBUTES:
            self._fail(f"the attribute {name!r} is not one of {', '.join(_ATTRIBUTES)}", name)
        inverted = self.expect("!?:", ": after the attribute") == "!:"
        value = self.expect(
            rf"{_REGEX}|[^\s;{{}}/][^\s;{{}}]*", "a value, or /a regular expression/"
        )
        node.tests.append(TokenTest(_ATTRIBUTES[name], self._string_test(value), inverted))

    def _string_test(self, value: str) -> StringTest:
        """Regular expressions match whole strings, as in Semgrex."""
        if not value.startswith("/"):
            return StringTest(frozenset([value]))
        flags, body = ("(?i)", value[5:-1]) if value.startswith("/(?i)") else ("", value[1:-1])
        try:
            re.compile(body)
            return StringTest(regex=re.compile(rf"{flags}\A(?:{body})\Z"))
        except re.error as error:
            self._fail(f"bad regular expression: {error.msg}", value)

    def _sees(self, pattern: str) -> re.Match[str] | None:
        while self._text[self._at : self._at + 1].isspace():
            self._at += 1
        return re.compile(pattern).match(self._text, self._at)

    def _take(self, pattern: str) -> str | None:
        match = self._sees(pattern)
        self._at = match.end() if match else self._at
        return match.group() if match else None

    def _fail(self, cause: str, just_taken: str = "") -> NoReturn:
        position = self._at - len(just_taken)
        rest = self._text[position:][:20]
        where = f"at {rest!r}" if rest else "at its end"
        raise InputError(f"position {position + 1} of the pattern, {where}: {cause}")
