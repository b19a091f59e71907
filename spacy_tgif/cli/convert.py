"""Fold enhanced graphs into the labels of basic trees, for any tree parser, or unfold them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from spacy_tgif.cli.output import open_output, write_all
from spacy_tgif.errors import InputError
from spacy_tgif.schemes import graph_in_tree
from spacy_tgif.text.files import STANDARD_INPUT, display_name
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default=STANDARD_INPUT, help="default: standard input"
    )
    parser.add_argument("--to", choices=("tree", "graph"), required=True)
    parser.add_argument("--output", "-o", metavar="FILE", help="default: standard output")
    parser.add_argument("--encoding", default="utf-8", help="of a file without a byte order mark")


def run(arguments: Namespace) -> None:
    with open_output(arguments.output, [arguments.file]) as output:
        write_all(output, format_sentences(_converted(arguments)))


def _converted(arguments: Namespace) -> Iterator[Sentence]:
    convert = _to_tree if arguments.to == "tree" else _to_graph
    for sentence in read_sentences(arguments.file, arguments.encoding):
        try:
            yield convert(sentence)
        except InputError as error:
            raise InputError(f"{display_name(arguments.file)}:{sentence.line}: {error}") from None


def _to_tree(sentence: Sentence) -> Sentence:
    if not sentence.has_graph:
        raise InputError("DEPS is empty, so there is no graph to fold; to unfold, use --to graph")
    return graph_in_tree.encode(sentence)


def _to_graph(sentence: Sentence) -> Sentence:
    if sentence.has_graph:
        raise InputError("DEPS already has a graph, which would be lost; empty that column")
    return graph_in_tree.decode(sentence)
