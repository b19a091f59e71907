"""Adding a public name is a decision, and removing one breaks users' code."""

from importlib.metadata import distribution

import pytest
import typer
from spacy.tokens import Doc, Span, Token

import spacy_tgif
from spacy_tgif.cli.main import app

MEMBERS = {
    "Argument": "marker node role span",
    "Edge": "dependent head is_basic label marker relation score subtype",
    "EnhancedGraph": "edges facts incoming nodes outgoing to_networkx to_records to_svg",
    "EnhancedMatcher": "add find get has_key remove",
    "Fact": "arguments governor is_asserted is_negated lemma modals objects predicate subjects",
    "InputError": "",
    "Node": "form id lemma token",
    "load": "",
    "read_conllu": "",
    "to_conllu": "",
}

_RUNNING = "--model --output -o --encoding --gpu-id --mixed-precision"
RELEASED_FLAGS = {
    "parse": f"{_RUNNING} --input-format --keep-tree --output-format --table --output-dir "
    "--processes --scheduler",
    "evaluate": f"{_RUNNING} --json --breakdown",
    "search": f"{_RUNNING} --input-format --format",
    "draw": f"{_RUNNING} --input-format",
    "compress": "--overwrite --gold --vocabulary --pieces",
    "convert": "--to --output -o --encoding",
}
RELEASED_FACTORIES = "tokenizer charlm mwt transformer senter parser lemmatizer cleaner graph"
RELEASED_FUNCTIONS = """
    Tokenizer AffixCNN BiaffineParser BinaryTagger CharacterCNN CharacterLM CharacterSeq2Seq
    CharacterSRU LayeredBiaffineParser LayerMix SentenceTransformer Seq2SeqExpander Tagger
    WordListener WordTransformer graph_scorer token_scorer word_scorer Paragraphs Passages
    PlainText batch_by_length initialize_on_treebank resume AdamW RAdam
"""


def test_the_public_names_are_exactly_these():
    members = {
        name: " ".join(sorted(m for m in vars(getattr(spacy_tgif, name)) if m[0] != "_"))
        for name in spacy_tgif.__all__
    }
    assert members == MEMBERS


def test_the_extensions():
    assert Doc.has_extension("enhanced_graph")
    assert Span.has_extension("enhanced_graph")
    assert Token.has_extension("form")


@pytest.mark.parametrize("name", RELEASED_FLAGS)
def test_released_flags_remain(name):
    command = typer.main.get_command(app).commands[name]
    flags = {flag for parameter in command.params for flag in parameter.opts}
    assert set(RELEASED_FLAGS[name].split()) <= flags


def test_released_registered_names_remain():
    released = {f"tgif_{name}" for name in RELEASED_FACTORIES.split()}
    released |= {f"spacy_tgif.{name}.v1" for name in RELEASED_FUNCTIONS.split()}
    assert released <= distribution("spacy_tgif").entry_points.names
