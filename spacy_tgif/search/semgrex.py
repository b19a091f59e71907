"""Semgrex, such as `{lemma:buy}=verb >/nsubj.*/ {}=who >obj {}=what`."""

import re
from typing import NamedTuple

from spacy_tgif.search.descriptions import REGEX, DescriptionReader
from spacy_tgif.search.mistakes import warn_of_wrong_labels
from spacy_tgif.search.operators import OPERATORS, follows_edges
from spacy_tgif.search.patterns import (
    MAX_NODES,
    ONE_EDGE,
    Capture,
    Group,
    Part,
    Pattern,
    PatternNode,
    Relation,
)
from spacy_tgif.search.scanner import Scanner
from spacy_tgif.ud.kinds import EDGE_KINDS

_OPERATORS = {
    **{name: meaning for name, meaning in OPERATORS.items() if follows_edges(name)},
    **{"$" + side: ("siblings", side) for side in ("+", "-", "++", "--")},
    ".": ("any", "+"),
    "..": ("any", "++"),
    "-": ("any", "-"),
    "--": ("any", "--"),
    "<>": ("<>", ""),
    "==": ("==", ""),
}
_OPERATOR = "|".join(map(re.escape, sorted(_OPERATORS, key=len, reverse=True)))
_GRAPHS = ("basic", "enhanced", *EDGE_KINDS)
_DEPTHS = r"\d{1,3}(\s*,\s*\d{1,3})?"
_RELATION_START = rf"[&!?\[@\d]|{_OPERATOR}"
_LABEL = rf"{REGEX}|[^\W\d][^\s{{(!=~\[#@]*"


class _Scope(NamedTuple):
    """What a part of a pattern inherits from the parts around it."""

    graph: str | None = None
    ignore_case: bool = False


