"""The parts of an enhanced label: `relation[:subtype][:marker][:case]`."""

from functools import lru_cache
from typing import NamedTuple

import regex

_MARKER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?:_[\p{Ll}\p{Lm}\p{Lo}\p{M}]+)*"
_WELL_FORMED = regex.compile(rf"[a-z]+(?::[a-z]+)?(?::{_MARKER})?(?::[a-z]+)?")

# The format does not tell a subtype from a marker. Only these relations take markers, and
# after them only these words are subtypes.
TAKE_MARKERS = frozenset({"acl", "advcl", "conj", "nmod", "obl"})
_SUBTYPES = frozenset(
    "adv agent appos arg attr cau cleft cmp cmpr comp coverb desc emph freq gmod gobj grad "  # noqa: SIM905
    "gsubj inf lmod lvc mod npmod obj orphan own part patient poss pred prep range relcl "
    "sp svc tcl tmod unmarked".split()
)


class LabelParts(NamedTuple):
    relation: str
    subtype: str | None
    marker: str | None


@lru_cache(maxsize=4096)
def relation_of(label: str) -> str:
    return label.partition(":")[0]


@lru_cache(maxsize=4096)
def is_well_formed(label: str) -> bool:
    return _WELL_FORMED.fullmatch(label) is not None


def extends(label: str, prefix: str) -> bool:
    """Whether `label` is `prefix`, perhaps with further parts."""
    return label == prefix or label.startswith(prefix + ":")


@lru_cache(maxsize=4096)
def split_label(label: str) -> LabelParts:
    """A morphological case (`obl:na:loc`) counts as part of the marker."""
    relation, *rest = label.split(":")
    has_subtype = rest and (relation not in TAKE_MARKERS or rest[0] in _SUBTYPES)
    subtype = rest.pop(0) if has_subtype else None
    return LabelParts(relation, subtype, ":".join(rest) or None)
