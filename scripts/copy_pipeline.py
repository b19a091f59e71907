"""Put a pipeline in the place of a shipped one, whose card stays.

python scripts/copy_pipeline.py PIPELINE TARGET
"""

import shutil
from pathlib import Path

import typer

from spacy_tgif.files.replacing import replacing


def copy_pipeline(pipeline: Path, target: Path) -> None:
    if target.exists() and not (target / "config.cfg").exists():
        raise typer.BadParameter(f"{target} holds something other than a pipeline")
    with replacing(target) as folder:
        shutil.copytree(pipeline, folder)
        for card in target.glob("README.md"):
            shutil.copy(card, folder)


if __name__ == "__main__":
    typer.run(copy_pipeline)
