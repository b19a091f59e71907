"""Finding the files that a command is given, and telling CoNLL-U from text."""

import glob
import os
import re
import stat
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from spacy_tgif.corpus.writers import notify
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import MAX_LINE_CHARACTERS, STANDARD_INPUT, display_name

_CONLLU_LINE = re.compile(r"# (sent_id|global\.columns)|[0-9][0-9.-]*(\t[^\t]*){7}")
# Hidden files, and what Excel, Windows, macOS and Spark leave in a folder.
_CLUTTER = re.compile(
    r"\..*|~\$.*|Thumbs\.db|desktop\.ini|__MACOSX"
    r"|_(SUCCESS|(common_|spark_)?metadata|temporary|(started|committed)_\w+)",
    re.DOTALL,
)
# Files that describe a treebank or a dataset, or repeat its text, where they lie beside it.
_DESCRIPTION = re.compile(
    r"(README|LICEN[CS]E|COPYING|CONTRIBUTING|CHANGELOG)(\.(md|txt|rst))?"
    r"|stats\.xml|eval\.log|.+-ud-(train|dev|test)\.txt",
    re.IGNORECASE,
)
_DATA = re.compile(r".*\.(conllup?|jsonl?|ndjson|[ct]sv|xls[xm]|parquet)(\.(gz|bz2|xz|zst))?", re.I)


class InputFile(NamedTuple):
    path: str
    within: Path  # Its place in the folder that was named, or its name alone.
    is_named: bool = True  # It was given itself, and not found in a folder.


def expand_folders(paths: Iterable[str]) -> list[InputFile]:
    """Return the files, or refuse the first thing that cannot be read."""
    files, problems = find_files(paths)
    if problems:
        raise InputError(problems[0])
    return files


def find_files(paths: Iterable[str]) -> tuple[list[InputFile], list[str]]:
    """Return the files, and an error for each thing in a folder that cannot be read.

    A folder stands for its files at any depth, in order of name, without hidden ones and clutter.
    """
    files: list[InputFile] = []
    problems: list[str] = []
    for path in (each for named in paths for each in _expanded(named)):
        if Path(path).is_dir():
            found = list(_walk(Path(path), ()))
            if not found:
                raise InputError(f"{path}: no files in this folder")
            problems += [each for each in found if isinstance(each, str)]
            readable = (each for each in found if isinstance(each, Path))
            files += [InputFile(str(each), each.relative_to(path), False) for each in readable]
        elif path == STANDARD_INPUT or Path(path).exists():
            files.append(InputFile(path, Path(Path(path).name)))
        else:  # Better now than hours into a corpus.
            raise InputError(f"{path}: no such file")
    return files, problems


def sniff(lines: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Return whether the lines look like CoNLL-U, and all the lines again."""
    seen, characters = [], 0
    for line in lines:
        seen.append(line)
        characters += len(line) + 1
        if (line.strip() and not line.startswith("#")) or characters > MAX_LINE_CHARACTERS:
            break
    return any(map(_CONLLU_LINE.match, seen)), chain(seen, lines)


def _expanded(path: str) -> list[str]:
    """Windows leaves wildcards for the program to expand."""
    if not {"*", "?"} & set(path) or os.path.exists(path):
        return [path]
    found = glob.glob(path.replace("[", "[[]"), recursive=True)
    return sorted(each for each in found if not _CLUTTER.fullmatch(Path(each).name)) or [path]


def _contents(folder: Path) -> list[Path]:
    children = sorted(each for each in folder.iterdir() if not _CLUTTER.fullmatch(each.name))
    has_data = any(_DATA.fullmatch(each.name) for each in children)
    if left_out := [c.name for c in children if has_data and _DESCRIPTION.fullmatch(c.name)]:
        notify(f"{display_name(folder)}: left out {', '.join(left_out)}; to read one, name it")
    return [each for each in children if each.name not in left_out]


def _walk(path: Path, above: tuple[Path, ...]) -> Iterator[Path | str]:
    """Yield each file at or under `path`, or the error that keeps it from being read."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISREG(mode):
            yield path
        elif not stat.S_ISDIR(mode):
            yield f"{display_name(path)}: is a pipe or a device; move it out of the folder"
        elif (real := path.resolve()) not in above:  # A link back up holds nothing new.
            for child in _contents(path):
                yield from _walk(child, (*above, real))
    except PermissionError as error:
        yield f"{display_name(path)}: cannot be read: {error.strerror}; allow it, or move it away"
    except OSError as error:
        what = "is a broken link" if path.is_symlink() else "cannot be read"
        yield f"{display_name(path)}: {what} ({error.strerror}); mend or remove it"
