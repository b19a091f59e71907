"""Every setting of a training run, with the config key that it sets.

A field here is at once an option of `spacy-tgif train`, a key of a preset's [settings] and an
option of project.yml's steps. Its docstring is its help.
"""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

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
from spacy_tgif.training.presets import BUNDLED, STAGES, read_presets

# Second names, which one workflow each has for a setting.
ALIASES = {
    "student": "encoder",
    "student_layers": "layers",
    "student_rate": "encoder_rate",
    "turku_method": "method",
    "english_silver": "silver",
}


class Key(NamedTuple):
    """The config key that a setting sets, and the stages in whose configs it does so."""

    path: str
    stages: tuple[str, ...] = ("parser",)


def _split(names: Any) -> Any:
    parts = names.split(",") if isinstance(names, str) else names
    return [part.strip() for part in parts if part.strip()]


def _split_codes(names: Any) -> Any:
    return names.lower().replace(",", " ").split() if isinstance(names, str) else names


def _split_pairs(pairs: Any) -> Any:
    return dict(each.split("=", 1) for each in _split(pairs)) if isinstance(pairs, str) else pairs


def _split_words(words: Any) -> Any:
    return words.split() if isinstance(words, str) else words


def _package_name(name: str) -> str:
    if not re.fullmatch(r"(?![\d_])\w+(?<!_)", name, re.ASCII):
        raise ValueError("a package's name has letters, digits and inner underscores only")
    return name


def _version(version: str) -> str:
    try:
        Version(version)
    except ValueError:
        raise ValueError("write a version such as 1.0.0") from None
    return version


def _override(text: str) -> str:
    if not re.match(rf"({'|'.join(STAGES)})(\.[^.=]+){{2,}}=", text):
        raise ValueError("write STAGE.SECTION.KEY=VALUE, such as parser.training.dropout=0.2")
    return text


_Override = Annotated[str, AfterValidator(_override)]
_Count = PositiveInt | None
_Codes = Annotated[list[str], BeforeValidator(_split_codes)]
_STEPS, _PARSER = "training.max_steps", "components.tgif_parser"


