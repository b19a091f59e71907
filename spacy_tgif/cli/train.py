"""`spacy-tgif train`."""

import os
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from spacy_tgif.errors import InputError

# On Windows, `spacy project run` hands on the quotes around a value.
_KEEPS_QUOTES = os.name == "nt"
_STAGE_HELP = (
    "Do only this step, and repeat the option for more: treebanks, check, charlm, tokenizer, mwt, "
    "parser, lemmatizer, assemble, evaluate, package or mlm."
)


def _text(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, callback=_unquote)


def _unquote(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unquote, value))
    return value.strip('"') if value and _KEEPS_QUOTES else value


def train(
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="The result is FOLDER/pipeline.")
    ],
    treebank: Annotated[
        str | None,
        Argument(
            metavar="[TREEBANK]",
            help="A CoNLL-U file or a folder of them. Without it, the language's are downloaded.",
            callback=_unquote,
        ),
    ] = None,
    lang: Annotated[
        str | None, _text("CODE", "The language, or mul for many at once. The default is en.")
    ] = None,
    edition: Annotated[
        str | None, _text("current|iwpt", "Today's listed treebanks, or the shared task's.")
    ] = None,
    preset: Annotated[
        list[str] | None, _text("NAME_OR_FILE", "A set of settings, such as laptop. Repeatable.")
    ] = None,
    encoder: Annotated[
        str | None, _text("NAME_OR_FOLDER", "A Hugging Face encoder. The default is XLM-R base.")
    ] = None,
    parser_steps: Annotated[
        int | None, Option(metavar="N", min=1, help="The length of the parser stage.")
    ] = None,
    batch_words: Annotated[
        int | None, Option(metavar="N", min=1, help="The words in each of its batches.")
    ] = None,
    silver: Annotated[
        str | None, _text("PATH", "Model-labelled CoNLL-U for the parser to learn from as well.")
    ] = None,
    text: Annotated[
        str | None, _text("PATH", "Plain text to pre-train the tokenizer or an encoder on.")
    ] = None,
    finetune: Annotated[
        bool | None, Option("--finetune", help="Start from the weights of a run on mul.")
    ] = None,
    generic: Annotated[
        str | None, _text("FOLDER", "That run's output. The default is mul, beside this run's.")
    ] = None,
    name: Annotated[str | None, _text("NAME", "The pipeline's name. The default is tgif.")] = None,
    gpu: Annotated[int | None, Option(metavar="ID", help="The GPU, or -1 for the CPU.")] = None,
    overrides: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="Any other setting. Repeatable."),
    ] = None,
    stage: Annotated[list[str] | None, Option(metavar="STEP", help=_STAGE_HELP)] = None,
    force: Annotated[
        bool | None, Option("--force", help="Train from the start, even what is finished.")
    ] = None,
    project: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Use this folder's configs/, and download to its assets/."),
    ] = None,
) -> None:
    """Train, score and package a pipeline. Run it again to go on after an interruption."""
    # Other commands start without these.
    from spacy_tgif.training.run import run  # noqa: PLC0415
    from spacy_tgif.training.settings import read_settings  # noqa: PLC0415

    presets = [each.strip() for names in preset or () for each in names.split(",") if each.strip()]
    if not (treebank or lang or presets or stage):
        raise InputError("give a TREEBANK, or --lang CODE to download that language's")
    settings = read_settings(
        presets,
        overrides or (),
        project,
        treebank=treebank,
        lang=lang,
        edition=edition,
        encoder=encoder,
        parser_steps=parser_steps,
        batch_words=batch_words,
        silver=silver,
        text=text,
        finetune=finetune,
        generic=generic,
        name=name,
        gpu=gpu,
        force=force,
    )
    run(settings, output, [*stage, "treebanks"] if stage and settings.treebank else stage or [])
