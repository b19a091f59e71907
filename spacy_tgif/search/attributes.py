"""The attributes of a node that Semgrex can test and `search` can count."""

from collections.abc import Callable, Iterable

from spacy_tgif.lang.invisible import visible
from spacy_tgif.search.operators import SearchGraph
from spacy_tgif.search.patterns import AttributeTest
from spacy_tgif.ud.sentence import UNSET, Row, SurfaceToken, features_of

_Reader = Callable[[Row, SearchGraph], str]


def _if_set(value: str) -> str:
    return "" if value == UNSET else value


def _surface_token(row: Row, graph: SearchGraph) -> SurfaceToken:
    number = -1 if row.id.empty else row.id.word
    around = (t for t in graph.sentence.multiword_tokens if t.first <= number <= t.last)
    return next(around, SurfaceToken(number, number, row.form, misc=row.misc))


def _space_after(row: Row, graph: SearchGraph) -> str:
    token = _surface_token(row, graph)
    return " " * (token.last == row.id.word and token.space_after)


def _stated_entity(row: Row) -> str:
    """MISC may have a tag such as NE=B-ORG."""
    return features_of(row.misc).get(ENTITY_KEY, "").partition("-")[2]


NO_ENTITY, ENTITY_KEY = "O", "NE"
# Any other attribute that is not set reads as "".
ATTRIBUTES: dict[str, _Reader] = {
    "word": lambda row, _: visible(row.form),
    "lower": lambda row, _: visible(row.form).lower(),
    "lemma": lambda row, _: _if_set(row.lemma) or visible(row.form),
    "upos": lambda row, _: _if_set(row.upos),
    "tag": lambda row, _: _if_set(row.xpos),
    "deprel": lambda row, _: _if_set(row.deprel),
    "idx": lambda row, _: str(row.id),
    "token": lambda row, graph: visible(_surface_token(row, graph).form),
    "after": _space_after,
    "empty": lambda row, _: "true" if row.id.empty else "false",
    "ner": lambda row, graph: graph.entities.get(row.id) or _stated_entity(row) or NO_ENTITY,
    "feats": lambda row, _: _if_set(row.feats),
    "misc": lambda row, _: _if_set(row.misc),
}
MAPS = ("feats", "misc")
SYNONYMS = {
    **dict.fromkeys(("text", "form", "value"), "word"),
    "cpos": "upos",
    "xpos": "tag",
    "id": "idx",
    "morphofeatures": "feats",
    "conllumisc": "misc",
}
IS_ROOT = "$"
# Semgrex means the tag by it, and spaCy the universal one.
EITHER_TAG = "pos"


def values_of(test: AttributeTest, graph: SearchGraph, node: int) -> list[str]:
    """Return the values of a node that a test looks at."""
    row = graph.row(node)
    if test.attribute == EITHER_TAG:
        return [tag for tag in (row.upos, row.xpos) if tag != UNSET] or [""]
    if test.attribute == IS_ROOT:
        return [IS_ROOT] * (node in graph.roots)
    value = ATTRIBUTES[test.attribute](row, graph)
    if test.key is None:
        return [value]
    return [own for key, own in features_of(value).items() if test.key.passes(key)]


def passing(test: AttributeTest, graph: SearchGraph, nodes: Iterable[int]) -> list[int]:
    """Return the nodes that pass a test."""
    found = []
    for node in nodes:
        values = values_of(test, graph, node)
        has_it = any(map(test.value.passes, values))
        if has_it != (test.sign == "!:") or (test.sign == "?:" and not any(values)):
            found.append(node)
    return found


def captured(test: AttributeTest, graph: SearchGraph, node: int) -> list[tuple[str, str]]:
    """Return what a test's variables take from a node that passes it."""
    value = next(filter(test.value.passes, values_of(test, graph, node)), None)
    return [] if value is None else [(each.name, each.take(value)) for each in test.captures]
