"""The files that a command is given, and the options for reading them."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

import spacy

from spacy_tgif.cli.inputs import FORMATS, Job, read_annotated
from spacy_tgif.cli.jobs import run_jobs
from spacy_tgif.cli.loading import SHIPPED, add_device_options, load_pipeline
from spacy_tgif.errors import InputError
from spacy_tgif.text.files import STANDARD_INPUT, display_name, read_lines

_Result = TypeVar("_Result")

_CONLLU_ROW = re.compile(r"[0-9][0-9.-]*\t.*\t")


class InputFile(NamedTuple):
    path: str
    within: Path  # Its place in the folder that was named, or its name alone.


def add_file_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        default=[STANDARD_INPUT],
        help="or folders; default: standard input",
    )
    parser.add_argument(
        "--model", metavar="NAME_OR_PATH", default=SHIPPED, help="default: the English pipeline"
    )
    parser.add_argument("--output", "-o", metavar="FILE", help="default: standard output")
    parser.add_argument("--encoding", default="utf-8", help="of files without a byte order mark")
    add_device_options(parser)


def add_annotated_input_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--input-format",
        choices=FORMATS,
        help="as for parse, but conllu is taken as it is; default: conllu or text, by content",
    )


def expand_folders(paths: list[str]) -> list[InputFile]:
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


def render_graphs(
    files: list[InputFile], arguments: Namespace, render: Callable[[Job], list[_Result]]
) -> Iterator[_Result]:
    """CoNLL-U brings its own graphs. The model is loaded only if there is text to parse."""
    pipeline = cache(lambda: load_pipeline(arguments))
    for path, _ in files:
        looks_like_conllu, lines = sniff(read_lines(path, arguments.encoding))
        name = arguments.input_format or ("conllu" if looks_like_conllu else "text")
        nlp = spacy.blank("xx") if name == "conllu" else pipeline()
        read = read_annotated if name == "conllu" else FORMATS[name]
        yield from run_jobs(
            nlp, read(nlp, lines, display_name(path)), render, from_stdin=path == STANDARD_INPUT
        )


def sniff(lines: Iterator[str]) -> tuple[bool, Iterator[str]]:
    seen = []
    for line in lines:
        seen.append(line)
        if line.strip() and not line.startswith("#"):
            break
    is_conllu = any(line.startswith("# sent_id") or _CONLLU_ROW.match(line) for line in seen)
    return is_conllu, chain(seen, lines)
