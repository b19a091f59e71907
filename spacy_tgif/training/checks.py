"""What a researcher should know before hours of training."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import load_model_from_config
from thinc.api import Config, ConfigValidationError
from tqdm import tqdm

from spacy_tgif.errors import InputError
from spacy_tgif.lang.spelling import plain
from spacy_tgif.models.shim import shims_of
from spacy_tgif.models.torch.pretrained_encoder import PretrainedEncoder
from spacy_tgif.models.torch.word_pieces import WordPieces
from spacy_tgif.trained import SHIPPED
from spacy_tgif.training.checkpoints import Position
from spacy_tgif.training.data.columns import OPTIONAL_COLUMNS, filled_columns
from spacy_tgif.training.data.treebanks import ALL_LANGUAGES
from spacy_tgif.training.direct import is_direct
from spacy_tgif.training.loop import is_trained, read_training, updates
from spacy_tgif.training.results import read_meta
from spacy_tgif.training.settings import STAGES
from spacy_tgif.training.stages import Run
from spacy_tgif.ud.reader import read_sentences

_SAMPLE_EXAMPLES = 100
_TIMED_STEPS = 2
_POOR_COVERAGE, _USELESS_COVERAGE = 0.02, 0.5


def check_settings(run: Run, steps: Sequence[str]) -> None:
    """Refuse at once what would otherwise fail, or be ignored, only after some training."""
    settings = run.settings
    paths = {
        "TREEBANK": settings.treebank,
        "--text": settings.text,
        "--silver": settings.given.get("parser.paths.silver"),
        "--generic": settings.generic,
        "package.meta": settings.package.meta,
    }
    for name, path in paths.items():
        if path and not Path(path).exists():
            raise InputError(f"{name} {path}: no such file or folder; correct the path")
    read_meta(settings.package.meta)
    for name, reason in _idle_settings(run, steps):
        raise InputError(f"{name} can have no effect. {reason}; leave it out")
    for stage in run.stages:
        if stage in steps or "check" in steps:
            run.config(stage)


def _idle_settings(run: Run, steps: Sequence[str]) -> Iterator[tuple[str, str]]:
    settings = run.settings
    for stage in STAGES:
        is_named = settings.changes(stage) or stage in settings.run.from_generic
        if is_named and (reason := run.reason_to_skip(stage)):
            yield f"A setting of {stage}", reason
    if settings.generic and not (settings.finetune or settings.run.from_generic):
        yield "--generic", "It serves --finetune and run.from_generic"
    if settings.treebanks.languages and settings.lang != ALL_LANGUAGES:
        yield "treebanks.languages", "It serves --lang mul"
    if settings.changes("mlm") and "mlm" not in steps:
        yield "A setting of mlm", "It serves --stage mlm"


@contextmanager
def explaining_config_errors(stage: str) -> Iterator[None]:
    try:
        yield
    except ConfigValidationError as error:
        cause = " ".join(str(error).partition("\n{")[0].split())
        raise InputError(
            f"the {stage} stage's config is not valid ({cause}); correct it, the preset or --set"
        ) from error


def try_stages(run: Run) -> None:
    """Report on the columns and the encoder's coverage, and time a few steps of each stage."""
    treebank = run.corpus("train")
    print(*describe_columns(treebank), sep="\n")
    seconds = {}
    for stage in run.stages:
        config = run.config(stage)
        if run.settings.force or not is_trained(config, run.folder / stage):
            with explaining_config_errors(stage):
                nlp, examples = trial_pipeline(config)
                for line in describe_coverage(nlp, treebank):
                    print(line)
                seconds[stage] = estimate_seconds(nlp, examples)
    if seconds:
        parts = ", ".join(f"{stage} {tqdm.format_interval(own)}" for stage, own in seconds.items())
        total = tqdm.format_interval(sum(seconds.values()))
        print(f"Estimated training time, without evaluations or a teacher: {total} ({parts})")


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
    config["paths"] |= dict.fromkeys(config["paths"].keys() & {"charlm", "generic", "teacher"})
    config["training"]["before_update"] = None
    config["corpora"]["train"].pop("other_conventions", None)
    if config["paths"].get("encoder") != SHIPPED:  # That one gets its word pieces there.
        config["initialize"]["after_init"] = None
    nlp = load_model_from_config(config.interpolate(), auto_fill=True)
    examples = list(islice(read_training(nlp)[1](nlp), _SAMPLE_EXAMPLES))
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
    settings, corpus, _ = read_training(nlp)
    corpus = corpus if is_direct(nlp) else lambda _: examples
    steps = updates(nlp, settings | {"max_epochs": -1}, corpus, Position())
    next(steps)  # The first also allocates the optimizer's memory.
    start = time.perf_counter()
    for _ in range(_TIMED_STEPS):
        next(steps)
    return (time.perf_counter() - start) / _TIMED_STEPS * settings["max_steps"]


def _coverage(word_pieces: WordPieces, forms: Counter[str], name: str) -> str:
    split = [(word_pieces(form), count) for form, count in forms.items()]
    pieces = sum(len(own) * count for own, count in split) / forms.total()
    unknown = sum(count for own, count in split if word_pieces.unknown in own) / forms.total()
    report = f"{name}: {pieces:.2f} pieces a word; {unknown:.1%} of words have unknown characters"
    remedy = "choose one that knows this script with --encoder"
    if unknown > _USELESS_COVERAGE:
        raise InputError(f"{report}; {remedy}")
    return f"{report}, which will cost accuracy; {remedy}" if unknown > _POOR_COVERAGE else report