class Settings(BaseModel):
    """The presets' settings, with the caller's over them. None leaves a config's own value."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    preset: Annotated[list[str], BeforeValidator(_split)] = []
    """Names or files of presets, such as laptop or paper, with commas between them."""
    project: Path = BUNDLED
    """A folder whose project.yml and configs/ take the place of the package's own."""

    # The treebanks
    lang: str = "en"
    """The language's code, or mul for many languages at once."""
    local: str | None = None
    """A CoNLL-U file or a folder of treebanks. Without it, the language's are downloaded."""
    edition: Literal["current", "iwpt"] = "current"
    """Which releases of the listed treebanks to take: today's, or the shared task's."""
    checksums: Literal["verify", "ignore"] = "verify"
    """Whether to refuse a file that differs from the listed release of the same name."""
    treebanks: _Codes = []
    """Some of the language's treebanks, such as cac,fictree. The default is all of them."""
    languages: _Codes = []
    """The languages of a run on mul, such as lt,sv,ta. The default is all of them."""
    max_words: _Count = None
    """The most training words to take for each language."""
    basic_trees: bool = False
    """Learn the basic trees of a treebank without DEPS as if they were its graphs."""
    enhance: bool | None = None
    """Make graphs by rules for a treebank without DEPS: the default, except on all of mul."""

    # The stages
    recipe: Path | None = None
    """The folder of the stages' configs."""
    tokenizer: str | None = None
    """A variant of the tokenizer's config: sru."""
    mwt: str | None = None
    """A variant of the expander's config: transformer or seq2seq."""
    lemmatizer: Literal["seq2seq", "rules", "edit-trees"] | None = None
    """The kind of lemmatizer. The default is seq2seq if the recipe has a lemmatizer.cfg."""
    dictionary: Annotated[
        str | None, Key("initialize.components.lemmatizer.dictionary", ("lemmatizer",))
    ] = None
    """Real lemmas for the lemmatizer: a language of spacy-lookups-data, or a JSON file."""
    method: Annotated[
        Literal["tree-graph", "encoded-tree", "tagging"] | None, Key(f"{_PARSER}.method")
    ] = None
    """How the parser predicts graphs."""
    graph_only: Annotated[bool | None, Key(f"{_PARSER}.graph_only")] = None
    """Leave out the spanning tree, as the paper's baseline does."""
    attested_labels_only: Annotated[bool | None, Key(f"{_PARSER}.attested_labels_only")] = None
    """Write no lexicalised label that the treebank lacks."""
    text: Annotated[str | None, Key("paths.text", ("charlm",))] = None
    """Plain text, a file or a folder, to pre-train the tokenizer or an encoder on."""
    silver: Annotated[str | None, Key("paths.silver", ("mentor", "parser"))] = None
    """Model-labelled CoNLL-U, a file or a folder, for the parser to learn from as well."""
    raw_text: str | None = None
    """Text for the teacher to label, which then serves as the silver data."""
    teacher: str = "spacy_tgif"
    """The pipeline that labels the raw text."""
    finetune: bool = False
    """Start the stages whose configs have a [finetune] section from the generic run's weights."""
    from_generic: _Codes = []
    """Further stages to start from the generic run's weights, such as tokenizer,mwt."""
    generic: Path | None = None
    """The generic run's folder. The default is the folder mul beside this run's."""
    overrides: Annotated[list[_Override], BeforeValidator(_split_words)] = []
    """Any key of a stage's config, such as parser.training.dropout=0.2. It may be repeated."""

    # The encoder
    encoder: Annotated[str | None, Key("paths.encoder", ("mwt", "parser"))] = None
    """A Hugging Face encoder's name or folder. The default configs have XLM-R base."""
    language_encoder: bool = False
    """Unless an encoder is named, take the one that project.yml lists for the language."""
    encoders: Annotated[dict[str, str], BeforeValidator(_split_pairs)] = {}
    """Changes to that list, such as fi=NAME,sv=NAME."""
    layers: Annotated[
        _Count, Key("components.*.model.transformer_config.num_hidden_layers", ("mwt", "parser"))
    ] = None
    """How many of the encoder's layers to keep, from the bottom."""
    mentor_encoder: Annotated[str | None, Key("paths.encoder", ("mentor",))] = None
    """The encoder of the mentor, a larger parser that some presets train first."""

    # Training
    encoder_rate: Annotated[PositiveFloat | None, Key("training.optimizer.encoder_rate")] = None
    """The encoder's learning rate in the parser stage."""
    batch_words: Annotated[_Count, Key("training.batcher.words")] = None
    """The words in each batch of the parser stage."""
    charlm_steps: Annotated[_Count, Key(_STEPS, ("charlm",))] = None
    """The steps of the tokenizer's pre-training."""
    tokenizer_steps: Annotated[_Count, Key(_STEPS, ("tokenizer",))] = None
    """The steps of the tokenizer stage."""
    mwt_steps: Annotated[_Count, Key(_STEPS, ("mwt",))] = None
    """The steps of the expander stage."""
    mentor_steps: Annotated[_Count, Key(_STEPS, ("mentor",))] = None
    """The steps of the mentor stage."""
    parser_steps: Annotated[_Count, Key(_STEPS)] = None
    """The steps of the parser stage."""
    lemmatizer_steps: Annotated[_Count, Key(_STEPS, ("lemmatizer",))] = None
    """The steps of the lemmatizer stage."""
    gpu: int = -1
    """The GPU to train on, or -1 for the CPU."""
    mixed_precision: Annotated[
        bool | None, Key("system.mixed_precision", ("mwt", "mentor", "parser"))
    ] = None
    """Run the encoder in 16 bits, on a GPU or a CPU that has bfloat16."""
    checks: bool = True
    """Try each stage for a few steps first, and estimate the time."""
    force: bool = False
    """Train stages from the start even if they are finished or have a checkpoint."""

    # The result
    name: Annotated[str, AfterValidator(_package_name)] = "tgif"
    """The name of the pipeline and its package."""
    version: Annotated[str, AfterValidator(_version)] = "0.1.0"
    """The version of the pipeline and its package."""
    meta: Path | None = None
    """A JSON file to add to the pipeline's meta.json."""
    storage: Literal["float32", "int8"] = "float32"
    """How the weights are stored. As int8 they take a quarter of the room."""
    build: Literal["sdist", "wheel", "none"] = "sdist"
    """What to build from the package's folder."""

    # The mlm step, which trains an encoder as a masked language model
    mlm_clean_text: str | None = None
    """Clean text, by whose n-grams the mlm step filters its text."""
    mlm_pieces: _Count = None
    """The size of a new vocabulary, with which the mlm step starts from random weights."""
    mlm_steps: PositiveInt = 10_000
    """The number of updates in the mlm step."""
    mlm_rate: PositiveFloat = 0.0001
    """The learning rate of the mlm step."""
    mlm_batch: PositiveInt = 32
    """The sequences in each batch of the mlm step."""
    mlm_length: PositiveInt = 128
    """The pieces in each sequence of the mlm step."""

    def __init__(self, **given: Any) -> None:
        """Values may be text, as on a command line. A bad one raises `InputError`."""
        given = _known(given)
        project = Path(given.get("project", BUNDLED))
        presets = read_presets(_split(given.get("preset", [])), project)
        try:
            super().__init__(**_known(presets.settings) | given)
        except ValidationError as errors:
            error = errors.errors()[0]
            cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
            raise InputError(f"{option(str(error['loc'][0]))} {error['input']}: {cause}") from None

    def chosen(self) -> dict[str, Any]:
        """Return the settings that differ from the defaults, as JSON values."""
        changed = self.model_dump(mode="json", exclude_defaults=True, exclude={"project", "force"})
        return {"lang": self.lang} | changed


KEYS = {
    name: key
    for name, field in Settings.model_fields.items()
    for key in field.metadata
    if isinstance(key, Key)
}


def option(name: str) -> str:
    """Return a setting's spelling on the command line."""
    return "--set" if name == "overrides" else "--" + name.replace("_", "-")


def _known(values: dict[str, Any]) -> dict[str, Any]:
    """Return the values that are set, under their settings' first names."""
    names = [*Settings.model_fields, *ALIASES]
    for name in values.keys() - names:
        likely = "".join(f"; try {option(each)}" for each in get_close_matches(name, names, 1))
        raise InputError(f"{option(name)}: there is no such setting{likely}")
    return {ALIASES.get(name, name): v for name, v in values.items() if v not in (None, "")}
