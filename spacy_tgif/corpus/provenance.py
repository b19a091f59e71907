"""What an output was made from: a file, a model and options."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import spacy_tgif
from spacy_tgif.corpus.formats import RECORD_FORMATS
from spacy_tgif.corpus.loading import SHIPPED, PipelineOptions
from spacy_tgif.corpus.output import ParseOptions
from spacy_tgif.lang.identification import AUTO

_DEFAULTS = {"size": "small", "table": "edges", "text_field": "text"}


class Origin(NamedTuple):
    """A file or a model: its absolute path or package name, and a hash of what it holds."""

    name: str
    digest: str | None

    def is_another_than(self, other: "Origin") -> bool:
        """What has only moved, or has only been edited, is still the same one."""
        return self.name != other.name and self.digest != other.digest


@dataclass(frozen=True)
class Provenance:
    """The source's digest is None while the output is being replaced."""

    source: Origin
    model: Origin
    encoding: str
    options: dict[str, Any]

    @classmethod
    def from_json(cls, text: str) -> "Provenance":
        stored = json.loads(text)
        origins = Origin(*stored["source"]), Origin(*stored["model"])
        return cls(*origins, stored["encoding"], dict(stored["options"]))

    def has_options_of(self, other: "Provenance") -> bool:
        """Version 0.1.0 recorded no language for English, which was its default."""
        lang = other.options.get("lang")
        return other.options == ({"lang": lang} if lang in ("en", AUTO) else {}) | self.options

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def recorded_options(options: ParseOptions, path: str) -> dict[str, Any]:
    """Return the options that affect this file's output, apart from the model and the encoding."""
    reading, pipeline = options.reading, options.pipeline
    input_format = reading.named_format(path) or "text"
    fields: dict[str, Any] = {"text_field": reading.text_field, "id_field": reading.id_field}
    fields |= {"header_row": reading.header_row, "quoting": reading.quoting}
    lang = AUTO if pipeline.identifies else pipeline.lang
    return _chosen(
        {"lang": lang, "line_breaks": pipeline.line_breaks, "input_format": input_format}
        | (fields if input_format in RECORD_FORMATS else {})
        | {"keep_tree": options.keep_tree, "output_format": options.output_format}
        | {"table": options.table, "size": pipeline.size}
        | {"keep_fields": reading.keep_fields, "entities": list(pipeline.entities)}
    )


def file_origin(path: Path) -> Origin:
    return Origin(str(path), _digest([path], ""))


def model_origin(pipeline: PipelineOptions) -> Origin:
    """A new version of this package counts as a change of the model."""
    name, folders = pipeline.model, []
    if name == SHIPPED:
        folders = [Path(spacy_tgif.__file__).with_name("trained")]
    elif Path(name, "config.cfg").exists():
        folders = [Path(name).resolve()]
        name = str(folders[0])
    elif name.isidentifier() and (package := find_spec(name)):
        folders = [Path(each) for each in package.submodule_search_locations or ()]
    files = (each for folder in folders for each in sorted(folder.rglob("*")) if each.is_file())
    used = (each for each in files if each.suffix not in (".pyc", ".md"))
    return Origin(name, _digest(used, spacy_tgif.__version__))


def _chosen(options: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value and value != _DEFAULTS.get(key)}


def _digest(files: Iterable[Path], salt: str) -> str:
    digest = hashlib.sha256(salt.encode())
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
