"""Labels with placeholders for their lemmas, and back: `obl:in` <-> `obl:[case]`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from spacy_tgif.lang.invisible import visible
from spacy_tgif.lang.spelling import folded
from spacy_tgif.ud.cues import HEAD_PLACEHOLDERS, PLACEHOLDERS, CueFinder
from spacy_tgif.ud.labels import TAKE_MARKERS, is_well_formed, split_label
from spacy_tgif.ud.sentence import UNSET, Dependency, NodeId, Row, Sentence


@dataclass
class Lexicaliser:
    """`lemmas` maps a cue's forms to what labels call it: "b/c" to "because", "&" to "".

    `attested` holds the treebank's labels, for pipelines that must write no others.
    With `head_side`, a cue may also belong to the edge's head.
    """

    lemmas: dict[str, str] = field(default_factory=dict)
    attested: set[str] = field(default_factory=set)
    head_side: bool = False

    @classmethod
    def learn(cls, sentences: Sequence[Sentence], *, head_side: bool = False) -> "Lexicaliser":
        uses = [use for sentence in sentences for use in _cue_uses(sentence)]
        markers = {part for part, cues in uses if any(_spells(cue, part) for cue in cues)}
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for part, cues in uses:
            spelt = [cue for cue in cues if _spells(cue, part)]
            if spelt or (cues and (part in markers or not part)):
                counts[_key((spelt or cues)[0])][part] += 1
        lemmas = {key: parts.most_common(1)[0][0] for key, parts in sorted(counts.items())}
        nodes = (node for sentence in sentences for node in sentence.nodes)
        return cls(lemmas, {dep.label for node in nodes for dep in node.deps}, head_side)

    def delexicalise(self, sentence: Sentence) -> Sentence:
        """A copy with a placeholder wherever `relexicalise` gives the label back."""
        finder = CueFinder(sentence)

        def with_placeholders(node: Row) -> Row:
            if not any(split_label(dep.label).marker for dep in node.deps):
                return node
            deps = [dep._replace(label=self._template(dep, node.id, finder)) for dep in node.deps]
            return replace(node, deps=deps)

        return replace(
            sentence,
            words=[with_placeholders(word) for word in sentence.words],
            empty_nodes=[with_placeholders(node) for node in sentence.empty_nodes],
        )

    def relexicalise(
        self, sentence: Sentence, *, attested_only: bool = False, drop_edges: bool = False
    ) -> None:
        """Fill the placeholders in place. Drop any that gives no usable label, or its edge."""
        finder = CueFinder(sentence)
        for node in sentence.nodes:
            if len(node.deps) == 1 and "[" not in node.deps[0].label:
                continue
            deps: dict[tuple[NodeId, str], Dependency] = {}
            for dep in node.deps:
                label = dep.label
                if "[" in label:
                    placeholder = label[label.index("[") : label.index("]") + 1]
                    cue = finder.for_edge(node.id, dep.head, placeholder)
                    label = label.replace(placeholder, self._lemma(cue))
                    if not is_well_formed(label) or (attested_only and label not in self.attested):
                        if drop_edges:
                            continue
                        label = dep.label.replace(":" + placeholder, "")
                deps.setdefault((dep.head, label), Dependency(dep.head, label, dep.score))
            node.deps = [deps[key] for key in sorted(deps)]

    def _template(self, dep: Dependency, dependent: NodeId, finder: CueFinder) -> str:
        placeholders = [
            *_placeholders_for(dep.label),
            *(HEAD_PLACEHOLDERS if self.head_side else ()),
        ]
        for part in _marker_parts(dep.label):
            for placeholder in placeholders:
                if self._lemma(finder.for_edge(dependent, dep.head, placeholder)) == part:
                    parts = dep.label.split(":")
                    parts[parts.index(part, 1)] = placeholder
                    return ":".join(parts)
        return dep.label

    def _lemma(self, cue: list[Row]) -> str:
        return self.lemmas.get(_key(cue), _own_lemma(cue))


def _key(cue: list[Row]) -> str:
    return "_".join(folded(word.form) for word in cue)


def _spells(cue: list[Row], part: str) -> bool:
    return part in (_key(cue), _own_lemma(cue))


def _own_lemma(cue: list[Row]) -> str:
    """A lemmatizer may come after the parser, or be missing."""
    lemmas = (word.form if word.lemma == UNSET else word.lemma for word in cue)
    return "_".join(visible(lemma).lower() for lemma in lemmas)


def _marker_parts(label: str) -> list[str]:
    marker = split_label(label).marker
    return marker.split(":") if marker else []


def _placeholders_for(label: str) -> list[str]:
    is_conjunct = split_label(label).relation == "conj"
    return [placeholder for placeholder in PLACEHOLDERS if (placeholder == "[cc]") == is_conjunct]


def _cue_uses(sentence: Sentence) -> Iterator[tuple[str, list[list[Row]]]]:
    """The first part of each label's marker, or "", with the cues that it might come from."""
    finder = CueFinder(sentence)
    for node in sentence.nodes:
        for dep in node.deps:
            if dep.label in TAKE_MARKERS or split_label(dep.label).marker:
                cues = (finder.find(node.id, name) for name in _placeholders_for(dep.label))
                yield "".join(_marker_parts(dep.label)[:1]), [cue for cue in cues if cue]
