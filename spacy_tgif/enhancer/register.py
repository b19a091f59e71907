"""The labels that UD has registered for a language. Its validator refuses others at level 4."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from spacy_tgif.ud.labels import TAKE_MARKERS, relation_of
from spacy_tgif.ud.sentence import Dependency, NodeId, Sentence, features_of

_CONTROLLED = "xsubj"


@dataclass(frozen=True)
class Register:
    """`relations` are the basic labels, and `markers` what may follow each universal relation.

    Without relations, any label passes. Without markers, any marker does.
    """

    relations: frozenset[str] = frozenset()
    markers: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        markers = {name: " ".join(sorted(own)) for name, own in sorted(self.markers.items())}
        return {"relations": " ".join(sorted(self.relations)), "markers": markers}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Register":
        markers = {name: frozenset(own.split()) for name, own in data.get("markers", {}).items()}
        return cls(frozenset(data.get("relations", "").split()), markers)

    def restrict(self, sentence: Sentence, kept: Collection[str] = ()) -> None:
        """Give each edge the nearest registered label. The tree's labels and the `kept` stay."""
        if not self.relations:
            return
        bases = self.relations | {word.deprel for word in sentence.words}
        for node in sentence.nodes:
            case = features_of(node.feats).get("Case", "").lower()
            edges: dict[tuple[NodeId, str], float | None] = {}
            for head, label, score in node.deps:
                edges[head, label if label in kept else self._nearest(label, bases, case)] = score
            node.deps = [Dependency(*edge, edges[edge]) for edge in sorted(edges)]

    def unregistered(self, sentence: Sentence) -> Iterator[tuple[str, str]]:
        """Yield the relation and the marker of each label that has a marker which UD lacks."""
        bases = self.relations | {word.deprel for word in sentence.words}
        for dep in (dep for node in sentence.nodes for dep in node.deps):
            base, marker = _split(dep.label, bases)
            if marker not in ("", *self._allowed(base)) and not marker.endswith(_CONTROLLED):
                yield relation_of(base), marker

    def _allowed(self, base: str) -> frozenset[str]:
        return self.markers.get(relation_of(base), frozenset())

    def _nearest(self, label: str, bases: Collection[str], case: str) -> str:
        base, suffix = _split(label, bases)
        if relation_of(base) in ("nsubj", "csubj"):
            return f"{base}:{_CONTROLLED}" if suffix.endswith(_CONTROLLED) else base
        if not self.markers and relation_of(base) in TAKE_MARKERS:
            return label
        allowed = self._allowed(base)
        choices = (each for each in _alternatives(suffix, case, allowed) if each in allowed)
        return ":".join([base, *filter(None, [next(choices, "")])])


def _split(label: str, bases: Collection[str]) -> tuple[str, str]:
    """Return the basic label that a label extends, and the rest."""
    parts = label.split(":")
    length = 2 if ":".join(parts[:2]) in bases else 1
    return ":".join(parts[:length]), ":".join(parts[length:])


def _alternatives(suffix: str, own_case: str, allowed: Collection[str]) -> Iterator[str]:
    """Yield the marker with any case, then its last word and its first, and then the case alone."""
    marker, _, case = suffix.partition(":")
    words = marker.split("_")
    for each in (marker, words[-1], words[0]) if marker else ():
        yield from (f"{each}:{case}", each, f"{each}:{own_case}")
        yield from sorted(other for other in allowed if other.startswith(f"{each}:"))
    yield case
