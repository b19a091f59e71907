"""Words that point at their heads, so that they can be moved without renumbering."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from spacy_tgif.parsing.empty_nodes import COPY_OF
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.sentence import (
    NO_SPACE_AFTER,
    ROOT,
    UNSET,
    Dependency,
    NodeId,
    Row,
    Sentence,
    SurfaceToken,
)


@dataclass(slots=True, eq=False)
class Word:
    """A word, or an empty node if it is a `copy_of` one. A head of None is the root."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str = UNSET
    head: "Word | None" = field(default=None, repr=False)
    deprel: str = "root"
    deps: "list[tuple[Word | None, str]]" = field(default_factory=list, repr=False)
    glued: bool = False  # No space comes before it.
    fused: bool = False  # It is in one multi-word token with the word before.
    copy_of: "Word | None" = None

    def attach(self, head: "Word", label: str, marker: str = "") -> "Word":
        """Make this the word's only incoming edge, in the tree and in the graph."""
        self.head, self.deprel = head, label
        self.deps = [(head, f"{label}:{marker}" if marker else label)]
        return self

    def move(self, head: "Word") -> None:
        """Give the word another head under the labels that it has."""
        self.deps = [(head, label) for old, label in self.deps if old is self.head]
        self.head = head


def words_of(sentence: Sentence) -> list[Word]:
    """The words of a sentence without empty nodes, less the capital that only marks its start."""
    words = [Word(row.form, row.lemma, row.upos, row.xpos, row.feats) for row in sentence.words]
    heads = [None, *words]
    for word, row in zip(words, sentence.words, strict=True):
        word.head, word.deprel = heads[row.head or 0], row.deprel
        word.deps = [(heads[dep.head.word], dep.label) for dep in row.deps if dep.head != ROOT]
    for token in sentence.tokens():
        for word in words[token.first : token.last]:
            word.glued = word.fused = True
        if token.last < len(words):
            words[token.last].glued = not token.space_after
    first = words[0]
    if first.upos != "PROPN" and first.form.istitle() and first.lemma.islower():
        first.form = first.form.lower()
    return words


def sentence_of(words: Sequence[Word]) -> Sentence:
    ids: dict[Word | None, NodeId] = {None: ROOT}
    overt = [word for word in words if not word.copy_of]
    last = ROOT
    for word in words:
        last = NodeId(last.word, last.empty + 1) if word.copy_of else NodeId(last.word + 1)
        ids[word] = last
    sentence = Sentence()
    for word in words:
        row = Row(ids[word], word.form, word.lemma, word.upos, word.xpos, word.feats)
        row.deps = sorted({Dependency(ids[head], label) for head, label in word.deps})
        if word.copy_of:
            row.misc = f"{COPY_OF}{ids[word.copy_of]}"
            sentence.empty_nodes.append(row)
            continue
        row.head, row.deprel = ids[word.head].word, word.deprel
        if word.head is None:
            row.deps.insert(0, Dependency(ROOT, "root"))
        sentence.words.append(row)
    start = 0
    for end, following in enumerate([*overt[1:], None], start=1):
        if following and following.fused:
            continue
        misc = NO_SPACE_AFTER if following and following.glued else UNSET
        if end - start > 1:
            form = "".join(word.form for word in overt[start:end])
            sentence.multiword_tokens.append(SurfaceToken(start + 1, end, form, misc=misc))
        else:
            sentence.words[start].misc = misc
        start = end
    return sentence


def copied(words: Iterable[Word]) -> list[Word]:
    """Copies that point at each other. Edges from other words stay only on a phrase's head."""
    copies = {word: replace(word) for word in words}
    for copy in copies.values():
        inside = copy.head in copies
        copy.deps = [
            (copies.get(head) if head else None, label)
            for head, label in copy.deps
            if head in copies
        ] + [edge for edge in copy.deps if not inside and edge[0] is copy.head]
        if copy.head and inside:
            copy.head = copies[copy.head]
    result = list(copies.values())
    if result:
        result[0].glued = result[0].fused = False
    return result


def top_of(phrase: Sequence[Word]) -> Word:
    """The word whose head lies outside the phrase."""
    return next(word for word in phrase if word.head not in phrase)


def children(head: Word, words: Iterable[Word], *relations: str) -> list[Word]:
    """The dependents of `head` in the tree: all, or those with one of these relations."""
    return [
        word
        for word in words
        if word.head is head and (not relations or relation_of(word.deprel) in relations)
    ]


def subtree(top: Word, words: Iterable[Word]) -> list[Word]:
    def is_under(word: Word | None) -> bool:
        while word and word is not top:
            word = word.head
        return word is top

    return [word for word in words if is_under(word)]


def capitalised(words: list[Word]) -> list[Word]:
    words[0].form = words[0].form[0].upper() + words[0].form[1:]
    return words
