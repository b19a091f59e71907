"""What a researcher should know before hours of training."""

import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.training.loop import create_train_batches
from spacy.util import load_model_from_config, registry, resolve_dot_names
from thinc.api import Config, ConfigValidationError
from tqdm import tqdm

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import shims_of
from spacy_tgif.models.torch.pretrained_encoder import PretrainedEncoder
from spacy_tgif.models.torch.word_pieces import WordPieces
from spacy_tgif.text.spelling import plain
from spacy_tgif.trained import SHIPPED
from spacy_tgif.training.data.columns import OPTIONAL_COLUMNS, filled_columns
from spacy_tgif.training.loop import is_trained, updates
from spacy_tgif.training.results import read_meta
from spacy_tgif.training.settings import KEYS, option
from spacy_tgif.training.stages import Run
from spacy_tgif.ud.reader import read_sentences

_SAMPLE_EXAMPLES = 100
_TIMED_STEPS = 2
_POOR_COVERAGE, _USELESS_COVERAGE = 0.02, 0.5


def check_settings(run: Run) -> None:
    """Refuse at once what would otherwise fail, or be ignored, only after some training."""
    settings = run.settings
    for name in ("local", "text", "silver", "raw_text", "meta", "generic"):
        if (path := getattr(settings, name)) and not Path(path).exists():
            raise InputError(f"{option(name)} {path}: no such file or folder; correct the path")
    read_meta(settings.meta)
    named = {each.partition(".")[0] for each in settings.overrides} | set(settings.from_generic)
    if idle := named - set(run.stages):
        raise InputError(
            f"--set or --from-generic names {min(idle)}, which is no stage of this run; "
            f"use {', '.join(run.stages)}"
        )
    if settings.raw_text and settings.silver:
        raise InputError("--raw-text makes the silver data; leave out either it or --silver")
    if settings.basic_trees and settings.enhance:
        raise InputError("--enhance and --basic-trees exclude each other; leave out one of them")
    for stage in run.stages:
        run.config(stage)


def describe_settings(run: Run) -> Iterator[str]:
    """Yield the settings in force, and a line for each that belongs to a stage that is left out."""
    chosen = run.settings.chosen()
    yield "Settings: " + ", ".join(f"{name} = {json.dumps(v)}" for name, v in chosen.items())
    for name in chosen.keys() & KEYS.keys():
        reasons = [run.reason_to_skip(stage) for stage in KEYS[name].stages]
        if all(reasons):
            yield f"{name} has no effect. {reasons[0]}"


@contextmanager
def explaining_config_errors(stage: str) -> Iterator[None]:
    try:
        yield
    except ConfigValidationError as error:
        cause = " ".join(str(error).partition("\n{")[0].split())
        raise InputError(
            f"the {stage} stage's config is not valid ({cause}); correct it, the preset or --set"
        ) from error


def check_inputs(stage: str, config: Config) -> None:
    """Refuse to train a stage before the steps whose results it reads."""
    for name, step in (("train", "treebanks"), ("charlm", "charlm"), ("mentor", "mentor")):
        if (path := config["paths"].get(name)) and not Path(path).exists():
            raise InputError(f"{path}: {stage} needs this; run the {step} step first")


def try_stages(run: Run) -> None:
    """Report on the columns and the encoder's coverage, and time a few steps of each stage."""
    treebank = run.corpus("train")
    print(*describe_columns(treebank), sep="\n")
    seconds = {}
    for stage in run.stages:
        config = run.config(stage)
        is_done = not run.settings.force and is_trained(config, run.output(stage))
        if not is_done and "trainer" not in config:
            with explaining_config_errors(stage):
                nlp, examples = trial_pipeline(config)
                for line in describe_coverage(nlp, treebank):
                    print(line)
                seconds[stage] = estimate_seconds(nlp, examples)
    if seconds:
        parts = ", ".join(f"{stage} {tqdm.format_interval(own)}" for stage, own in seconds.items())
        total = tqdm.format_interval(sum(seconds.values()))
        print(f"Estimated training time, without evaluations: {total} ({parts})")


def describe_columns(treebank: Path) -> Iterable[str]:
    sentences = list(read_sentences(treebank))
    yield f"{treebank}: {len(sentences)} sentences, {sum(len(s.words) for s in sentences)} words"
    filled = filled_columns(sentences)
    for column, consequence in OPTIONAL_COLUMNS.items():
        if column not in filled:
            yield f"{column} is empty: {consequence}"


def trial_pipeline(config: Config) -> tuple[Language, list[Example]]:
    """A stage's components, initialized on no earlier stage and on these few examples alone."""
    config = config.copy()
    config["paths"] |= {
        key: None for key in ("charlm", "mentor", "generic") if key in config["paths"]
    }
    if config["paths"].get("encoder") != SHIPPED:  # That one gets its word pieces there.
        config["initialize"]["after_init"] = None
    nlp = load_model_from_config(config.interpolate(), auto_fill=True)
    examples = list(islice(_train_set(nlp)(nlp), _SAMPLE_EXAMPLES))
    nlp.initialize(lambda: examples)
    return nlp, examples


def describe_coverage(nlp: Language, treebank: Path) -> Iterable[str]:
    modules = (shim.module for _, component in nlp.pipeline for shim in shims_of(component))
    for encoder in islice((each for each in modules if isinstance(each, PretrainedEncoder)), 1):
        forms = Counter(
            plain(word.form) for each in read_sentences(treebank) for word in each.words
        )
        yield _coverage(encoder.word_pieces, forms, nlp.config["paths"]["encoder"])


def estimate_seconds(nlp: Language, examples: list[Example]) -> float:
    """For all of a stage's steps, from timing a few."""
    settings = registry.resolve(nlp.config.interpolate()["training"])
    batches = create_train_batches(nlp, lambda _: examples, settings["batcher"], max_epochs=-1)
    steps = updates(nlp, settings, batches)
    next(steps)  # The first also allocates the optimizer's memory.
    start = time.perf_counter()
    for _ in range(_TIMED_STEPS):
        next(steps)
    return (time.perf_counter() - start) / _TIMED_STEPS * settings["max_steps"]


def _train_set(nlp: Language) -> Any:
    config = nlp.config.interpolate()
    return resolve_dot_names(config, [config["training"]["train_corpus"]])[0]


def _coverage(word_pieces: WordPieces, forms: Counter[str], name: str) -> str:
    split = [(word_pieces(form), count) for form, count in forms.items()]
    pieces = sum(len(own) * count for own, count in split) / forms.total()
    unknown = sum(count for own, count in split if word_pieces.unknown in own) / forms.total()
    report = f"{name}: {pieces:.2f} pieces a word; {unknown:.1%} of words have unknown characters"
    remedy = "choose one that knows this script with --encoder"
    if unknown > _USELESS_COVERAGE:
        raise InputError(f"{report}; {remedy}")
    return f"{report}, which will cost accuracy; {remedy}" if unknown > _POOR_COVERAGE else report
