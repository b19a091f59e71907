"""`python -m spacy_tgif.cli.steps`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from typer import Context

from spacy_tgif.cli.runner import make_app, run_app
from spacy_tgif.cli.steps import encoder, multilingual, narrow, released
from spacy_tgif.cli.steps.variables import naming_variables, split_arguments, unquote
from spacy_tgif.cli.steps.weasel import with_typed_values
from spacy_tgif.training.run import run
from spacy_tgif.training.settings import Settings
from spacy_tgif.training.stages import Folders

_ANY_OPTIONS = {"allow_extra_args": True, "ignore_unknown_options": True}

app = make_app("The steps of project.yml.")
app.command()(encoder.encoder)
app.command()(narrow.narrow)
app.command()(multilingual.multilingual)
for _name in ("treebanks", "check", "train", "assemble", "mlm"):
    app.command(_name, context_settings=_ANY_OPTIONS, hidden=True)(released.step)


@app.command("run", context_settings=_ANY_OPTIONS)
@naming_variables()
def run_steps(context: Context) -> None:
    """Do the named steps, or all of them. Each option of `spacy-tgif train` takes a value here."""
    steps, values = split_arguments(context.args)
    settings = Settings(project=Path(), **with_typed_values(values))
    run(settings, Folders.of_project(settings.name, settings.lang), steps)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = [unquote(each) for each in (sys.argv[1:] if argv is None else argv)]
    return run_app("python -m spacy_tgif.cli.steps", app, arguments)
