"""A whole run or some of its steps, from treebanks to a scored and packaged pipeline."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import ParseOptions
from spacy_tgif.corpus.runs import parse_corpus
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.training import checks, loop, results
from spacy_tgif.training.data.joining import join_treebanks
from spacy_tgif.training.fingerprints import FINGERPRINT
from spacy_tgif.training.presets import STAGES, read_config
from spacy_tgif.training.settings import Settings
from spacy_tgif.training.stages import Folders, Run

WHOLE_RUN = ("treebanks", "label", "check", *STAGES, "assemble", "evaluate", "package")


def run(settings: Settings, output: Path | Folders, steps: Sequence[str] = ()) -> None:
    """Do the named steps in their usual order, or all of them, and write under `output`.

    Several processes may each train another stage of the same run at once.
    """
    folders = Folders.under(output) if isinstance(output, Path) else output
    if unknown := set(steps) - _STEPS.keys():
        raise InputError(f"--stage {min(unknown)}: there is no such step; use {', '.join(_STEPS)}")
    if not steps or {"treebanks", "check"} & set(steps):
        checks.check_settings(Run(settings, folders))
    print(*checks.describe_settings(Run(settings, folders)), sep="\n")
    use_gpu(settings.gpu)
    for name, step in _STEPS.items():
        if name in (steps or WHOLE_RUN):
            # A fresh Run for each step, since it remembers what the corpus was like.
            current = Run(settings, folders)
            if not (reason := current.reason_to_skip(name)):
                step(current)
            elif steps:
                print(reason)


def _join_treebanks(run: Run) -> None:
    join_treebanks(run.settings, run.folders.corpus, run.folders.downloads)


def _label_raw_text(run: Run) -> None:
    settings = run.settings
    options = ParseOptions(PipelineOptions(settings.teacher, gpu_id=settings.gpu))
    for failure in parse_corpus([str(settings.raw_text)], str(run.silver), options, None, None):
        raise InputError(failure)


def _train(stage: str, run: Run) -> None:
    config = run.config(stage)
    checks.check_inputs(stage, config)
    with checks.explaining_config_errors(stage):
        loop.train(config, run.output(stage), run.settings.gpu, force=run.settings.force)


def _train_masked_lm(run: Run) -> None:
    settings = run.settings
    if not (text := settings.text):
        raise InputError("the mlm step needs text; add --text FILE_OR_FOLDER")
    if missing := [name for name in ("accelerate", "nltk") if not find_spec(name)]:
        raise InputError(f'the mlm step needs {missing[0]}; run pip install ".[mlm]"')
    from spacy_tgif.training.data.perplexity import filter_text  # noqa: PLC0415
    from spacy_tgif.training.encoders.masked_lm import MaskedLMRun, train_masked_lm  # noqa: PLC0415

    if settings.mlm_clean_text:
        filtered = run.folders.corpus / "filtered.txt"
        kept, documents = filter_text(text, settings.mlm_clean_text, filtered)
        print(f"{filtered}: kept {kept} of {documents} documents")
        text = str(filtered)
    if settings.force:
        (run.output("mlm") / FINGERPRINT).unlink(missing_ok=True)
    encoder = run.encoder or read_config(run.recipe / "parser.cfg")["paths"]["encoder"]
    names = ("pieces", "steps", "rate", "batch", "length")
    sizes = {name: getattr(settings, f"mlm_{name}") for name in names}
    train_masked_lm(
        MaskedLMRun(encoder, text, settings.layers, **sizes),
        run.output("mlm"),
        half=bool(settings.mixed_precision),
    )


_STEPS: dict[str, Callable[[Run], None]] = {
    "treebanks": _join_treebanks,
    "mlm": _train_masked_lm,
    "label": _label_raw_text,
    "check": checks.try_stages,
    **{stage: partial(_train, stage) for stage in STAGES},
    "assemble": results.assemble_run,
    "evaluate": results.evaluate_run,
    "package": results.package_run,
}
