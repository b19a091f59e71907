"""DependencyMatcher's patterns, with the further keys LABEL, NEGATED and OPTIONAL."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from spacy_tgif.errors import InputError
from spacy_tgif.matching.operators import OPERATORS, follows_edges
from spacy_tgif.matching.patterns import PatternNode, StringTest, warn_of_foreign_labels

_NODE_KEYS = {"RIGHT_ID", "RIGHT_ATTRS"}
_RELATION_KEYS = {"LEFT_ID", "REL_OP"}
_OPTIONS = {"LABEL", "NEGATED", "OPTIONAL"}


def compile_dictionaries(pattern: Sequence[Any], prefix: str) -> tuple[PatternNode, dict[str, Any]]:
    """Return the first node, and what spaCy's Matcher must find under each `matcher_key`."""
    nodes: dict[str, PatternNode] = {}
    attributes = {}
    for position, entry in enumerate(pattern):
        try:
            node = _node(entry, position, nodes)
        except InputError as error:
            raise InputError(f"node {position} of the pattern: {error}") from None
        nodes[entry["RIGHT_ID"]] = node
        if entry["RIGHT_ATTRS"]:
            node.matcher_key = f"{prefix}/{position}"
            attributes[node.matcher_key] = entry["RIGHT_ATTRS"]
    if not nodes:
        raise InputError("the pattern is empty; give it a node or more")
    return next(iter(nodes.values())), attributes


def _node(entry: Any, position: int, earlier: Mapping[str, PatternNode]) -> PatternNode:
    required = _NODE_KEYS | _RELATION_KEYS if position else _NODE_KEYS
    options = _OPTIONS if position else set()
    if not isinstance(entry, Mapping) or not required <= entry.keys() <= required | options:
        allowed = f", and may have {', '.join(sorted(options))}" if options else " and no others"
        raise InputError(f"it must be a dict with the keys {', '.join(sorted(required))}{allowed}")
    if entry["RIGHT_ID"] in earlier:
        raise InputError(f"RIGHT_ID {entry['RIGHT_ID']!r} is taken; give each node its own")
    if entry["RIGHT_ATTRS"].get("OP", "!") != "!":
        raise InputError("a node is one token, so OP cannot repeat it; see OPTIONAL")
    if isinstance(basic_label := entry["RIGHT_ATTRS"].get("DEP"), str | Mapping):
        warn_of_foreign_labels([StringTest(frozenset(re.findall(r"[\w:]+", str(basic_label))))])
    node = PatternNode(position, entry["RIGHT_ID"])
    if position:
        _relate(node, entry, earlier)
    return node


def _relate(
    node: PatternNode, entry: Mapping[str, Any], earlier: Mapping[str, PatternNode]
) -> None:
    node.operator = entry["REL_OP"]
    if entry["LEFT_ID"] not in earlier:
        raise InputError(f"LEFT_ID {entry['LEFT_ID']!r} is not the RIGHT_ID of an earlier node")
    if node.operator not in OPERATORS:
        raise InputError(f"REL_OP {node.operator!r} is not one of {' '.join(OPERATORS)}")
    if "LABEL" in entry:
        if not follows_edges(node.operator):
            raise InputError(f"{node.operator!r} follows no edge, so it takes no LABEL")
        node.labels = _label_tests(entry["LABEL"])
        warn_of_foreign_labels(node.labels)
    if entry.get("NEGATED") or entry.get("OPTIONAL"):
        node.presence = "absent" if entry.get("NEGATED") else "optional"
    earlier[entry["LEFT_ID"]].branches.append(node)


def _label_tests(condition: Any) -> list[StringTest]:
    if isinstance(condition, str):
        return [StringTest(frozenset([condition]))]
    if isinstance(condition, list | tuple | set | frozenset):
        return [StringTest(frozenset(condition))]
    if not isinstance(condition, Mapping) or not condition.keys() <= {"IN", "NOT_IN", "REGEX"}:
        raise InputError("LABEL must be a string, a set, or a dict of IN, NOT_IN or REGEX")
    try:
        return [
            StringTest(regex=re.compile(value))
            if kind == "REGEX"
            else StringTest(
                frozenset([value] if isinstance(value, str) else value), inverted=kind == "NOT_IN"
            )
            for kind, value in condition.items()
        ]
    except re.error as error:
        raise InputError(f"LABEL has a bad regular expression: {error}") from None
