"""Finding the files that a command is given, and telling CoNLL-U from text."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from spacy_tgif.errors import InputError
from spacy_tgif.text.files import STANDARD_INPUT

_CONLLU_ROW = re.compile(r"[0-9][0-9.-]*\t.*\t")


class InputFile(NamedTuple):
    path: str
    within: Path  # Its place in the folder that was named, or its name alone.


def expand_folders(paths: Iterable[str]) -> list[InputFile]:
    """A folder stands for its files at any depth, in order of name, without hidden ones."""
    files = []
    for path in paths:
        if Path(path).is_dir():
            found = (
                each.relative_to(path) for each in sorted(Path(path).rglob("*")) if each.is_file()
            )
            visible = [each for each in found if not any(part[0] == "." for part in each.parts)]
            if not visible:
                raise InputError(f"{path}: no files in this folder")
            files += [InputFile(str(path / each), each) for each in visible]
        elif path == STANDARD_INPUT or Path(path).exists():
            files.append(InputFile(path, Path(Path(path).name)))
        else:  # Better now than hours into a corpus.
            raise InputError(f"{path}: no such file")
    return files


def sniff(lines: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Return whether the lines look like CoNLL-U, and all the lines again."""
    seen = []
    for line in lines:
        seen.append(line)
        if line.strip() and not line.startswith("#"):
            break
    is_conllu = any(line.startswith("# sent_id") or _CONLLU_ROW.match(line) for line in seen)
    return is_conllu, chain(seen, lines)
