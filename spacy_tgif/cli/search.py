"""Find a Semgrex pattern in text or CoNLL-U."""

import os
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import NamedTuple

from spacy_tgif.cli.inputs import Job
from spacy_tgif.cli.output import open_output, write_all
from spacy_tgif.cli.results import Placer
from spacy_tgif.cli.sources import (
    add_annotated_input_option,
    add_file_options,
    expand_folders,
    render_graphs,
)
from spacy_tgif.cli.tables import TABLE_FORMATS, format_table
from spacy_tgif.errors import InputError
from spacy_tgif.graph.tables import Place, Record
from spacy_tgif.matching.operators import TokenGraph
from spacy_tgif.matching.patterns import PatternNode
from spacy_tgif.matching.search import Search
from spacy_tgif.matching.semgrex import compile_semgrex

_NODE_COLUMNS = ("", "_lemma", "_start", "_end")


class _Hit(NamedTuple):
    """A match as a row, and its sentence's text as it stands at `start` in the document."""

    row: Record
    text: str
    start: int


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("pattern", metavar="PATTERN", help="such as '{lemma:buy} >obj {}=what'")
    add_file_options(parser)
    add_annotated_input_option(parser)
    parser.add_argument("--format", choices=("text", *TABLE_FORMATS), default="text")


def run(arguments: Namespace) -> None:
    pattern = _compile(arguments.pattern)
    names = [node.name or f"node{node.position + 1}" for node in pattern.reported()]
    columns = [
        "doc_id",
        "sent_id",
        *(n + part for n in names for part in _NODE_COLUMNS),
        "sentence",
    ]
    if len(set(columns)) < len(columns):
        raise InputError(f"a node's name clashes with another column of {', '.join(columns)}")
    placer = Placer()
    files = expand_folders(arguments.files)
    with open_output(arguments.output, [file.path for file in files]) as output:
        hits = render_graphs(
            files, arguments, lambda job: list(_hits(job, pattern, columns, placer))
        )
        if arguments.format == "text":
            in_colour = output.isatty() and not os.environ.get("NO_COLOR")
            write_all(output, (_highlighted(hit, names, in_colour) for hit in hits))
        else:
            write_all(output, format_table((hit.row for hit in hits), columns, arguments.format))


def _compile(pattern: str) -> PatternNode:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        compiled = compile_semgrex(pattern)
    for warning in caught:
        print(f"spacy-tgif: warning: {warning.message}", file=sys.stderr)
    return compiled


def _hits(job: Job, pattern: PatternNode, columns: list[str], placer: Placer) -> Iterator[_Hit]:
    doc = job.doc
    for graph, place in placer.graphs(job):
        if not graph.sentence.has_graph:
            raise InputError(
                f"{place.doc_id}: sentence {place.sent_id} has no DEPS to search; fill them "
                "with parse --input-format conllu --keep-tree"
            )
        tokens = TokenGraph(graph)
        for match in Search(doc, tokens, {}).matches(pattern):
            sentence = doc[tokens.tokens[0] : tokens.tokens[-1] + 1]
            found = [value for index in match for value in _describe(job, index, place)]
            values = (*place[:2], *found, " ".join(sentence.text.split()))
            row = dict(zip(columns, values, strict=True))
            yield _Hit(row, sentence.text, place.offset + sentence.start_char)


def _describe(job: Job, index: int | None, place: Place) -> tuple[object, ...]:
    if index is None:
        return (None,) * len(_NODE_COLUMNS)
    token = job.doc[index]
    start = place.offset + token.idx
    return token.text, token.lemma_, start, start + len(token)


def _highlighted(hit: _Hit, names: list[str], in_colour: bool) -> str:
    before, after = ("\x1b[1;31m", "\x1b[0m") if in_colour else ("[", "]")
    # Control characters in a corpus must not reach the terminal.
    text = "".join(
        c if c.isspace() or not (c < " " or "\x7f" <= c <= "\x9f") else "\ufffd" for c in hit.text
    )
    extents = {
        (hit.row[f"{n}_start"], hit.row[f"{n}_end"]) for n in names if hit.row[n] is not None
    }
    for first, last in sorted(extents, reverse=True):
        start, end = first - hit.start, last - hit.start
        text = text[:start] + before + text[start:end] + after + text[end:]
    return f"{hit.row['doc_id']}:{hit.row['sent_id']}: {' '.join(text.split())}\n"
