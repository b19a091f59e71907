"""Presets: named sets of settings, kept as files in configs/presets."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.util import load_config_from_str

from spacy_tgif.errors import InputError
from spacy_tgif.text.files import read_lines

STAGES = ("charlm", "tokenizer", "mwt", "mentor", "parser", "lemmatizer")

_PACKAGE = Path(__file__).parent.parent
# The folder of project.yml and configs/: a copy inside an installed package, or else the clone.
BUNDLED = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent
_TRAILING_COMMENT = re.compile(r'\s*[\w.@]+\s*=\s*("[^"]*"|[^\s"]+)\s+[#;]')
_RELATIVE_SETTINGS = ("recipe", "meta")


@dataclass
class Presets:
    """What some presets say together: settings, and each stage's config file and changed keys."""

    settings: dict[str, Any] = field(default_factory=dict)
    configs: dict[str, Path] = field(default_factory=dict)
    overrides: dict[str, dict[str, Any]] = field(default_factory=dict)


def read_presets(names: list[str], project: Path) -> Presets:
    """Read presets by name or path. Where two disagree, the later one wins."""
    presets = Presets()
    for file in (_find(name, project) for name in names):
        sections = read_config(file)
        settings, configs = sections.pop("settings", {}), sections.pop("configs", {})
        if unknown := (sections.keys() | configs.keys()) - set(STAGES):
            raise InputError(f"{file}: {min(unknown)} is no stage; use {', '.join(STAGES)}")
        for name in settings.keys() & _RELATIVE_SETTINGS:
            settings[name] = str((file.parent / settings[name]).resolve())
        presets.settings |= settings
        presets.configs |= {stage: file.parent / path for stage, path in configs.items()}
        for stage, keys in sections.items():
            presets.overrides.setdefault(stage, {}).update(keys)
    return presets


def read_config(file: Path) -> Any:
    """Read a config or a preset, leaving its `${...}` references in place."""
    lines = list(read_lines(file))
    for number, line in enumerate(lines, start=1):
        if _TRAILING_COMMENT.match(line):
            raise InputError(
                f"{file}:{number}: this comment would be read as part of the value; "
                "put it on a line of its own"
            )
    try:
        return load_config_from_str("\n".join(lines))
    except Exception as error:  # configparser and confection have several classes of error.
        cause = " ".join(str(error).split())
        raise InputError(f"{file}: cannot be read as a config ({cause}); correct it") from error


def _find(name: str, project: Path) -> Path:
    folders = [root / "configs" / "presets" for root in (BUNDLED, project)]
    known = {file.stem: file for folder in folders for file in folder.glob("*.cfg")}
    if name not in known and not Path(name).is_file():
        raise InputError(f"--preset {name}: not found; give a file or {', '.join(sorted(known))}")
    return known.get(name, Path(name))
