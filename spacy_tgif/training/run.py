"""A whole run or some of its steps, from treebanks to a scored and packaged pipeline."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from spacy_tgif.errors import InputError, require_extra
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.training import checks, loop, results
from spacy_tgif.training.config_keys import get_key
from spacy_tgif.training.data.joining import join_treebanks
from spacy_tgif.training.fingerprints import FINGERPRINT
from spacy_tgif.training.settings import STAGES, Settings, Stage
from spacy_tgif.training.stages import Run

WHOLE_RUN = ("treebanks", "check", *STAGES, "assemble", "evaluate", "package")


def run(settings: Settings, output: Path, steps: Sequence[str] = ()) -> None:
    """Do the named steps in their usual order, or all of them, and write under `output`.

    Several processes may each train another stage of the same run at once.
    """
    if unknown := set(steps) - _STEPS.keys():
        raise InputError(f"--stage {min(unknown)}: there is no such step; use {', '.join(_STEPS)}")
    checks.check_settings(Run(settings, output), steps or WHOLE_RUN)
    given = (f"{key} = {json.dumps(value)}" for key, value in settings.given.items())
    print("Settings:", *given, sep="\n  ")
    use_gpu(settings.gpu)
    for name, step in _STEPS.items():
        if name in (steps or WHOLE_RUN):
            # A fresh Run for each step, since it remembers what the corpus was like.
            current = Run(settings, output)
            if not (reason := current.reason_to_skip(name)):
                step(current)
            elif steps:
                print(reason)


def _train(stage: Stage, run: Run) -> None:
    config = run.config(stage)
    for name, step in (("train", "treebanks"), ("charlm", "charlm")):
        if (path := config["paths"].get(name)) and not Path(path).exists():
            raise InputError(f"{path}: {stage} needs this; run the {step} step first")
    with checks.explaining_config_errors(stage):
        loop.train(config, run.folder / stage, run.settings.gpu, force=run.settings.force)


def _train_masked_lm(run: Run) -> None:
    settings, output = run.settings, run.folder / "mlm"
    if not (text := settings.text):
        raise InputError("the mlm step needs text; add --text FILE_OR_FOLDER")
    for module in ("accelerate", "nltk"):
        require_extra("mlm", module, "the mlm step")
    from spacy_tgif.training.data.perplexity import filter_text  # noqa: PLC0415
    from spacy_tgif.training.encoders.masked_lm import MaskedLMRun, train_masked_lm  # noqa: PLC0415

    if settings.mlm.clean_text:
        filtered = run.folder / "corpus" / "filtered.txt"
        kept, documents = filter_text(text, settings.mlm.clean_text, filtered)
        print(f"{filtered}: kept {kept} of {documents} documents")
        text = str(filtered)
    if settings.force:
        (output / FINGERPRINT).unlink(missing_ok=True)
    encoder = run.config("parser").interpolate()["components"]["transformer"]["model"]
    layers = get_key(encoder, "transformer_config.num_hidden_layers")
    sizes = settings.mlm.model_dump(exclude={"clean_text"})
    half = encoder.get("mixed_precision", False)
    train_masked_lm(MaskedLMRun(encoder["name"], text, layers, **sizes), output, half=half)


_STEPS: dict[str, Callable[[Run], None]] = {
    "treebanks": lambda run: join_treebanks(run.settings, run.folder),
    "mlm": _train_masked_lm,
    "check": checks.try_stages,
    **{stage: partial(_train, stage) for stage in STAGES},
    "assemble": results.assemble_run,
    "evaluate": results.evaluate_run,
    "package": results.package_run,
}
