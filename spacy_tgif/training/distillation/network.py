"""The torch modules of a parser stage, run on a whole batch at once."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from spacy.language import Language
from torch import Tensor, nn
from torch.nn import functional

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import ModuleShim, shim_of
from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL
from spacy_tgif.models.torch.graph_scorer import IMPOSSIBLE
from spacy_tgif.models.torch.packing import shared_rows
from spacy_tgif.training.distillation.batches import Answers, Batch

TAGGERS = {"tag": "tagger", "bundle": "morphologizer"}  # The component for each column.
_REQUIRED = ("transformer", "tgif_senter", "tgif_parser")
_YES_OR_NO = ("starts", "extra arcs")
_WORDS_PER_EXTRA_EDGE = 6  # A teacher labels its likeliest extra edges, one for so many words.


class _Outputs(NamedTuple):
    logits: dict[str, Tensor]  # (word, ...), for all but the labels of edges
    labels: Callable[[str, Tensor, Tensor], Tensor]  # A kind, words and their heads' columns.


class Network(nn.Module):
    """It shares its modules with the pipeline, which so learns whatever this does."""

    def __init__(self, nlp: Language) -> None:
        super().__init__()
        names = [name for name in nlp.pipe_names if name != "tgif_cleaner"]
        models: dict[str, Any] = {name: nlp.get_pipe(name).model for name in names}  # type: ignore[attr-defined]
        self.parts: Any = nn.ModuleDict({name: shim_of(own).module for name, own in models.items()})
        self.taggers = {column: name for column, name in TAGGERS.items() if name in names}
        weights = {name: models[name].layers[0].attrs["grad_factor"] for name in names[1:]}
        owners = {"starts": "tgif_senter", **self.taggers}
        self._weight = lambda output: weights[owners.get(output, "tgif_parser")]

    def loss(self, batch: Batch, answers: Answers) -> Tensor:
        """The sum over the batch's words."""
        logits, labels = self._outputs(batch)
        every_word = torch.arange(len(batch.cells), device=batch.cells.device)
        logits["basic"] = labels("basic", every_word, answers.basic_heads)
        logits["enhanced"] = labels("enhanced", *answers.edges.T)
        counted = {"starts": batch.follows_word, "enhanced": answers.edge_weights}
        losses = [
            self._weight(name)
            * (_loss(name, own, answers.choices[name]) * counted.get(name, 1)).sum()
            for name, own in logits.items()
        ]
        return torch.stack(losses).sum()

    @torch.no_grad()
    def answers(self, batch: Batch) -> Answers:
        """What it believes, for a student to learn."""
        logits, labels = self._outputs(batch)
        choices = {
            name: own.sigmoid() if name in _YES_OR_NO else own.softmax(dim=1)
            for name, own in logits.items()
        }
        words, columns = choices["extra arcs"].shape
        chances, extra = choices["extra arcs"].flatten().topk(words // _WORDS_PER_EXTRA_EDGE)
        every_word = torch.arange(words, device=extra.device)
        basic_heads, tree_heads = (choices[f"{kind} arcs"].argmax(1) for kind in ("basic", "tree"))
        dependents = torch.cat([every_word, extra // columns])
        heads = torch.cat([tree_heads, extra % columns])
        choices["basic"] = labels("basic", every_word, basic_heads).softmax(dim=1)
        choices["enhanced"] = labels("enhanced", dependents, heads).softmax(dim=1)
        weights = functional.pad(chances, (words, 0), value=1.0)
        return Answers(choices, torch.stack([dependents, heads], dim=1), weights, basic_heads)

    def _outputs(self, batch: Batch) -> _Outputs:
        encoder, parser = self.parts["transformer"], self.parts["tgif_parser"]
        inputs = shared_rows(batch.pieces, batch.owners, batch.positions, encoder.pretrained.dtype)
        words = encoder.mix(encoder.layers_at(inputs, batch.places))
        logits = {column: self.parts[name].logits(words) for column, name in self.taggers.items()}
        [logits["starts"]] = self.parts["tgif_senter"]([words])
        nodes = functional.embedding(batch.nodes, torch.cat([parser.root[None], words]))
        arcs, score_labels = parser.score(parser.dropout(nodes))
        rows, columns = batch.cells.T
        candidates = torch.arange(nodes.shape[1], device=nodes.device)
        elsewhere = batch.sentences[rows] != batch.sentences[rows, columns][:, None]
        barred = (elsewhere & (candidates > 0)) | (candidates == columns[:, None])
        for kind, own in arcs.items():
            logits[f"{kind} arcs"] = own[rows, columns].masked_fill(barred, IMPOSSIBLE)

        def labels(kind: str, dependents: Tensor, heads: Tensor) -> Tensor:
            return score_labels(kind, torch.cat([batch.cells[dependents], heads[:, None]], dim=1))

        return _Outputs(logits, labels)


def _loss(name: str, logits: Tensor, answer: Tensor) -> Tensor:
    if name in _YES_OR_NO:
        return functional.binary_cross_entropy_with_logits(logits, answer.float(), reduction="none")
    if answer.is_floating_point():
        return functional.cross_entropy(logits, answer, reduction="none")
    return functional.cross_entropy(logits, answer, ignore_index=UNKNOWN_LABEL, reduction="none")


def encoder_shim(nlp: Language) -> ModuleShim:
    return shim_of(nlp.get_pipe("transformer").model)  # type: ignore[attr-defined]


def check_components(nlp: Language) -> None:
    known = {*_REQUIRED, *TAGGERS.values(), "tgif_cleaner"}
    parser: Any = nlp.get_pipe("tgif_parser") if "tgif_parser" in nlp.pipe_names else None
    is_known = set(_REQUIRED) <= set(nlp.pipe_names) <= known
    if not is_known or parser.method != "tree-graph" or parser.decoding.graph_only:
        raise InputError(
            f"batched training serves {', '.join(_REQUIRED)} with the tree-graph method, and "
            f"perhaps a tagger and a morphologizer; this stage has {', '.join(nlp.pipe_names)}. "
            "Use a config without a [trainer] for other components and methods"
        )