def compile_semgrex(pattern: str) -> Pattern:
    return _Parser(pattern).pattern()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = Scanner(text)
        self._descriptions = DescriptionReader(self._text, lambda n: self._declare(n, "variable"))
        self._kinds: dict[str, str] = {}  # Each name's, in the order of writing.
        self._edges: list[Relation] = []  # Those with names.
        self._negated: set[str] = set()
        self._positions = self._size = 0

    def pattern(self) -> Pattern:
        first = self._node_with_relations(_Scope())
        while self._text.take(":(?!:)"):
            first.parts.append(Relation("anywhere", parts=[self._node_with_relations(_Scope())]))
        unique_by = self._unique_by() if self._text.take("::") else None
        self._text.expect(r"\Z", "a relation such as >obj, or the end")
        nodes, edges, variables = (
            [name for name, own in self._kinds.items() if own == kind]
            for kind in ("node", "edge", "variable")
        )
        unnamed = frozenset(name for name in nodes if name[0] == "#")
        return Pattern(first, nodes, unnamed, edges, variables, unique_by)

    def _unique_by(self) -> list[str]:
        self._text.expect(r"uniq\b", "uniq; to sort the matches, sort their rows")
        names = []
        while name := self._text.take(r"\w+"):
            if name not in self._kinds:
                self._text.fail(f"nothing in the pattern is named {name!r}", name)
            names.append(name)
        return names

    def _node_with_relations(self, scope: _Scope) -> PatternNode:
        """In `A >x B >y C`, both relations are A's."""
        node = self._node(scope)
        if self._text.sees(_RELATION_START):
            node.parts += self._alternatives(scope)
        return node

    def _alternatives(self, scope: _Scope) -> list[Part]:
        choices = [self._conditions(scope)]
        while self._text.take(r"\|"):
            choices.append(self._conditions(scope))
        if len(choices) == 1:
            return choices[0]
        return [Group("any", [Group("all", parts) for parts in choices])]

    def _conditions(self, scope: _Scope) -> list[Part]:
        parts: list[Part] = []
        while not parts or self._text.sees(_RELATION_START):
            self._text.take("&")
            modifier, earlier = self._text.take("[!?]"), set(self._kinds)
            if self._text.take(r"\["):
                self._grow()
                inner = self._alternatives(scope)
                self._text.expect(r"\]", "a relation, | or ]")
            else:
                inner = [self._relation(scope)]
            if modifier == "!":
                self._negated |= self._kinds.keys() - earlier
                self._kinds = {name: kind for name, kind in self._kinds.items() if name in earlier}
            parts += [Group("not" if modifier == "!" else "optional", inner)] if modifier else inner
        return parts

    def _relation(self, scope: _Scope) -> Relation:
        if self._text.sees("@"):
            self._text.fail("@ aligns two graphs, and only one is searched at a time")
        depths = self._text.take(_DEPTHS)
        if depths and not self._text.sees("<<|>>"):
            self._text.fail("only << and >> take depths", depths)
        relation = Relation(*_OPERATORS[self._text.expect(_OPERATOR, "a relation such as >obj")])
        if depths:
            least, most = (int(depths.split(",")[end]) for end in (0, -1))
            if least > most:
                self._text.fail(f"no depth is from {least} to {most}; put the smaller one first")
            relation.depths = (least, most)
        if follows_edges(relation.way):
            self._label(relation)
        relation.graph = scope.graph
        if self._text.take("@"):
            relation.graph = self._text.expect("|".join(_GRAPHS), f"one of {', '.join(_GRAPHS)}")
            if relation.graph not in EDGE_KINDS:  # A kind holds for this relation alone.
                scope = scope._replace(graph=relation.graph)
        if follows_edges(relation.way):
            self._edge_names(relation)
        relation.parts = [self._node(scope)]
        return relation

    def _label(self, relation: Relation) -> None:
        if not self._text.take("%") and (label := self._text.take(_LABEL)):
            relation.labels, relation.written = [self._descriptions.string_test(label)], label
            warn_of_wrong_labels(relation.labels)
        relation.captures = self._descriptions.captures(next(iter(relation.labels), None))

    def _edge_names(self, relation: Relation) -> None:
        if self._text.take("~"):
            relation.captures += (self._named_label(),)
        if self._text.take("=(?!=)"):
            if relation.way not in ONE_EDGE:
                self._text.fail("a path is not one edge; name its last label with ~ instead", "=")
            relation.edge_name = self._name("edge")
            self._edges.append(relation)

    def _named_label(self) -> Capture:
        """An edge's name also stands for its label, through a variable that is not reported."""
        name = self._text.expect(r"\w+", "a name")
        if self._kinds.get(name) != "edge":
            self._declare(name, "variable")
            return Capture(name)
        for relation in self._edges:
            if relation.edge_name == name:
                relation.captures += (Capture(f"~{name}"),)
        return Capture(f"~{name}")

    def _node(self, scope: _Scope, *, is_choice: bool = False) -> PatternNode:
        self._grow()
        if opening := self._text.take(r"\((\?i:)?"):
            ignore_case = scope.ignore_case or len(opening) > 1
            node = self._node_with_relations(scope._replace(ignore_case=ignore_case))
            self._text.expect(r"\)", "a relation, or )")
            return node
        node = PatternNode(f"#{self._positions}", inverted=self._text.take("!") is not None)
        self._positions += 1
        if self._text.take(r"\["):
            self._choices(node, scope)
        else:
            node.tests = list(self._descriptions.tests(scope.ignore_case))
        if node.inverted and len(node.own_names()) > 1:
            self._text.fail("a negated node has no value for a variable to take")
        is_named = self._text.take("=(?!=)")
        if is_named and node.inverted and not node.tests:
            self._any_other(node)
        elif is_named:
            node.name = self._name("node")
        if node.name[0] == "#" and not is_choice:
            self._kinds[node.name] = "node"
        return node

    def _any_other(self, node: PatternNode) -> None:
        """`!{}=a` is any node but a."""
        known = set(self._kinds)
        if (name := self._name("node")) not in known:
            self._text.fail(f"!{{}}={name} is any node but {name}; name that node before it", name)
        same = Relation("==", parts=[PatternNode(name)])
        node.parts, node.inverted = [Group("not", [same])], False

    def _choices(self, node: PatternNode, scope: _Scope) -> None:
        """`[A | B]` is a node that is the same as A or as B."""
        choices: list[Part] = []
        while not choices or self._text.take(r"\|"):
            choices.append(Relation("==", parts=[self._node(scope, is_choice=True)]))
        self._text.expect(r"\]", "| or ]")
        either = Group("any", choices)
        node.parts, node.inverted = [Group("not", [either]) if node.inverted else either], False

    def _name(self, kind: str) -> str:
        name = self._text.expect(r"\w+", "a name")
        self._declare(name, kind)
        return name

    def _declare(self, name: str, kind: str) -> None:
        if name in self._negated:
            cause = f"{name!r} was first named under a negation, where it has no value"
            self._text.fail(f"{cause}; move the negation after this", name)
        if self._kinds.setdefault(name, kind) != kind:
            self._text.fail(
                f"{name!r} is the name of an earlier {self._kinds[name]}; use another", name
            )

    def _grow(self) -> None:
        self._size += 1
        if self._size > MAX_NODES:
            self._text.fail(f"a pattern may have {MAX_NODES} nodes and brackets at most")
