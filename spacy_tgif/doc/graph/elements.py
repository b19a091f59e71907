"""The nodes and edges of the graph that users read."""

from dataclasses import dataclass, field

from spacy.tokens import Token

from spacy_tgif.ud.kinds import TREE
from spacy_tgif.ud.labels import split_label


@dataclass(frozen=True, slots=True, repr=False)
class Node:
    """A word or an empty node.

    Attributes:
        id: Its CoNLL-U id within its sentence, such as "3" or "3.1".
        form: Its form. A predicted empty node repeats the word that was elided, or has "_".
        token: The Token in which the word starts. An empty node has none.
        lemma: Its lemma, which is UD's whichever pipeline made the Token.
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
    """An edge of the graph.

    Attributes:
        head: The governing node. The root's edge has none.
        label: The whole label, such as `obl:in`, `obl:agent` or `acl:relcl:to`.
        dependent: The governed node.
        is_basic: Whether the basic tree joins the same words by the same universal relation.
        score: The model's probability for the edge with its label. Edges from a file or from the
            enhancer alone have none.
        kind: "tree", an enhancement such as "control", or "other".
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
