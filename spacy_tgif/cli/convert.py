"""`spacy-tgif convert`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument

from spacy_tgif.cli.options import Encoding, Output, one_of
from spacy_tgif.corpus.writers import open_output, write_all
from spacy_tgif.errors import InputError, located
from spacy_tgif.files.lines import STANDARD_INPUT, display_name
from spacy_tgif.parsing import graph_in_tree
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences


def convert(
    to: Annotated[str, one_of(("tree", "graph"), text="What the output has.")],
    file: Annotated[
        str, Argument(metavar="FILE", help="The default is standard input.", show_default=False)
    ] = STANDARD_INPUT,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Fold enhanced graphs into the labels of basic trees, for any tree parser, or unfold them."""
    with open_output(output, [file]) as stream:
        write_all(stream, format_sentences(_converted(file, encoding, to)))


def _converted(file: str, encoding: str, to: str) -> Iterator[Sentence]:
    change = _to_tree if to == "tree" else _to_graph
    for sentence in read_sentences(file, encoding):
        with located(f"{display_name(file)}:{sentence.line}"):
            yield change(sentence)


def _to_tree(sentence: Sentence) -> Sentence:
    if not sentence.has_graph:
        raise InputError("DEPS is empty, so there is no graph to fold; to unfold, use --to graph")
    return graph_in_tree.encode(sentence)


def _to_graph(sentence: Sentence) -> Sentence:
    if sentence.has_graph:
        raise InputError("DEPS already has a graph, which would be lost; empty that column")
    return graph_in_tree.decode(sentence)
