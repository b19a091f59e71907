"""The step that makes the multilingual pipeline."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_tgif.training.multilingual.workflow import train_multilingual


def multilingual(
    treebanks: Annotated[list[Path], Argument(help="Folders of UD treebanks.")],
    output: Annotated[Path, Option(help="Where the runs and their pipeline go.")],
    gpu: Annotated[str, Option(help="The GPU to train on. Empty or -1 is the CPU.")] = "",
    overrides: Annotated[list[str] | None, Option("--set", help="As for spacy-tgif train.")] = None,
    preset: Annotated[str, Option(help="Presets to put after `multilingual`.")] = "",
) -> None:
    """Train one parser on all the treebanks' languages, and each language's small components."""
    train_multilingual(
        treebanks, output, gpu=int(gpu or -1), overrides=overrides or (), preset=preset
    )
