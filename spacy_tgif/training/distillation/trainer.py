"""A `[trainer]` for the parser stage that builds no Docs, and so is not held up by Python."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.util import fix_random_seed, load_model_from_config, registry
from thinc.api import Config

from spacy_tgif.training.checkpoints import Checkpoints
from spacy_tgif.training.distillation.corpus import Augmenter, Corpus, read_corpus
from spacy_tgif.training.distillation.labels import choose_labels, initialize
from spacy_tgif.training.distillation.lessons import Lessons
from spacy_tgif.training.distillation.network import check_components
from spacy_tgif.training.distillation.options import Options
from spacy_tgif.training.distillation.steps import take_steps
from spacy_tgif.training.encoders.trimming import trim_encoder
from spacy_tgif.training.fingerprints import Fingerprint
from spacy_tgif.training.history import History


@registry.misc("spacy_tgif.BatchedTrainer.v1")
def create_trainer(
    words: int,
    mean_sentences: float = 4.0,
    min_label_count: int = 2,
    silver_ratio: float = 2.0,
    language_power: float = 1.0,
    recasing: dict[str, float] | None = None,
    other_conventions: Sequence[str] = (),
    augmenter: Augmenter | None = None,
    trimming: dict[str, Any] | None = None,
    narrow_to: int | None = None,
    taught_ratio: float = 3.0,
    resampling: dict[str, Any] | None = None,
    max_seconds: float | None = None,
    narrow_within: float = 0.3,
) -> Callable[[Config, Path, int], Language]:
    """Make the function that trains a stage. docs/distillation.md explains the settings."""
    options = Options(
        words,
        mean_sentences,
        min_label_count,
        silver_ratio,
        language_power,
        recasing or {},
        other_conventions,
        augmenter,
        trimming,
        narrow_to,
        narrow_within,
        taught_ratio,
        resampling,
        max_seconds,
    )
    return partial(_train, options)


def _train(options: Options, config: Config, output: Path, gpu: int) -> Language:
    paths = config.interpolate()["paths"]
    nlp = load_model_from_config(config, auto_fill=True)
    check_components(nlp)
    corpus = read_corpus(paths["train"], paths["dev"], paths.get("silver"), options.augmenter)
    fix_random_seed(config.interpolate()["training"]["seed"])
    labels = choose_labels(corpus, options.min_label_count)
    encoder: Any = nlp.get_pipe("transformer")
    with _trimmed(encoder.model.attrs["name"], corpus, options.trimming) as name:
        encoder.model.attrs["name"] = name
        initialize(nlp, corpus, labels)
    mentor = paths.get("mentor")
    masked_lm = mentor and (options.resampling or {}).get("name")
    trimming = masked_lm and options.trimming and options.trimming | {"masked_lm": True}
    checkpoints = Checkpoints(output, Fingerprint.of_config(config).digest)
    with _trimmed(masked_lm, corpus, trimming) as name, _tensor_cores(enabled=gpu >= 0):
        lessons = Lessons(nlp, corpus, labels, options, mentor=mentor, masked_lm=name)
        take_steps(nlp, lessons, options, checkpoints, History(output))
    return nlp


@contextmanager
def _trimmed(name: Any, corpus: Corpus, settings: dict[str, Any] | None) -> Iterator[Any]:
    """The folder of a copy with the pieces that the corpus needs; without `settings`, `name`."""
    if not settings:
        yield name
        return
    forms = corpus.table.counts("form", corpus.indices("gold") + corpus.indices("silver"))
    with tempfile.TemporaryDirectory() as folder:
        trim_encoder(name, forms, Path(folder), overrides={}, **settings)
        yield folder


@contextmanager
def _tensor_cores(*, enabled: bool) -> Iterator[None]:
    """The heads stay in floats, which a GPU multiplies several times faster at this precision."""
    before = torch.get_float32_matmul_precision()
    torch.set_float32_matmul_precision("high" if enabled else before)
    try:
        yield
    finally:
        torch.set_float32_matmul_precision(before)
