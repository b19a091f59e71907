"""Narrow a trained pipeline's encoder. Training it further wins back what that costs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_tgif.cli.steps.variables import count
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.training.encoders.narrowing import narrow_encoders
from spacy_tgif.ud.paragraphs import paragraphs
from spacy_tgif.ud.reader import read_sentences

_SAMPLE_WORDS = 40_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model")
    parser.add_argument("output", type=Path)
    parser.add_argument("--treebank", required=True, help="where to sample the activations")
    parser.add_argument("--units", type=count, required=True, help="of each feed-forward layer")


def run(arguments: Namespace) -> None:
    nlp = PipelineOptions(arguments.model).load()
    forms = [
        [word.form for sentence in paragraph for word in sentence.words]
        for paragraph in paragraphs(read_sentences(arguments.treebank))
    ]
    step = 1 + sum(map(len, forms)) // _SAMPLE_WORDS
    narrow_encoders(nlp, forms[::step], arguments.units)
    nlp.to_disk(arguments.output)
