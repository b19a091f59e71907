"""The kinds of enhancement that UD's guidelines define."""

from collections.abc import Iterable
from enum import Enum

from spacy_tgif.errors import InputError


class Kind(str, Enum):
    CASE_LABELS = "case-labels"
    SHARED_HEADS = "shared-heads"
    SHARED_DEPENDENTS = "shared-dependents"
    CONTROL = "control"
    RELATIVE_CLAUSES = "relative-clauses"
    GAPPING = "gapping"


ALL_KINDS = frozenset(Kind)
# An edge is of one of the enhancements' kinds, or is the tree's own, or has no explanation.
TREE, OTHER = "tree", "other"
EDGE_KINDS = (TREE, *(kind.value for kind in Kind), OTHER)


def parse_kinds(names: Iterable[str], setting: str) -> frozenset[Kind]:
    """Return the kinds of these names, among which may be "all". An error names `setting`."""
    known = {kind.value: {kind} for kind in Kind} | {"all": set(Kind)}
    kinds: set[Kind] = set()
    for name in names:
        if name not in known:
            raise InputError(f"{setting}: there is no kind {name!r}; use {', '.join(known)}")
        kinds |= known[name]
    return frozenset(kinds)
