"""The losses of a student that learns a teacher's scores (Hinton et al., 2015)."""

import torch
from torch import Tensor
from torch.nn import functional

from spacy_tgif.models.torch.graph_scorer import GraphScores

# Above 1, the teacher's second choices count too. Its square keeps the gradients' size.
_TEMPERATURE = 2.0


def choice_imitation(student: Tensor, teacher: Tensor) -> Tensor:
    """Both are (..., option) logits. Return a loss for each choice."""
    own, theirs = ((logits / _TEMPERATURE).log_softmax(-1) for logits in (student, teacher))
    return _TEMPERATURE**2 * (theirs.exp() * (theirs - own)).sum(-1)


def answer_imitation(student: Tensor, teacher: Tensor) -> Tensor:
    """Both are logits of "yes". Return a loss for each."""
    return _TEMPERATURE**2 * functional.binary_cross_entropy_with_logits(
        student / _TEMPERATURE, (teacher / _TEMPERATURE).sigmoid(), reduction="none"
    )


def graph_imitation(student: GraphScores[Tensor], teacher: GraphScores[Tensor]) -> Tensor:
    """Labels are compared on the edges that the teacher likes best."""
    own, theirs, is_word = student.arcs, teacher.arcs, teacher.is_word
    by_word = answer_imitation(own["extra"], theirs["extra"]).sum(-1)
    for kind in ("basic", "tree"):
        by_word = by_word + choice_imitation(own[kind], theirs[kind])
    loss = (by_word * is_word).sum()
    for kind, is_edge in (
        ("basic", _is_best(theirs["basic"])),
        ("enhanced", _is_best(theirs["tree"]) | (theirs["extra"] > 0)),
    ):
        edges = (is_edge & is_word[:, :, None]).nonzero()
        with torch.no_grad():
            labels = teacher.labels(kind, edges)
        loss = loss + choice_imitation(student.labels(kind, edges), labels).sum()
    return loss


def _is_best(arcs: Tensor) -> Tensor:
    return arcs.argmax(-1, keepdim=True) == torch.arange(arcs.shape[-1], device=arcs.device)
