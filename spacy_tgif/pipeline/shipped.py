"""The pipelines in the package: English, and one that serves many languages.

Each of those languages has a folder of its own small components, which replace the generic ones,
and a list of the labels that the shared tagger and parser may give it.
"""

from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.util import dict_to_dot, load_model_from_path, registry

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import shim_of
from spacy_tgif.pipeline.edit_trees import make_lemmatizers_trainable
from spacy_tgif.trained import ENGLISH, LABELS, LANGUAGES, MULTILINGUAL, shipped_languages

ANY_LANGUAGE = ("mul", "xx")


@registry.languages("be")
class Belarusian(Language):
    """spaCy has no class for this language, and `nlp.lang` comes from the class."""

    lang = "be"


def load_shipped(
    lang: str | None, config: dict[str, Any] | None = None, **options: Any
) -> Language:
    """`config` and `options` are those of `spacy.load`."""
    overrides = dict_to_dot(config or {}, for_overrides=True)
    configured = overrides.pop("nlp.lang", None)
    if lang and configured and lang != configured:
        raise InputError(f"lang is {lang!r}, and the config's nlp.lang is {configured!r}; give one")
    lang = next((code for code in (lang, configured) if code is not None), "en")
    lang = "mul" if lang in ANY_LANGUAGE else lang
    if lang not in (*shipped_languages(), "mul"):
        raise InputError(
            f"no shipped pipeline reads the language {lang!r}; use one of "
            f"{', '.join(shipped_languages())}, or mul for any text, or train a pipeline with "
            "`spacy-tgif train TREEBANK --lang CODE --preset laptop --output FOLDER`"
        )
    if lang in ("en", "mul"):
        path = ENGLISH if lang == "en" else MULTILINGUAL
        return make_lemmatizers_trainable(load_model_from_path(path, config=overrides, **options))
    nlp = load_model_from_path(MULTILINGUAL, config=overrides | {"nlp.lang": lang}, **options)
    specialise(nlp, MULTILINGUAL / LANGUAGES / lang)
    return nlp


def specialise(nlp: Language, folder: Path) -> None:
    """Turn the generic pipeline into that of the language whose parts are in `folder`."""
    labels: Any = srsly.read_json(folder / LABELS)
    component: Any
    for name, component in nlp.components:
        if (folder / name).is_dir():
            component.from_disk(folder / name, exclude=["vocab"])
        elif name == "morphologizer":
            component.choose_among(labels["bundles"])
        elif name == "tgif_parser":
            _keep_labels(component, labels["parser"])


def _keep_labels(parser: Any, inventory: dict[str, Any]) -> None:
    shim = shim_of(parser.model)
    weights, sizes = shim.module.state_dict(), {}
    for kind in ("basic", "enhanced"):
        rows = {label: row for row, label in enumerate(parser.label_data[kind])}
        kept = [rows[label] for label in inventory[kind]]
        sizes[f"{kind}_labels"] = len(kept)
        for name in (f"{kind}_labels.weight", f"{kind}_labels.bias"):
            weights[name] = weights[name][kept]
    shim.rebuild(weights, **sizes)
    parser.cfg["inventory"] = inventory
