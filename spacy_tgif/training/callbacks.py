"""The callbacks of the training configs."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import torch
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer
from spacy.util import registry, resolve_dot_names

from spacy_tgif.errors import InputError
from spacy_tgif.models.adapted_shim import refuse_adapters
from spacy_tgif.models.shim import ModuleShim, shims_of
from spacy_tgif.models.torch.word_encoder import WordEncoder
from spacy_tgif.pipeline.shipped import load_parser_stage
from spacy_tgif.trained import SHIPPED
from spacy_tgif.training.encoders.narrowing import narrow
from spacy_tgif.training.encoders.trimming import Trimming, trim
from spacy_tgif.training.from_shipped import start_from_shipped
from spacy_tgif.training.transfer import copy_weights

_SHOWN_EXAMPLES = 100  # Enough for components that are given their labels.
_NARROWING_CUTS = 3
_NARROWING_WORDS = 16_000


@registry.callbacks("spacy_tgif.initialize_on_treebank.v1")
def create_initialize_on_treebank(
    generic: str | None = None, language: str | None = None, trimming: dict[str, Any] | None = None
) -> Callable[[Language], Language]:
    """As `initialize.after_init`, initialize the components on all the gold data.

    spaCy shows them only the first 100 examples, so their labels and lexicons would be incomplete.
    With `paths.teacher`, they take the teacher's labels instead.

    - `generic`: A pipeline with the same components, whose weights they then take. Over the encoder
      `spacy_tgif` they take the multilingual pipeline's, made fit for `language`.
    - `trimming`: Cuts the encoder's vocabulary to its `pieces`. With its `fill`, pieces that the
      corpus lacks take up the room left. Its `marks_case` passes case as a token type, and its
      `four_bits` stores the embeddings in 4 bits.
    """
    try:
        cut = Trimming(**trimming) if trimming else None
    except TypeError:
        fields = ", ".join(Trimming._fields)
        raise InputError(f"trimming is {trimming}; give pieces, and only {fields}") from None
    return partial(_initialize_on_treebank, generic=generic, language=language, trimming=cut)


@registry.callbacks("spacy_tgif.resume.v1")
def create_resume() -> Callable[[Language], Language]:
    """As `initialize.after_init`, prepare a trained pipeline's components for further training."""
    return _restore_edit_trees


@registry.callbacks("spacy_tgif.narrow.v1")
def create_narrow(units: int, within: float) -> Callable[[Language, dict[str, Any]], None]:
    """As `training.before_update`, narrow the encoder's feed-forward layers to `units`.

    That is done in three cuts over the share `within` of the steps. Each cut refits the units that
    stay to do the others' work.
    """
    if not 0 <= within <= 1:
        raise InputError(f"the narrowing's within is {within}; give a share from 0 to 1")
    return partial(_narrow_if_due, units=units, within=within)


def _restore_edit_trees(nlp: Language) -> Language:
    """spaCy does not restore `tree2label` on loading, so every lemma would train as label 0."""
    for _, component in nlp.components:
        if isinstance(component, EditTreeLemmatizer):
            component.tree2label = {tree: label for label, tree in enumerate(component.labels)}
    return nlp


def _initialize_on_treebank(
    nlp: Language, generic: str | None, language: str | None, trimming: Trimming | None
) -> Language:
    config, corpus = nlp.config.interpolate(), _train_set(nlp)
    teacher = config["paths"].get("teacher")
    examples = list(islice(corpus.gold(nlp), _SHOWN_EXAMPLES if teacher else None))
    settings = registry.resolve(config["initialize"])["components"]
    if teacher:
        for name, theirs in load_parser_stage(teacher, exclude=["transformer"]).pipeline:
            if name in nlp.pipe_names and (labels := getattr(theirs, "label_data", None)):
                settings[name] = {"labels": labels}
                own: Any = nlp.get_pipe(name)
                own.cfg.get("labels", []).clear()  # spaCy's tagger would keep its first ones.
    for name, component in nlp.pipeline:
        is_encoder = hasattr(component, "listener_map")
        if hasattr(component, "initialize") and not is_encoder:
            component.initialize(lambda: examples, nlp=nlp, **settings.get(name, {}))
    if generic:
        copy_weights(load_parser_stage(generic), nlp)
    elif config["paths"].get("encoder") == SHIPPED:
        start_from_shipped(nlp, corpus.forms(), language)
    if trimming:
        trim(_encoder(nlp), Counter(corpus.forms()), trimming)
    if conventions := len(getattr(corpus, "other_conventions", ())):
        shim = _encoder(nlp)
        vectors = {"conventions": torch.zeros(conventions, shim.module.width)}
        shim.rebuild(shim.module.state_dict() | vectors, conventions=conventions)
    return nlp


def _narrow_if_due(nlp: Language, now: dict[str, Any], units: int, within: float) -> None:
    last_cut = within * nlp.config["training"]["max_steps"]
    steps = [round(last_cut * (cut + 1) / _NARROWING_CUTS) for cut in range(_NARROWING_CUTS)]
    if due := steps.count(now["step"]):
        shim, left = _encoder(nlp), sum(step >= now["step"] for step in steps)
        refuse_adapters(shim, "narrowed")
        width = shim.cfg["config"]["intermediate_size"]
        sample = _train_set(nlp).sample(_NARROWING_WORDS)
        narrow(shim, sample, round(width * (units / width) ** (due / left)))


def _train_set(nlp: Language) -> Any:
    config = nlp.config.interpolate()
    return resolve_dot_names(config, [config["training"]["train_corpus"]])[0]


def _encoder(nlp: Language) -> ModuleShim:
    for shim in (shim for _, component in nlp.pipeline for shim in shims_of(component)):
        if isinstance(shim.module, WordEncoder):
            return shim
    raise InputError(
        "trimming, narrowing and other_conventions need a spacy_tgif.WordTransformer.v1, which "
        "this stage lacks; leave them out"
    )
