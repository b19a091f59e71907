"""The second stage of TGIF's fine-tuning: one language starts from the generic weights."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer, Tagger
from torch import Tensor

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import shims_of
from spacy_tgif.pipeline.parser.component import Parser


def copy_weights(source: Language, target: Language) -> None:
    """`target` keeps its own labels and lexicons, so its language may be new to `source`.

    Of an output layer, it takes the rows of the labels that both have.
    """
    for name, component in target.pipeline:
        if name not in source.component_names:
            continue
        trained = source.get_pipe(name)
        own_labels, their_labels = _labels(component), _labels(trained)
        try:
            for own, theirs in zip(shims_of(component), shims_of(trained), strict=True):
                weights, untrained = theirs.module.state_dict(), own.module.state_dict()
                for key in weights.keys() & own_labels.keys():
                    weights[key] = _shared_rows(
                        weights[key], their_labels[key], untrained[key], own_labels[key]
                    )
                own.module.load_state_dict(weights)
        except (KeyError, RuntimeError, ValueError) as error:
            raise InputError(
                f"{source.path}: its {name} has another architecture or encoder than this "
                "config's; train further with the config.cfg in that folder"
            ) from error


def _labels(component: Any) -> dict[str, Sequence[str]]:
    """What the rows stand for, in each weight that has rows for labels."""
    if isinstance(component, Parser):
        inventory = component.cfg["inventory"]
        return {f"{kind}_labels.weight": inventory[kind] for kind in ("basic", "enhanced")}
    labels: Sequence[str]
    if isinstance(component, EditTreeLemmatizer):
        labels = [component.trees.tree_to_str(tree) for tree in component.labels]
    elif isinstance(component, Tagger):
        labels = component.labels
    else:
        return {}
    return dict.fromkeys(("output.weight", "output.bias"), labels)


def _shared_rows(
    trained: Tensor, trained_labels: Sequence[str], untrained: Tensor, labels: Sequence[str]
) -> Tensor:
    rows = dict(zip(trained_labels, trained.view(len(trained_labels), -1), strict=True))
    result = untrained.clone()
    for label, row in zip(labels, result.view(len(labels), -1), strict=True):
        if label in rows:
            row.copy_(rows[label])
    return result
