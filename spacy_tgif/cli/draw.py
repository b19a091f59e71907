"""Draw the graphs of text or CoNLL-U, as SVG or as an HTML page."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_tgif.cli.output import open_output, write_all
from spacy_tgif.cli.results import job_sentences
from spacy_tgif.cli.sources import (
    add_annotated_input_option,
    add_file_options,
    expand_folders,
    render_graphs,
)
from spacy_tgif.drawing.svg import draw_page, draw_sentences
from spacy_tgif.errors import InputError

_PICTURES = {"": draw_sentences, ".svg": draw_sentences, ".html": draw_page, ".htm": draw_page}


def configure(parser: ArgumentParser) -> None:
    add_file_options(parser)
    add_annotated_input_option(parser)


def run(arguments: Namespace) -> None:
    draw = _PICTURES.get(Path(arguments.output or "").suffix.lower())
    if draw is None:
        raise InputError(f"--output {arguments.output}: the name must end in .svg or .html")
    files = expand_folders(arguments.files)
    with open_output(arguments.output, [file.path for file in files]) as output:
        write_all(output, [draw(list(render_graphs(files, arguments, job_sentences)))])
