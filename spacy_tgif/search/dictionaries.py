"""DependencyMatcher's patterns, with the further keys LABEL, KIND, NEGATED and OPTIONAL."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from spacy_tgif.errors import InputError, located
from spacy_tgif.search.mistakes import warn_of_foreign_labels, warn_of_wrong_labels
from spacy_tgif.search.operators import OPERATORS, follows_edges
from spacy_tgif.search.patterns import (
    MAX_NODES,
    Group,
    Part,
    Pattern,
    PatternNode,
    Relation,
    StringTest,
)
from spacy_tgif.ud.kinds import EDGE_KINDS

_NODE_KEYS = {"RIGHT_ID", "RIGHT_ATTRS"}
_RELATION_KEYS = {"LEFT_ID", "REL_OP"}
_OPTIONS = {"LABEL", "KIND", "NEGATED", "OPTIONAL"}


def compile_dictionaries(entries: Sequence[Any], prefix: str) -> tuple[Pattern, dict[str, Any]]:
    """Return the pattern, and the RIGHT_ATTRS that each `token_key` stands for."""
    if not 0 < len(entries) <= MAX_NODES:
        raise InputError(f"the pattern has {len(entries)} nodes; give it from 1 to {MAX_NODES}")
    nodes: dict[str, PatternNode] = {}
    attributes = {}
    for position, entry in enumerate(entries):
        with located(f"node {position} of the pattern"):
            node = _node(entry, position, nodes)
        nodes[node.name] = node
        if own := {key: value for key, value in entry["RIGHT_ATTRS"].items() if not _is_op(key)}:
            node.token_key = f"{prefix}/{position}"
            attributes[node.token_key] = own
    first = next(iter(nodes.values()))
    reported = set(first.walk(into_negations=False))
    names = [name for name, node in nodes.items() if node in reported]
    return Pattern(first, names, describes_tokens=True), attributes


def _node(entry: Any, position: int, earlier: Mapping[str, PatternNode]) -> PatternNode:
    required = _NODE_KEYS | _RELATION_KEYS if position else _NODE_KEYS
    options = _OPTIONS if position else set()
    if not isinstance(entry, Mapping) or not required <= entry.keys() <= required | options:
        allowed = f", and may have {', '.join(sorted(options))}" if options else " and no others"
        raise InputError(f"it must be a dict with the keys {', '.join(sorted(required))}{allowed}")
    if entry["RIGHT_ID"] in earlier:
        raise InputError(f"RIGHT_ID {entry['RIGHT_ID']!r} is taken; give each node its own")
    attributes = entry["RIGHT_ATTRS"]
    operator = next((value for key, value in attributes.items() if _is_op(key)), None)
    if operator not in (None, "!"):
        raise InputError("a node is one token, so OP cannot repeat it; see OPTIONAL")
    if operator and len(attributes) == 1:
        raise InputError("OP '!' inverts the other RIGHT_ATTRS, and there are none; see NEGATED")
    if isinstance(basic_label := attributes.get("DEP"), str | Mapping):
        warn_of_foreign_labels([StringTest(frozenset(re.findall(r"[\w:]+", str(basic_label))))])
    node = PatternNode(entry["RIGHT_ID"], inverted=operator == "!")
    if position:
        if entry["LEFT_ID"] not in earlier:
            raise InputError(f"LEFT_ID {entry['LEFT_ID']!r} is not the RIGHT_ID of an earlier node")
        earlier[entry["LEFT_ID"]].parts.append(_relation(node, entry))
    return node


def _is_op(key: object) -> bool:
    return str(key).upper() == "OP"


def _relation(node: PatternNode, entry: Mapping[str, Any]) -> Part:
    operator = entry["REL_OP"]
    if operator not in OPERATORS:
        raise InputError(f"REL_OP {operator!r} is not one of {' '.join(OPERATORS)}")
    relation = Relation(*OPERATORS[operator], parts=[node])
    if not follows_edges(operator) and entry.keys() & {"LABEL", "KIND"}:
        raise InputError(f"{operator!r} follows no edge, so it takes no LABEL and no KIND")
    if (kind := entry.get("KIND")) not in (None, *EDGE_KINDS):
        raise InputError(f"KIND {kind!r} is not one of {', '.join(EDGE_KINDS)}")
    relation.graph = kind
    if "LABEL" in entry:
        relation.labels = _label_tests(entry["LABEL"])
        warn_of_wrong_labels(relation.labels)
    if entry.get("NEGATED") or entry.get("OPTIONAL"):
        return Group("not" if entry.get("NEGATED") else "optional", [relation])
    return relation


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
