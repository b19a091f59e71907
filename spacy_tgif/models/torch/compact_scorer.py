"""The parser's scorers at a fraction of the arithmetic, for pipelines that must be quick."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from spacy_tgif.models.torch.biaffine import LEAK
from spacy_tgif.models.torch.graph_scorer import RARE_EDGE_LOGIT, NodeScorer


class CompactScorer(NodeScorer):
    """All kinds of arc share one projection for each role, and differ in their bilinear form.

    Both kinds of label come from one hidden layer over the dependent and the head, so their
    cost hardly grows with the number of labels.
    """

    def __init__(
        self,
        *,
        width: int,
        arc_size: int,
        label_size: int,
        dropout: float,
        basic_labels: int,
        enhanced_labels: int,
        enhanced_arcs: bool = True,
    ) -> None:
        labels = {"basic": basic_labels, "enhanced": enhanced_labels}
        super().__init__(width=width, dropout=dropout, labels=labels, enhanced_arcs=enhanced_arcs)
        self.sizes = [arc_size, arc_size, label_size, label_size]  # Dependent and head, twice.
        self.roles = nn.Linear(width, sum(self.sizes))
        # Its bias scores a head alone.
        self.forms = nn.Linear(arc_size, len(self.arc_kinds) * arc_size)
        self.extra_bias = nn.Parameter(torch.tensor(RARE_EDGE_LOGIT))
        for kind in self.label_kinds:
            self.add_module(f"{kind}_labels", nn.Linear(label_size, labels[kind]))
        for name, weight in self.named_parameters():
            if name.startswith(("forms", "basic_labels", "enhanced_labels")):
                nn.init.zeros_(weight)

    def score(self, nodes: Tensor) -> tuple[dict[str, Tensor], Callable[[str, Tensor], Tensor]]:
        dependents, heads, labelled, labelling = self.roles(nodes).split(self.sizes, dim=2)
        forms = self.forms(self._activate(dependents)).chunk(len(self.arc_kinds), dim=2)
        heads = self._activate(heads).mT
        arcs = {kind: form @ heads for kind, form in zip(self.arc_kinds, forms, strict=True)}
        if "extra" in arcs:
            arcs["extra"] = arcs["extra"].float() + self.extra_bias

        def labels(kind: str, edges: Tensor) -> Tensor:
            own, dependent, head = edges.T
            pairs = self._activate(labelled[own, dependent] + labelling[own, head])
            return self.get_submodule(f"{kind}_labels")(pairs)

        return arcs, labels

    def _activate(self, hidden: Tensor) -> Tensor:
        return self.dropout(nn.functional.leaky_relu(hidden, LEAK))
