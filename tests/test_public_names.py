"""Adding a public name is a decision, and removing one breaks users' code."""

import re
from importlib.metadata import distribution
from inspect import getdoc, signature

import pytest
from helpers import ROOT
from reference import initializer
from spacy.tokens import Doc, Span, Token

import spacy_tgif
from spacy_tgif.training.settings import SECTIONS

ENTRY_POINTS = distribution("spacy_tgif").entry_points
USUAL = {"self", "nlp", "name", "doc", "model", "scorer", "get_examples"}
MEMBERS = {
    "AdverbialClause": "fact marker span",
    "Argument": "conjunction entity marker node role short span text",
    "Attribution": "cue entity short source",
    "Edge": "dependent head is_basic kind label marker relation score subtype",
    "EnhancedGraph": "edges facts incoming lang nodes nodes_of outgoing path to_networkx "
    "to_records to_svg triples",
    "EnhancedMatcher": "add find find_nodes get has_key remove",
    "Fact": "arguments attribution clauses conjunction governor is_asserted is_negated lemma "
    "modals objects predicate subjects tense voice",
    "InputError": "",
    "Node": "form id lemma token",
    "Triple": "attribution fact is_asserted object object_argument object_spans relation "
    "relation_spans score subject subject_argument subject_spans",
    "load": "",
    "read_conllu": "",
    "to_conllu": "",
}


def test_the_public_names_are_exactly_these():
    members = {
        name: " ".join(sorted(m for m in vars(getattr(spacy_tgif, name)) if m[0] != "_"))
        for name in spacy_tgif.__all__
    }
    assert members == MEMBERS


def test_the_extensions():
    assert Doc.has_extension("enhanced_graph")
    assert Doc.has_extension("tgif_data")
    assert Span.has_extension("enhanced_graph")
    assert Token.has_extension("form")


def unexplained(names, described):
    return [
        name for name in names if not re.search(rf"`{name}`|^ +{name}:", getdoc(described), re.M)
    ]


def test_the_reference_explains_every_public_name():
    page = (ROOT / "docs" / "reference" / "python.md").read_text("utf8")
    for name, members in MEMBERS.items():
        public = getattr(spacy_tgif, name)
        assert f"::: spacy_tgif.{name}\n" in page
        bare = [member for member in members.split() if not getattr(public, member).__doc__]
        assert unexplained(bare, public) == []


@pytest.mark.parametrize(
    "entry", ENTRY_POINTS.select(group="spacy_factories"), ids=lambda e: e.name
)
def test_a_component_explains_its_settings(entry):
    factory = entry.load()
    for function in filter(None, [factory, initializer(factory)]):
        assert unexplained(signature(function).parameters.keys() - USUAL, function) == []


def test_registered_functions_and_the_settings_of_a_run_are_explained():
    registered = [entry.load() for entry in ENTRY_POINTS if entry.name.startswith("spacy_tgif.")]
    assert [function for function in registered if not function.__doc__] == []
    for section in SECTIONS.keys() - {"settings"}:
        assert unexplained(SECTIONS[section].model_fields, SECTIONS[section]) == []
