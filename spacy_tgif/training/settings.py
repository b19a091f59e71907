"""A run's settings, from its presets, its options and `--set` in turn.

Each is a key, `SECTION.KEY`, and the last value wins. The options are the section `settings`, a
stage's section holds changes to its config, and the other sections are the classes below.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from packaging.version import Version
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)

from spacy_tgif.errors import InputError
from spacy_tgif.training.presets import BUNDLED, read_preset

Stage = Literal["charlm", "tokenizer", "mwt", "parser", "lemmatizer"]
STAGES: tuple[Stage, ...] = get_args(Stage)
# These options are short for keys of the parser's config.
_SHORT_FOR = {
    "settings.encoder": "parser.paths.encoder",
    "settings.silver": "parser.paths.silver",
    "settings.parser_steps": "parser.training.max_steps",
    "settings.batch_words": "parser.training.batcher",
}


def _split(names: Any) -> Any:
    return names.lower().replace(",", " ").split() if isinstance(names, str) else names


def _package_name(name: str) -> str:
    if not (name.isascii() and name.isidentifier() and name == name.strip("_")):
        raise ValueError("a package's name has letters, digits and inner underscores only")
    return name


def _version(version: str) -> str:
    try:
        Version(version)
    except ValueError:
        raise ValueError("write a version such as 1.0.0") from None
    return version


_Codes = Annotated[list[str], BeforeValidator(_split)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Treebanks(_Section):
    """Which data to train on.

    - `names`: Some of the language's treebanks, such as `cac,fictree`. By default all are joined.
    - `languages`: Some of the languages of a run on `mul`, such as `lt,sv,ta`.
    - `max_words`: The most training words to sample for a language. Dev gets an eighth as many.
    - `missing_graphs`: For a treebank without DEPS, make graphs by `rules`, learn the basic `trees`
      as they are, or `refuse` it.
    - `checksums`: With `ignore`, a file may differ from the listed release of the same name.
    """

    names: _Codes = []
    languages: _Codes = []
    max_words: PositiveInt | None = None
    missing_graphs: Literal["rules", "trees", "refuse"] | None = None
    checksums: Literal["verify", "ignore"] = "verify"


class Steps(_Section):
    """How the run goes.

    - `checks`: Try each stage first, and estimate the time.
    - `from_generic`: Stages to start from the generic run's weights, such as `tokenizer,mwt`.
    """

    checks: bool = True
    from_generic: Annotated[list[Stage], BeforeValidator(_split)] = []


class Package(_Section):
    """What the run writes.

    - `version`: The version of the pipeline and its package.
    - `meta`: A JSON file to add to the pipeline's `meta.json`.
    - `storage`: With `int8`, the weights take a quarter of the room.
    - `build`: What to build from the package's folder: `sdist`, `wheel` or `none`.
    """

    version: Annotated[str, AfterValidator(_version)] = "0.1.0"
    meta: Path | None = None
    storage: Literal["float32", "int8"] = "float32"
    build: Literal["sdist", "wheel", "none"] = "sdist"


class MaskedLM(_Section):
    """Training an encoder as a masked language model, with `--stage mlm`.

    - `clean_text`: Drop each line or JSON article whose perplexity is above the mean, under a
      5-gram model of this text's first 500,000 words. The model is NLTK's, with Witten-Bell
      smoothing, where the paper used KenLM.
    - `pieces`: Learn a new vocabulary of this size, and start from random weights.
    - `steps`, `rate`: The length of the run, and its peak learning rate. A checkpoint is saved
      every 500 steps.
    - `batch`, `length`: The sequences in a batch, and the pieces in a sequence.
    """

    clean_text: str | None = None
    pieces: PositiveInt | None = None
    steps: PositiveInt = 10_000
    rate: PositiveFloat = 0.0001
    batch: PositiveInt = 32
    length: PositiveInt = 128


class Options(_Section):
    treebank: str | None = None
    lang: str = "en"
    edition: Literal["current", "iwpt"] = "current"
    text: str | None = None
    finetune: bool = False
    generic: Path | None = None
    name: Annotated[str, AfterValidator(_package_name)] = "tgif"
    gpu: int = -1
    force: bool = False


class Settings(Options):
    treebanks: Treebanks = Treebanks()
    run: Steps = Steps()
    package: Package = Package()
    mlm: MaskedLM = MaskedLM()
    configs: dict[Stage, str | None] = {}
    encoders: dict[str, str] = {}
    project: Path | None = None
    given: dict[str, Any] = {}  # Every key that has a value, in the order in which they apply.

    def changes(self, stage: str) -> dict[str, Any]:
        """Return the keys of a stage's config that are changed, with their values."""
        keys = ((*key.split(".", 1), value) for key, value in self.given.items())
        return {key: value for section, key, value in keys if section == stage}

    @property
    def config_folder(self) -> Path:
        return (self.project or BUNDLED) / "configs"


