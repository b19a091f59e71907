"""Rules: small decision trees that say where a treebank departs from the guidelines."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import lgamma
from typing import NamedTuple, TypedDict

Features = Mapping[str, str | bool]
# An exception must put right more examples than this.
_RULE_COST = 1.5
_MAX_DEPTH = 5


class Rule(TypedDict, total=False):
    """Where feature `by` has one of the `cases`, that rule holds; elsewhere, `answer` does.

    With no `answer`, the guidelines' answer stands.
    """

    answer: str
    by: str
    cases: dict[str, "Rule"]


class Example(NamedTuple):
    """`right` holds each answer that the treebank bears out; None stands for the guidelines'."""

    features: tuple[tuple[str, str | bool], ...]
    right: frozenset[str | None]


def apply_rule(rule: Rule, features: Features) -> str | None:
    while "by" in rule and (case := rule["cases"].get(str(features.get(rule["by"])))) is not None:
        rule = case
    return rule.get("answer")


def learn_rule(examples: Counter[Example]) -> Rule:
    """Return a rule for these counted examples, which all have the same features in order."""
    return _grow(list(examples.items()), _MAX_DEPTH, None)[0]


_Counted = list[tuple[Example, int]]


def _grow(examples: _Counted, depth: int, inherited: str | None) -> tuple[Rule, float]:
    """Return a rule and its cost: its errors, and a charge for each exception."""
    hits, total = _hits(examples)
    answer = _best(hits, inherited)
    leaf: Rule = {} if answer is None else {"answer": answer}
    errors = total - hits[answer]
    if errors <= _RULE_COST or not depth:
        return leaf, errors
    splits = [_split(examples, index) for index in range(len(examples[0][0].features))]
    useful = [index for index, groups in enumerate(splits) if len(groups) > 1]
    if not useful:
        return leaf, errors
    index = min(useful, key=lambda index: sum(map(_surprise, splits[index].values())))
    cases, cost = {}, 0.0
    for value, group in sorted(splits[index].items()):
        group_hits, group_total = _hits(group)
        rule, rule_cost = _grow(group, depth - 1, answer)
        if rule_cost + _RULE_COST < group_total - group_hits[answer]:
            cases[value] = rule
            cost += rule_cost + _RULE_COST
        else:
            cost += group_total - group_hits[answer]
    if not cases:
        return leaf, errors
    leaf["by"], leaf["cases"] = examples[0][0].features[index][0], cases
    return leaf, cost


def _hits(examples: _Counted) -> tuple[Counter[str | None], int]:
    hits: Counter[str | None] = Counter()
    for example, count in examples:
        for answer in example.right:
            hits[answer] += count
    return hits, sum(count for _, count in examples)


def _best(hits: Counter[str | None], inherited: str | None) -> str | None:
    """Return the most often right answer. A tie goes to the more general one."""

    def merit(answer: str | None) -> tuple[int, bool, bool, bool, str]:
        is_placeholder = (answer or "").startswith("[")
        return hits[answer], answer is None, answer == inherited, is_placeholder, answer or ""

    return max([None, *hits], key=merit)


def _split(examples: _Counted, index: int) -> dict[str, _Counted]:
    groups = defaultdict(list)
    for counted in examples:
        groups[str(counted[0].features[index][1])].append(counted)
    return groups


def _surprise(examples: _Counted) -> float:
    """Return the code length of a group's errors, which charges for many small groups."""
    hits, total = _hits(examples)
    right = max(hits.values(), default=0)
    errors = total - right
    fit = lgamma(total + 1) + 2 * lgamma(0.5) - lgamma(right + 0.5) - lgamma(errors + 0.5)
    # Past one half, more errors would otherwise look like more order.
    return max(fit, 1.4 * errors)
