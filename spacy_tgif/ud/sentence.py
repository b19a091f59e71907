"""A sentence with everything that CoNLL-U can say about it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from spacy_tgif.ud.labels import relation_of

UNSET = "_"
NO_SPACE_AFTER = "SpaceAfter=No"
_LANGUAGE = re.compile(r"#\s*lang\s*=\s*([A-Za-z]{2,3})(?:[-_]\S*)?\s*")


class NodeId(NamedTuple):
    """Word 3 is (3, 0) and empty node 3.1 is (3, 1), so that ids sort in file order."""

    word: int
    empty: int = 0

    def __str__(self) -> str:
        return f"{self.word}.{self.empty}" if self.empty else str(self.word)


ROOT = NodeId(0)


class Dependency(NamedTuple):
    """An enhanced edge, held by its dependent."""

    head: NodeId
    label: str
    score: float | None = None


@dataclass(slots=True)
class Row:
    """A word or an empty node. `head` is 0 for the root and None where unset."""

    id: NodeId
    form: str
    lemma: str = UNSET
    upos: str = UNSET
    xpos: str = UNSET
    feats: str = UNSET
    head: int | None = None
    deprel: str = UNSET
    deps: list[Dependency] = field(default_factory=list)
    misc: str = UNSET

    @property
    def is_attached(self) -> bool:
        """Whether it has both HEAD and DEPREL."""
        return self.head is not None and self.deprel != UNSET

    def has(self, feature: str) -> bool:
        return feature in self.feats.split("|")

    def is_basic(self, head: NodeId, label: str) -> bool:
        """Whether the basic tree has this incoming edge, subtypes and markers aside."""
        return head == (self.head, 0) and relation_of(label) == relation_of(self.deprel)


class SurfaceToken(NamedTuple):
    """The text of words `first` to `last`, counted from 1: a multi-word token if they differ."""

    first: int
    last: int
    form: str
    feats: str = UNSET
    misc: str = UNSET

    @property
    def space_after(self) -> bool:
        return NO_SPACE_AFTER not in self.misc.split("|")


@dataclass(slots=True)
class Sentence:
    words: list[Row] = field(default_factory=list)
    empty_nodes: list[Row] = field(default_factory=list)
    multiword_tokens: list[SurfaceToken] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    line: int = field(default=0, compare=False)  # Where it starts, if it came from a file.

    @property
    def nodes(self) -> list[Row]:
        """Words and empty nodes, in file order."""
        if not self.empty_nodes:
            return self.words
        return sorted(self.words + self.empty_nodes, key=lambda row: row.id)

    @property
    def text(self) -> str:
        return "".join(token.form + " " * token.space_after for token in self.tokens()).rstrip(" ")

    @property
    def has_graph(self) -> bool:
        return any(word.deps for word in self.words)

    @property
    def starts_paragraph(self) -> bool:
        return any(comment.startswith(("# newpar", "# newdoc")) for comment in self.comments)

    def tokens(self) -> Iterator[SurfaceToken]:
        multiword = {token.first: token for token in self.multiword_tokens}
        last = 0
        for number, word in enumerate(self.words, start=1):
            if number > last:
                token = multiword.get(number) or SurfaceToken(
                    number, number, word.form, misc=word.misc
                )
                last = token.last
                yield token

    def forms_of(self, token: SurfaceToken) -> tuple[str, ...]:
        return tuple(word.form for word in self.words[token.first - 1 : token.last])

    def state_language(self, lang: str | None) -> None:
        """Put a `# lang` comment in the place of any other. None leaves the sentence as it is."""
        if lang and lang != stated_language(self.comments):
            others = (comment for comment in self.comments if not _LANGUAGE.fullmatch(comment))
            self.comments = [*others, f"# lang = {lang}"]

    def metadata(self) -> dict[str, str]:
        """The `# key = value` comments."""
        pairs = (comment[1:].partition("=") for comment in self.comments)
        return {key.strip(): value.strip() for key, _, value in pairs if value.strip()}


@lru_cache(maxsize=8192)
def features_of(column: str) -> dict[str, str]:
    """Return the keys and values of FEATS or MISC. The result is shared, so do not change it."""
    return dict(pair.partition("=")[::2] for pair in column.split("|") if pair not in ("", UNSET))


def stated_language(comments: Iterable[str]) -> str | None:
    """Return the code in a comment such as `# lang = de`."""
    return next((found[1].lower() for found in map(_LANGUAGE.fullmatch, comments) if found), None)
