"""The `spacy-tgif` program."""

from collections.abc import Sequence

from spacy_tgif.cli import compress, convert, draw, enhance, evaluate, parse, search, train
from spacy_tgif.cli.runner import make_app, run_app

app = make_app("Turn text into Enhanced Universal Dependencies graphs, and work with them.")
app.command()(parse.parse)
app.command()(enhance.enhance)
app.command()(evaluate.evaluate)
app.command()(search.search)
app.command()(draw.draw)
app.command()(compress.compress)
app.command()(convert.convert)
app.command()(train.train)


def main(argv: Sequence[str] | None = None) -> int:
    return run_app("spacy-tgif", app, argv)
