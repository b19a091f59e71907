"""A sentence's words, linked to one another so that rules can walk the graph and the tree."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from spacy_tgif.lang.invisible import visible
from spacy_tgif.ud.labels import relation_of, split_label
from spacy_tgif.ud.sentence import Row, Sentence

position = attrgetter("at")
_VOWEL_POINTS = dict.fromkeys(range(0x64B, 0x653))  # Arabic lemmas have them, and text seldom does.


class Link(NamedTuple):
    """An enhanced edge."""

    head: "Word"
    label: str
    word: "Word"
    score: float | None


class Word:
    """A word or an empty node. `form` and `lemma` are in lower case, and all visible.

    `parent`, `children` and `relation` are the basic tree's. `down` and `up` have the enhanced
    edges by universal relation.
    """

    __slots__ = (
        *("at", "children", "down", "feats", "following", "form", "is_empty", "lemma"),
        *("parent", "previous", "relation", "row", "up", "upos"),
    )

    def __init__(self, row: Row) -> None:
        self.row = row
        self.at: int = row.id.word
        self.is_empty: bool = row.id.empty > 0
        self.form: str = _plain(row.form)
        self.lemma: str = _plain(row.lemma)
        self.upos: str = row.upos
        self.feats: frozenset[str] = _features(row.feats)
        if row.upos == "AUX" and "Person=" in row.feats and "VerbForm=" not in row.feats:
            self.feats |= {"VerbForm=Fin"}  # Romanian's treebank leaves that unsaid.
        self.relation: str = relation_of(row.deprel)
        self.parent: Word | None = None
        self.previous: Word | None = None
        self.following: Word | None = None
        self.children: list[Word] = []
        self.down: dict[str, list[Link]] = {}
        self.up: dict[str, list[Link]] = {}

    def links(self, *relations: str) -> list[Link]:
        """Return the edges out of this word that have these relations, relation by relation."""
        down = self.down
        return [link for relation in relations if relation in down for link in down[relation]]

    def dependents(self, *relations: str) -> list["Word"]:
        down = self.down
        if down.keys().isdisjoint(relations):  # This is usual, and much quicker.
            return []
        return [link.word for relation in relations if relation in down for link in down[relation]]

    def head(self, *relations: str) -> "Word | None":
        """Return the head of the first edge into this word that has one of these relations."""
        for relation in relations:
            if relation in self.up:
                return self.up[relation][0].head
        return None

    def has_child(self, *relations: str) -> bool:
        """Return whether the basic tree gives it a dependent with one of these relations."""
        return any(child.relation in relations for child in self.children)

    def ancestors(self) -> Iterator["Word"]:
        word = self.head("conj") if self.is_empty else self.parent
        while word is not None:
            yield word
            word = word.parent

    def subtree(self) -> list["Word"]:
        """Return this word and all below it in the basic tree, each before its children."""
        words = [self]
        for word in words:
            words += word.children
        return words

    def leftmost(self) -> "Word":
        word = self
        while word.children and word.children[0].at < word.at:
            word = word.children[0]
        return word

    @property
    def is_finite_statement(self) -> bool:
        """Whether it is a finite verb, and no command."""
        return "VerbForm=Fin" in self.feats and "Mood=Imp" not in self.feats

    @property
    def has_own_subject(self) -> bool:
        """Whether the basic tree gives it a nominal subject."""
        return self.has_child("nsubj")

    @property
    def is_relative(self) -> bool:
        is_tagged = "PronType=Rel" in self.feats
        if is_tagged and "PronType=Dem" in self.feats:  # German "das" is tagged as both.
            is_tagged = any(word.relation == "acl" for word in self.ancestors())
        return is_tagged or "ref" in self.up

    @property
    def is_set_off(self) -> bool:
        """Whether its phrase opens with a comma, a dash or a bracket."""
        return self.leftmost().form in _SEPARATORS


_SEPARATORS = frozenset({",", ";", ":", "(", "[", "--", "\u2013", "\u2014"})


def linked_words(sentence: Sentence) -> list[Word]:
    """Return the nodes in file order. Edges from outside a partial sentence are left out."""
    words = {row.id: Word(row) for row in sentence.nodes}
    by_id: dict[tuple[int | None, int], Word] = words  # type: ignore[assignment]
    previous = None
    for word in words.values():
        if not word.is_empty:
            if parent := by_id.get((word.row.head, 0)):
                word.parent = parent
                parent.children.append(word)
            if previous:
                previous.following, word.previous = word, previous
            previous = word
    for word in words.values():
        given, word.relation = word.relation, _common_relation(word)
        for head_id, own, score in word.row.deps:
            if head := words.get(head_id):
                label, relation = own, relation_of(own)
                if relation == given != word.relation:
                    relation = word.relation
                    label = ":".join(filter(None, (relation, split_label(own).marker)))
                link = Link(head, label, word, score)
                head.down.setdefault(relation, []).append(link)
                word.up.setdefault(relation, []).append(link)
    return list(words.values())


def _common_relation(word: Word) -> str:
    """Return the relation that the rules expect, where some treebanks have another."""
    head, relation = word.parent, word.relation
    match relation:
        case "nmod" | "nummod" if head and head.upos == "VERB" and word.has_child("case"):
            return "obl"
        case "flat" | "nmod" if word.row.deprel.endswith(":title"):  # The name after a title.
            return "appos"
        case "mark" if head and head.relation == "obl":  # Polish "niż" (than)
            return relation if head.has_child("cop", "nsubj", "case") else "case"
        case "ccomp" | "obj" if head and head.upos == "VERB" and _is_controlled(word):
            return "xcomp"
    return relation


def _is_controlled(word: Word) -> bool:
    """Whether it is a plain infinitive, or the subjunctive that Romanian has for one."""
    verbs = [word, *(w for w in word.children if w.relation in ("aux", "cop", "mark"))]
    is_subjunctive = any(w.upos == "PART" and "Mood=Sub" in w.feats for w in verbs)
    is_infinitive = any("VerbForm=Inf" in w.feats for w in verbs) and not any(
        "VerbForm=Fin" in w.feats or w.upos == "SCONJ" for w in verbs
    )
    asks = any("PronType=Int" in w.feats for w in word.children)
    has_subject = word.has_child("nsubj", "csubj", "expl")
    return (is_subjunctive or is_infinitive) and not (asks or has_subject)


def top_down(words: Sequence[Word]) -> list[Word]:
    """Return the words with each before its children, and the empty nodes last."""
    tops = sorted((word for word in words if word.parent is None), key=attrgetter("is_empty"))
    return [word for top in tops for word in top.subtree()]


def with_fixed(words: Sequence[Word]) -> list[Word]:
    """Return function words with the rest of their fixed expressions, in the text's order."""
    return sorted([*words, *(w for word in words for w in word.dependents("fixed"))], key=position)


@lru_cache(maxsize=4096)
def _features(feats: str) -> frozenset[str]:
    """`PronType=Int,Rel` counts as both values."""
    pairs = (feature.partition("=") for feature in feats.split("|"))
    return frozenset(f"{name}={value}" for name, _, values in pairs for value in values.split(","))


@lru_cache(maxsize=16_384)
def _plain(spelling: str) -> str:
    plain = visible(spelling).lower().translate(_VOWEL_POINTS)
    return plain.replace("\u2019", "'") if len(plain) > 1 else plain
