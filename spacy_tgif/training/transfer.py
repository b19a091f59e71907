"""The second stage of TGIF's fine-tuning: one language starts from the generic weights."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from spacy.language import Language
from spacy.pipeline import Tagger
from torch import Tensor

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import shims_of
from spacy_tgif.pipeline.morphologizer import BundleMorphologizer
from spacy_tgif.pipeline.parser.component import Parser


def copy_weights(source: Language, target: Language) -> None:
    """`target` keeps its own labels and lexicons, so its language may be new to `source`.

    Of an output layer, it takes the rows of the labels that both have.
    """
    for name, component in target.pipeline:
        if name in source.component_names and not _copy(source.get_pipe(name), component):
            raise InputError(
                f"{source.path}: its {name} has another architecture than this config's; "
                "train further with the config.cfg in that folder"
            )


def _copy(trained: Any, component: Any) -> bool:
    """An encoder is taken as it is, since it may have been trimmed or narrowed."""
    if not hasattr(component, "listener_map"):
        return copy_component(trained, component)
    [own], [theirs] = shims_of(component), shims_of(trained)
    if own.module_class is theirs.module_class:
        own.from_bytes(theirs.to_bytes())
    return own.module_class is theirs.module_class


def copy_component(trained: Any, component: Any) -> bool:
    """Return False, and copy nothing, if the two have different architectures."""
    own_labels, their_labels = _labels(component), _labels(trained)
    copies = []
    try:
        for own, theirs in zip(shims_of(component), shims_of(trained), strict=True):
            weights, untrained = theirs.module.state_dict(), own.module.state_dict()
            weights.pop("conventions", None)  # They belong to the treebanks of another run.
            for key in weights.keys() & own_labels.keys():
                weights[key] = _shared_rows(
                    weights[key], their_labels[key], untrained[key], own_labels[key]
                )
            is_same_kind = type(own.module) is type(theirs.module)
            if not is_same_kind or _shapes(weights) != _shapes(untrained):
                return False
            copies.append((own.module, weights))
    except (KeyError, RuntimeError, ValueError):
        return False
    for module, weights in copies:
        module.load_state_dict(weights)
    return True


def _shapes(weights: dict[str, Tensor]) -> dict[str, Any]:
    return {name: weight.shape for name, weight in weights.items()}


def _labels(component: Any) -> dict[str, Sequence[str]]:
    """What the rows stand for, in each weight that has rows for labels."""
    if isinstance(component, Parser):
        inventory = component.cfg["inventory"]
        names = product(("basic", "enhanced"), ("weight", "bias"))
        return {f"{kind}_labels.{part}": inventory[kind] for kind, part in names}
    labels: Sequence[str]
    if isinstance(component, BundleMorphologizer):
        labels = component.values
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
