"""Presets: named sets of settings, kept as files in configs/presets."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.util import load_config_from_str

from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import read_lines

_PACKAGE = Path(__file__).parent.parent
# The folder that holds configs/: a copy inside an installed package, or else the clone.
BUNDLED = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent
_TRAILING_COMMENT = re.compile(r'\s*[\w.@]+\s*=\s*("[^"]*"|[^\s"]+)\s+[#;]')


def read_preset(name: str, project: Path) -> Iterator[tuple[str, Any]]:
    """Yield the `SECTION.KEY` and the value of each line of a preset, given by name or path."""
    file = _find(name, project)
    for section, values in read_config(file).items():
        for key, value in values.items():
            names_a_file = section == "configs" or (section, key) == ("package", "meta")
            is_beside = names_a_file and value and (file.parent / str(value)).exists()
            yield f"{section}.{key}", str((file.parent / value).resolve()) if is_beside else value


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
