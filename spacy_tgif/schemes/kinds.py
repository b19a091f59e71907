"""The kinds of enhancement that UD's guidelines define."""

from enum import Enum


class Kind(str, Enum):
    CASE_LABELS = "case-labels"
    SHARED_HEADS = "shared-heads"
    SHARED_DEPENDENTS = "shared-dependents"
    CONTROL = "control"
    RELATIVE_CLAUSES = "relative-clauses"
    GAPPING = "gapping"


ALL_KINDS = frozenset(Kind)
