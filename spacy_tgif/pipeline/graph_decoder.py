"""From the parser's scores to the trees and graphs of sentences."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from spacy_tgif.decoding.best_tree import best_tree
from spacy_tgif.layers.graph_scorer import IMPOSSIBLE, GraphScores
from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.schemes.tree_graph import decode_graph
from spacy_tgif.ud.sentence import Sentence


class GraphDecoder:
    def __init__(self, inventory: LabelInventory, *, attested_only: bool) -> None:
        self.inventory = inventory
        self.attested_only = attested_only

    @torch.no_grad()
    def decode(self, scores: GraphScores, sentences: Sequence[Sentence]) -> None:
        basic_arcs = scores.basic_arcs.log_softmax(dim=2).cpu().numpy()
        tree_arcs = scores.tree_arcs.log_softmax(dim=2).cpu().numpy()
        extra_arcs = scores.extra_arcs.sigmoid().cpu().numpy()
        basic, enhanced, chances = [], [], []
        for index, sentence in enumerate(sentences):
            n = len(sentence.words) + 1
            heads = best_tree(basic_arcs[index, :n, :n])
            tree = best_tree(tree_arcs[index, :n, :n])
            basic += [(index, word, heads[word]) for word in range(1, n)]
            chosen = extra_arcs[index, :n, :n] >= 0.5
            chosen[np.arange(n), tree] = True
            chosen[0] = False
            for word, head in np.argwhere(chosen).tolist():
                enhanced.append((index, word, head))
                chances.append(
                    min(
                        1.0,
                        float(np.exp(tree_arcs[index, word, head]) + extra_arcs[index, word, head]),
                    )
                )
        edges = torch.tensor(basic)
        for (index, word, head), label in zip(
            basic, _best(scores.basic_labels(edges), edges, self.inventory.basic)[0]
        ):
            row = sentences[index].words[word - 1]
            row.head, row.deprel = head, label
        edges = torch.tensor(enhanced)
        out = [[] for _ in sentences]
        for (index, word, head), chance, label, p in zip(
            enhanced, chances, *_best(scores.enhanced_labels(edges), edges, self.inventory.enhanced)
        ):
            out[index].append((word, head, label, chance * p))
        for sentence, own in zip(sentences, out):
            decode_graph(
                sentence, own, self.inventory.lexicaliser, attested_only=self.attested_only
            )


def _best(logits: Tensor, edges: Tensor, labels: list[str]):
    for_root = torch.tensor([label.startswith("root") for label in labels])
    best = logits.masked_fill(for_root != (edges[:, 2:] == 0), IMPOSSIBLE).softmax(dim=1).max(dim=1)
    return [labels[i] for i in best.indices.tolist()], best.values.tolist()
