"""Make an encoder for the words of some corpora: a trimmed copy of one, or an untrained toy."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_tgif.training.data.corpus import conllu_files
from spacy_tgif.training.encoders.toy_encoder import make_toy_encoder
from spacy_tgif.training.encoders.trimming import trim_encoder
from spacy_tgif.ud.reader import read_sentences


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("output", type=Path)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--trim", metavar="ENCODER")
    parser.add_argument("--pieces", type=int)
    parser.add_argument("--layers", type=int)
    parser.add_argument("--dropout", type=float)


def run(arguments: Namespace) -> None:
    files = [file for corpus in arguments.corpora for file in conllu_files(corpus)]
    words = (word.form for file in files for each in read_sentences(file) for word in each.words)
    if arguments.trim is None:
        make_toy_encoder(words, arguments.output)
        return
    settings = {
        "num_hidden_layers": arguments.layers,
        "hidden_dropout_prob": arguments.dropout,
        "attention_probs_dropout_prob": arguments.dropout,
    }
    overrides = {name: value for name, value in settings.items() if value is not None}
    trim_encoder(
        arguments.trim, words, arguments.output, pieces=arguments.pieces, overrides=overrides
    )
