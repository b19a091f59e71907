"""The steps that version 0.1.0's project.yml calls, so that copies of it go on working."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from typer import Context

from spacy_tgif.cli.steps.variables import naming_variables, split_arguments
from spacy_tgif.cli.steps.weasel import with_typed_values
from spacy_tgif.training.results import assemble_run
from spacy_tgif.training.run import run
from spacy_tgif.training.settings import Settings
from spacy_tgif.training.stages import Folders, Run

# That file always passes these, so false means only that the user did not set them.
_UNSET_IF_FALSE = ("graph_only", "attested_labels_only", "mixed_precision")
_MLM_OPTIONS = ("clean_text", "pieces", "steps", "rate", "batch", "length")


@naming_variables()
def step(context: Context) -> None:
    """Translate one of these calls into settings, and do its step."""
    words, values = split_arguments(context.args)
    settings = Settings(project=Path(), **_translated(with_typed_values(values), context.args))
    folders = Folders.of_project(settings.name, settings.lang)
    if context.info_name == "treebanks":
        project, corpus = map(Path, words)
        settings = settings.model_copy(update={"project": project.parent})
        run(settings, replace(folders, corpus=corpus, downloads=project.parent), ["treebanks"])
    elif context.info_name == "assemble":
        pipeline, *stages = map(Path, words)
        assemble_run(Run(settings, replace(folders, pipeline=pipeline)), stages)
        # Only that file's `spacy package` call knows the version, so it writes the card.
        (pipeline / "README.md").unlink()
    else:
        run(settings, folders, words or [str(context.info_name)])


def _translated(values: dict[str, Any], arguments: list[str]) -> dict[str, Any]:
    if "--vars.lemmatizer" not in arguments:
        values["lemmatizer"] = "edit-trees"
    if values.get("finetune", "").lower() != "true":
        values.pop("generic", None)
    return {
        f"mlm_{name}" if name in _MLM_OPTIONS else name: value
        for name, value in values.items()
        if not (name in _UNSET_IF_FALSE and value.lower() == "false")
    }
