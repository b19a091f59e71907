"""The pipelines in the package: English, and one that serves many languages.

Each of those languages has a folder of its own small components, which replace the generic ones,
and a list of the labels that the shared tagger and parser may give it. The large size puts
its own encoder, splitter, taggers and parser into either pipeline.
"""

from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.util import (
    dict_to_dot,
    get_model_meta,
    load_config,
    load_config_from_str,
    load_model,
    load_model_from_config,
    load_model_from_path,
    registry,
)
from thinc.api import Config

from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import ANY_LANGUAGE
from spacy_tgif.lang.identification import AUTO
from spacy_tgif.models.shim import shim_of
from spacy_tgif.trained import (
    ENGLISH,
    LABELS,
    LANGUAGES,
    LARGE,
    LARGE_NAME,
    MULTILINGUAL,
    SIZES,
    shipped_languages,
)

_ROUTER, _TEXTS_TO_ROUTE = "tgif_router", 256


@registry.languages("be")
class Belarusian(Language):
    """spaCy has no class for this language, and `nlp.lang` comes from the class."""

    lang = "be"


def load_shipped(
    lang: str | None, config: dict[str, Any] | None = None, size: str | None = None, **options: Any
) -> Language:
    """`config` and `options` are those of `spacy.load`."""
    overrides = dict_to_dot(config or {}, for_overrides=True)
    lang, size = _chosen("lang", lang, overrides, "en"), _chosen("size", size, overrides, "small")
    lang = "mul" if lang in ANY_LANGUAGE else lang
    if lang == AUTO:
        config = {"nlp": {"lang": "xx", "pipeline": [_ROUTER], "batch_size": _TEXTS_TO_ROUTE}}
        config |= {"components": {_ROUTER: {"factory": _ROUTER, "size": size}}}
        config = load_config_from_str(Config(config).to_str(), overrides)
        return load_model_from_config(config, auto_fill=True, **options)
    _check_language(lang, size)
    small = ENGLISH if lang == "en" else MULTILINGUAL
    overrides |= {} if lang in ("en", "mul") else {"nlp.lang": lang}
    folders = [small, LARGE] if size == "large" else [small]
    own = folders[-1] / LANGUAGES / lang / LABELS
    labels: Any = srsly.read_json(own) if own.exists() else {}
    for key, value in {"conventions": True, **labels.get("decoding", {})}.items():
        overrides.setdefault(f"components.tgif_parser.{key}", value)
    nlp = _load_parts(folders, lang, overrides, **options)
    if labels:
        _fit_to_language(nlp, lang, labels)
    return nlp


def load_parser_stage(name: str, **options: Any) -> Language:
    """Load a pipeline, or the large size's parser stage alone, to start or to learn from."""
    if name != LARGE_NAME:
        return load_model(name, **options)
    on_torch = {"components.transformer.model.runtime": "torch"}
    return load_model_from_path(LARGE, config=on_torch, **options)


def _chosen(name: str, given: str | None, overrides: dict[str, Any], default: str) -> str:
    configured = overrides.pop(f"nlp.{name}", None)
    if given and configured and given != configured:
        raise InputError(
            f"{name} is {given!r}, and the config's nlp.{name} is {configured!r}; give one"
        )
    return next((value for value in (given, configured) if value is not None), default)


def served_languages(size: str) -> list[str]:
    if size not in SIZES:
        raise InputError(f"there is no size {size!r}; use {' or '.join(SIZES)}")
    return shipped_languages(size)


def _check_language(lang: str, size: str) -> None:
    served = served_languages(size)
    if lang not in (*served, "mul"):
        raise InputError(
            f"no shipped pipeline reads the language {lang!r}; use one of "
            f"{', '.join(served)}, or mul for any text, or auto to identify it, "
            "or train a pipeline with "
            "`spacy-tgif train TREEBANK --lang CODE --preset laptop --output FOLDER`"
        )


def _load_parts(
    folders: list[Path], lang: str, overrides: dict[str, Any], **options: Any
) -> Language:
    """Load the first pipeline, with any later one's components in place of their namesakes.

    A component that the language has of its own takes the place of them all.
    """
    config, *later = (load_config(folder / "config.cfg") for folder in folders)
    for other in later:
        names = config["components"].keys() & other["components"].keys()
        config["components"] |= {name: other["components"][name] for name in names}
    config = load_config_from_str(config.to_str(interpolate=False), overrides)
    nlp = load_model_from_config(config, meta=get_model_meta(folders[-1]), **options)
    places = [*folders[1:], folders[0] / LANGUAGES / lang]
    parts = {n: own / n for own in places for n in nlp.component_names if (own / n).is_dir()}
    nlp.from_disk(folders[0], exclude=[*parts, "meta", "config", *options.get("exclude", ())])
    for name, folder in parts.items():
        component: Any = nlp.get_pipe(name)
        component.from_disk(folder, exclude=["vocab"])
    for tag in nlp.pipe_labels.get("tagger", ()):
        nlp.vocab.strings.add(tag)
    return nlp


def _fit_to_language(nlp: Language, lang: str, labels: Any) -> None:
    component: Any
    for name, component in nlp.components:
        if name == "morphologizer":
            component.choose_among(labels["bundles"])
        elif name == "tgif_parser":
            _keep_labels(component, labels["parser"])
        elif name in ("tgif_tokenizer", "tgif_mwt"):
            component.take_lists(lang)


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
