"""Train an encoder as a masked language model on plain text, further or from the start."""

import os
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from spacy.util import load_config

from spacy_tgif.cli.steps.variables import add_run_options, count, optional, run_of
from spacy_tgif.errors import InputError


def configure(parser: ArgumentParser) -> None:
    add_run_options(parser)
    parser.add_argument("--clean-text", required=True)
    parser.add_argument("--pieces", type=optional(count), required=True)
    parser.add_argument("--rate", type=float, required=True)
    for name in ("--steps", "--batch", "--length"):
        parser.add_argument(name, type=count, required=True)


def run(arguments: Namespace) -> None:
    settings = run_of(arguments)
    if not (text := settings.text):
        raise InputError("the mlm workflow needs text; add --vars.text FILE_OR_FOLDER")
    if missing := [name for name in ("accelerate", "nltk") if not find_spec(name)]:
        raise InputError(f'the mlm workflow needs {missing[0]}; run pip install ".[mlm]"')
    if settings.gpu >= 0:
        os.environ.setdefault("CUDA_VISIBLE_DEVICES", str(settings.gpu))
    from spacy_tgif.training.data.perplexity import filter_text  # noqa: PLC0415
    from spacy_tgif.training.encoders.masked_lm import MaskedLMRun, train_masked_lm  # noqa: PLC0415

    if arguments.clean_text:
        filtered = settings.corpus("train").with_name("filtered.txt")
        kept, documents = filter_text(text, arguments.clean_text, filtered)
        print(f"{filtered}: kept {kept} of {documents} documents")
        text = str(filtered)
    recipe = settings.recipe / "parser.cfg"
    encoder = settings.chosen_encoder or load_config(recipe)["paths"]["encoder"]
    sizes = {name: getattr(arguments, name) for name in ("pieces", "steps", "batch", "length")}
    train_masked_lm(
        MaskedLMRun(encoder, text, settings.layers, rate=arguments.rate, **sizes),
        settings.output("mlm"),
        use_gpu=settings.gpu >= 0,
        half=settings.mixed_precision,
    )
