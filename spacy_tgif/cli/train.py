"""`spacy-tgif train`. Its options are the fields of `Settings`."""

from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo
from typer import Argument, Option

from spacy_tgif.errors import InputError
from spacy_tgif.training.settings import ALIASES, Settings, option

_STAGE_HELP = (
    "Do only this step, and repeat the option for more: treebanks, label, check, charlm, "
    "tokenizer, mwt, mentor, parser, lemmatizer, assemble, evaluate, package or mlm."
)


def train(
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="The result is FOLDER/pipeline.")
    ],
    treebank: Annotated[
        str | None, Argument(metavar="[TREEBANK]", help=Settings.model_fields["local"].description)
    ] = None,
    stage: Annotated[list[str] | None, Option(metavar="STEP", help=_STAGE_HELP)] = None,
    **options: Any,
) -> None:
    """Train, score and package a pipeline. Run it again to go on after an interruption."""
    from spacy_tgif.training.run import run  # noqa: PLC0415  (Other commands start without it.)

    if treebank and options["local"]:
        raise InputError("--local is another way to give TREEBANK; leave out one of them")
    if not (treebank or options["local"] or options["lang"] or options["preset"] or stage):
        raise InputError("give a TREEBANK, or --lang CODE to download that language's")
    options["preset"] = ",".join(options["preset"] or [])
    settings = Settings(**options | {"local": treebank or options["local"]})
    steps = [*stage, "treebanks"] if stage and settings.local else stage or []
    run(settings, output, steps)


def _parameter(name: str, field: FieldInfo) -> Parameter:
    """Declare a setting's option. `Settings` converts the text, and knows the default."""
    flags = [option(name), *(option(alias) for alias, own in ALIASES.items() if own == name)]
    if name == "overrides":
        flags.append("--overrides")
    kinds = (field.annotation, *get_args(field.annotation))
    choices = [choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]
    kind: Any = list[str] if name in ("preset", "overrides") else str
    if bool in kinds:
        kind, flags = bool, [f"{flags[0]}/--no-{flags[0][2:]}"]
    text = field.description or ""
    if type(field.default) in (str, int, float):
        text += f" [default: {field.default}]"
    metavar = None if kind is bool else "|".join(choices) or "VALUE"
    declaration = Option(*flags, help=text, metavar=metavar, show_default=False)
    annotation = Annotated[kind | None, declaration]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


_SIGNATURE = signature(train)
train.__signature__ = _SIGNATURE.replace(  # type: ignore[attr-defined]
    parameters=[
        *list(_SIGNATURE.parameters.values())[:-1],
        *(_parameter(name, field) for name, field in Settings.model_fields.items()),
    ]
)