SECTIONS: dict[str, type[_Section]] = {
    "settings": Options,
    "treebanks": Treebanks,
    "run": Steps,
    "package": Package,
    "mlm": MaskedLM,
}
_KEYS = [
    *(f"{section}.{name}" for section, own in SECTIONS.items() for name in own.model_fields),
    *(f"configs.{stage}" for stage in STAGES),
    *_SHORT_FOR,
]


def read_settings(
    presets: Sequence[str] = (),
    overrides: Sequence[str] = (),
    project: Path | None = None,
    **options: Any,
) -> Settings:
    """An override is `SECTION.KEY=VALUE`. An option that is None or empty is left out."""
    given: dict[str, Any] = {}
    for key, value in _assignments(presets, overrides, project or BUNDLED, options):
        given.pop(key, None)
        given[key] = value
    fields: dict[str, Any] = {}
    for key, value in given.items():
        section, _, name = key.partition(".")
        if section not in STAGES:
            (fields if section == "settings" else fields.setdefault(section, {}))[name] = value
    try:
        return Settings(**fields, project=project, given=given)
    except ValidationError as errors:
        error = errors.errors()[0]
        first, *rest = map(str, error["loc"])
        place = f"{first}.{rest[0]}" if rest else f"--{first}"
        cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise InputError(f"{place} {error['input']}: {cause}") from None


def _assignments(
    presets: Sequence[str], overrides: Sequence[str], project: Path, options: Mapping[str, Any]
) -> Iterator[tuple[str, Any]]:
    for name in presets:
        yield from (_spelt_out(f"--preset {name}", *line) for line in read_preset(name, project))
    for name, value in options.items():
        if value not in (None, ""):
            yield _spelt_out("option", f"settings.{name}", value)
    for override in overrides:
        key, equals, text = override.partition("=")
        if not equals or "." not in key:
            raise InputError(
                f"--set {override}: write SECTION.KEY=VALUE, such as parser.system.seed=1"
            )
        yield _spelt_out("--set", key, _parse(key, text))


def _spelt_out(place: str, key: str, value: Any) -> tuple[str, Any]:
    if key not in _KEYS and key.partition(".")[0] not in (*STAGES, "encoders"):
        likely = "".join(f"try {each}, or " for each in get_close_matches(key, _KEYS, 1))
        raise InputError(
            f"{place}: there is no setting {key}; {likely}see docs/reference/settings.md"
        )
    if key == "settings.batch_words":
        value = {"@batchers": "spacy_tgif.batch_by_length.v1", "words": value}
    return _SHORT_FOR.get(key, key), value


def _parse(key: str, text: str) -> Any:
    """A number stays text where a class will convert it, since version 1.10 is not 1.1."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError:
        return text
    is_typed = key in _KEYS and key not in _SHORT_FOR
    return text if is_typed and isinstance(value, int | float) else value
