"""What a result was made from, so that it is made again only when that changes."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thinc.api import Config

FINGERPRINT = "fingerprint"
# The parser's settings that only prediction reads. Assembly applies them, with no training.
DECODING = (
    "attested_labels_only",
    "edge_threshold",
    "basic_edge_bonus",
    "rule_kinds",
    "well_formed",
)
_INPUTS, _CONTENTS = "inputs.json", "contents "


@dataclass(frozen=True)
class Fingerprint:
    """Settings by their keys. A file counts by its contents, so a run's folder may be moved."""

    inputs: dict[str, Any]

    @classmethod
    def of_config(cls, config: Config) -> "Fingerprint":
        inputs = dict(_flatten(config))
        for key in DECODING:
            inputs.pop(f"components.tgif_parser.{key}", None)
        for name, path in config["paths"].items():
            if isinstance(path, str) and Path(path).exists():
                inputs[f"paths.{name}"] = contents(path)
        return cls(inputs)

    @property
    def digest(self) -> str:
        return fingerprint_of(json.dumps(self.inputs, sort_keys=True), [])

    @property
    def files(self) -> dict[str, str]:
        """The hash of what each of the config's paths holds."""
        hashes = ((key, own) for key, own in self.inputs.items() if str(own).startswith(_CONTENTS))
        return {key: own.removeprefix(_CONTENTS) for key, own in hashes}

    def is_finished(self, output: Path) -> bool:
        return has_fingerprint(output, self.digest)

    def changes(self, output: Path) -> str:
        """Say how these inputs differ from those of the last run that started in `output`."""
        record = output / _INPUTS
        old = json.loads(record.read_bytes()) if record.exists() else self.inputs
        changed = (key for key in old | self.inputs if old.get(key) != self.inputs.get(key))
        return ", ".join(_describe(key, old.get(key), self.inputs.get(key)) for key in changed)

    def record_start(self, output: Path) -> None:
        (output / _INPUTS).write_text(json.dumps(self.inputs, indent=2))

    @contextmanager
    def finishing(self, output: Path) -> Iterator[None]:
        """While the caller replaces the results, they count as those of no inputs."""
        (output / FINGERPRINT).unlink(missing_ok=True)
        yield
        (output / FINGERPRINT).write_text(self.digest)


def contents(path: str | Path) -> str:
    """Return a short text that changes whenever a file under `path` does."""
    return _CONTENTS + fingerprint_of("", [str(path)])[:16]


def has_fingerprint(output: Path, fingerprint: str) -> bool:
    record = output / FINGERPRINT
    return record.exists() and record.read_text() == fingerprint


def fingerprint_of(settings: str, paths: Iterable[str | None]) -> str:
    """Return a hash of the settings and of the contents of every file under the paths."""
    digest = hashlib.sha256(settings.encode())
    for path in map(Path, filter(None, paths)):
        for file in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
            with file.open("rb") as stream:
                while block := stream.read(1 << 20):
                    digest.update(block)
    return digest.hexdigest()


def _flatten(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _describe(key: str, old: Any, new: Any) -> str:
    if any(str(value).startswith(_CONTENTS) for value in (old, new)):
        return f"the files of {key} changed"
    return f"{key} changed from {json.dumps(old)} to {json.dumps(new)}"
