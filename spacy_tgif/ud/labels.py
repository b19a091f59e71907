"""The parts of an enhanced label: `relation[:subtype][:marker][:case]`."""

from functools import lru_cache
from typing import NamedTuple

import regex

_MARKER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?:_[\p{Ll}\p{Lm}\p{Lo}\p{M}]+)*"
_WELL_FORMED = regex.compile(rf"[a-z]+(?::[a-z]+)?(?::{_MARKER})?(?::[a-z]+)?")

# The format does not tell a subtype from a marker. Only these relations take markers, and these
# are their subtypes in UD's register and in earlier releases. Six that are far commoner as
# markers are left out: about, att, dat, gen, pre and with.
_REGISTERED = {
    "acl": "adv attr cleft cmp cont crel dpct fixed inf nmlz pred ptcp relat relcl subj tmod tonp",
    "advcl": "abs advers caus ccomp cleft cmp cmpr cntf compar concess cond consec conv coord "
    "coverb dpct emph fin lcl manner objective pred purp quote relcl seq sim sp speech "
    "svc tcl",
    "conj": "chaining expl extend illustrate q redup reform svc zoom",
    "nmod": "agent appos arg attlvc attr bahuv cau cmp comp desc det flat gmod gobj gov gsubj "
    "iobj lmod name nisba nmlz npmod obj obl part poss pred prp quote range redup relat "
    "spec subj tmod unmarked",
    "obl": "adj adv agent appl arg benef cau cmp cmpr comp depict final float freq goal grad "
    "inst instr iobj lmod lvc manner mod nisba npmod obj orphan own path patient pmod "
    "poss prep pronmod sentcon smod soc source subj tmod unmarked verb",
}
_SUBTYPES = {relation: frozenset(names.split()) for relation, names in _REGISTERED.items()}
RELATIONS = frozenset(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det "  # noqa: SIM905
    "discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl "
    "orphan parataxis punct reparandum root vocative xcomp".split()
)
SUBJECTS = ("nsubj", "csubj")
TAKE_MARKERS = frozenset(_SUBTYPES)
# Slovak's preposition, with its cases, looks like Polish's subtype.
_MARKED_AFTER_ALL = ("nmod:pred:acc", "nmod:pred:ins")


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
    has_subtype = rest and (relation not in TAKE_MARKERS or rest[0] in _SUBTYPES[relation])
    subtype = rest.pop(0) if has_subtype and label not in _MARKED_AFTER_ALL else None
    return LabelParts(relation, subtype, ":".join(rest) or None)
