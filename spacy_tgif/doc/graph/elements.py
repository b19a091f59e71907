"""The nodes and edges of the graph that users read."""

from dataclasses import dataclass, field

from spacy.tokens import Token

from spacy_tgif.ud.kinds import TREE
from spacy_tgif.ud.labels import split_label


@dataclass(frozen=True, slots=True, repr=False)
class Node:
    """A word or an empty node.

    `id` is its CoNLL-U id within its sentence. `token` is the Token in which the word starts,
    and None for an empty node. `lemma` is UD's, whichever pipeline made the Token.
    """

    id: str
    form: str
    token: Token | None = field(compare=False)
    lemma: str = field(compare=False)
    # Its characters, or for an empty node its neighbour's. They tell apart equal words.
    _extent: tuple[int, int]

    def __str__(self) -> str:
        return self.form

    def __repr__(self) -> str:
        return f"Node({self.id}, {self.form!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Edge:
    """`head` is None for the root. `score` is the model's probability, and None for gold.

    `is_basic` says that the basic tree joins the same words by the same universal relation.
    `kind` is "tree", an enhancement such as "control", or "other".
    """

    head: Node | None
    label: str
    dependent: Node
    is_basic: bool = field(compare=False)
    score: float | None = field(compare=False)
    kind: str = field(default=TREE, compare=False)

    @property
    def relation(self) -> str:
        """The universal relation is "obl" in `obl:in`."""
        return split_label(self.label).relation

    @property
    def subtype(self) -> str | None:
        """The subtype is "agent" in `obl:agent`, and None where there is none."""
        return split_label(self.label).subtype

    @property
    def marker(self) -> str | None:
        """The marker is the label's adposition, conjunction or case, such as "in" in `obl:in`."""
        return split_label(self.label).marker

    def __repr__(self) -> str:
        return f"{self.label}({self.head or 'ROOT'}, {self.dependent})"
