"""Patterns in the one form that the search runs, whichever way they were written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

MAX_NODES = 100
ONE_EDGE = (">", "<", "<>")


@dataclass(frozen=True)
class StringTest:
    """A string passes if it is in `among` or `regex` is found in it, unless `inverted`."""

    among: frozenset[str] = frozenset()
    regex: Any = None
    inverted: bool = False

    def passes(self, text: str) -> bool:
        found = self.regex.search(text) is not None if self.regex else text in self.among
        return found != self.inverted


class Capture(NamedTuple):
    """A variable takes a group of a regular expression, or without one the whole string."""

    name: str
    regex: Any = None
    group: int = 0

    def take(self, text: str) -> str:
        return (self.regex.search(text)[self.group] or "") if self.regex else text


@dataclass(frozen=True)
class AttributeTest:
    """Semgrex's `attribute:value`, or with a `key`, `attribute:{key:value}`.

    The `sign` "!:" inverts the test, and "?:" also passes a node that has no value.
    """

    attribute: str
    value: StringTest
    key: StringTest | None = None
    sign: str = ":"
    captures: tuple[Capture, ...] = ()
    written: str = ""


class Part:
    """A part of a pattern. It holds or fails at one node of a graph."""

    parts: list["Part"]

    def own_names(self) -> list[str]:
        return []

    @property
    def is_negation(self) -> bool:
        return isinstance(self, Group) and self.kind == "not"

    @cached_property
    def names(self) -> frozenset[str]:
        """The names of all the nodes, edges and variables in it."""
        return frozenset(self.own_names()).union(*(part.names for part in self.parts))

    @cached_property
    def names_after(self) -> list[frozenset[str]]:
        """For each of its parts, the names in the parts that follow."""
        later = (self.parts[index + 1 :] for index in range(len(self.parts)))
        return [frozenset().union(*(part.names for part in parts)) for parts in later]

    def walk(self, *, into_negations: bool = True) -> Iterator["Part"]:
        if into_negations or not self.is_negation:
            yield self
            for part in self.parts:
                yield from part.walk(into_negations=into_negations)


@dataclass(eq=False)
class PatternNode(Part):
    """A node that passes `tests`, and at which all `parts` hold.

    A node without a name of its own has "#" and its position in the pattern. In a dictionary
    pattern, `token_key` stands for its RIGHT_ATTRS.
    """

    name: str
    tests: list[AttributeTest] = field(default_factory=list)
    inverted: bool = False
    token_key: str | None = None
    parts: list[Part] = field(default_factory=list)

    def own_names(self) -> list[str]:
        return [self.name, *(capture.name for test in self.tests for capture in test.captures)]

    @cached_property
    def is_plain_tree(self) -> bool:
        """Whether its nodes are all required, joined by single edges, and named once."""
        others = [part for part in self.walk() if not isinstance(part, PatternNode)]
        is_tree = all(isinstance(part, Relation) and part.way in ONE_EDGE for part in others)
        return is_tree and sum(len(part.own_names()) for part in self.walk()) == len(self.names)


@dataclass(eq=False)
class Relation(Part):
    """A step to another node, which is the only one of `parts`.

    `way` and `side` are an operator's. `graph` is "basic", "enhanced", a kind of edge, or None
    for the default.
    `written` is the label as the pattern has it.
    """

    way: str
    side: str = ""
    labels: list[StringTest] = field(default_factory=list)
    captures: tuple[Capture, ...] = ()
    edge_name: str | None = None
    depths: tuple[int, int] | None = None
    graph: str | None = None
    written: str = ""
    parts: list[Part] = field(default_factory=list)

    @cached_property
    def target(self) -> PatternNode:
        assert isinstance(self.parts[0], PatternNode)
        return self.parts[0]

    def own_names(self) -> list[str]:
        return [name for name in (self.edge_name, *(c.name for c in self.captures)) if name]

    @cached_property
    def accepts(self) -> dict[str, bool]:
        """Whether each label passes, worked out when it is first looked up."""
        return _Verdicts(self.labels)

    @cached_property
    def ends_plainly(self) -> bool:
        """Whether it has no name but its target's, from which the pattern goes no further."""
        return not self.target.parts and sum(len(part.own_names()) for part in self.walk()) == 1


class _Verdicts(dict[str, bool]):
    def __init__(self, tests: list[StringTest]) -> None:
        self._tests = tests

    def __missing__(self, label: str) -> bool:
        verdict = self[label] = all(test.passes(label) for test in self._tests)
        return verdict


@dataclass(eq=False)
class Group(Part):
    """All or any of `parts` must hold; or all of them must not, or may."""

    kind: Literal["all", "any", "not", "optional"]
    parts: list[Part]


@dataclass
class Pattern:
    """A whole pattern, and the names that its matches report, in the order of writing.

    `unique_by` has the names after `:: uniq`. A dictionary pattern `describes_tokens`.
    """

    first: PatternNode
    nodes: list[str]
    unnamed: frozenset[str] = frozenset()
    edges: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    unique_by: list[str] | None = None
    describes_tokens: bool = False

    @cached_property
    def named(self) -> list[str]:
        return [n for n in (*self.nodes, *self.edges, *self.variables) if n not in self.unnamed]

    @cached_property
    def relations(self) -> list[Relation]:
        return [part for part in self.first.walk() if isinstance(part, Relation)]

    @cached_property
    def required_labels(self) -> list[Relation]:
        """The relations with labels that every match has. Most sentences lack one of them."""
        groups = (part for part in self.first.walk() if isinstance(part, Group))
        dispensable = {part for group in groups for part in group.walk()}
        return [each for each in self.relations if each.labels and each not in dispensable]

    @cached_property
    def tests(self) -> list[AttributeTest]:
        nodes = (part for part in self.first.walk() if isinstance(part, PatternNode))
        return [test for node in nodes for test in node.tests]

    @cached_property
    def attributes(self) -> frozenset[str]:
        return frozenset(test.attribute for test in self.tests)
