"""Adding a public name is a decision, and removing one breaks users' code."""

import json
import re
from importlib.metadata import distribution
from inspect import signature

import spacy
from helpers import ROOT
from spacy.tokens import Doc, Span, Token

import spacy_tgif

MEMBERS = {
    "AdverbialClause": "fact marker span",
    "Argument": "conjunction entity marker node role short span text",
    "Edge": "dependent head is_basic label marker relation score subtype",
    "EnhancedGraph": "edges facts incoming lang nodes nodes_of outgoing path to_networkx "
    "to_records to_svg triples",
    "EnhancedMatcher": "add find find_nodes get has_key remove",
    "Fact": "arguments clauses conjunction governor is_asserted is_negated lemma modals objects "
    "predicate subjects tense voice",
    "InputError": "",
    "Node": "form id lemma token",
    "Triple": "fact is_asserted object object_argument object_spans relation relation_spans score "
    "subject subject_argument subject_spans",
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


def reference_sections():
    """Return the text under each of the API reference's headings."""
    parts = re.split(r"^#+ (.*)\n", (ROOT / "docs" / "api.md").read_text("utf8"), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def unmentioned(names, text):
    return [name for name in names if not re.search(rf"`{name}\b", text)]


def test_the_reference_has_every_public_name():
    sections = reference_sections()
    for name, members in MEMBERS.items():
        wanted, section = (members.split(), name) if members else ([name], "Functions")
        assert unmentioned(wanted, sections[section]) == []


def test_the_reference_has_every_component_with_its_settings_and_defaults():
    sections = reference_sections()
    for entry in distribution("spacy_tgif").entry_points.select(group="spacy_factories"):
        entry.load()
        section, nlp = sections[entry.name], spacy.blank("en")
        defaults = nlp.get_factory_meta(entry.name).default_config or {}
        assert unmentioned(defaults, section) == []
        for setting, value in defaults.items():
            if not isinstance(value, dict):
                row = rf"`{setting}`.*\| `{re.escape(json.dumps(value))}` \|"
                assert re.search(row, section), (entry.name, setting, value)


def test_the_reference_has_every_registered_function_with_its_arguments():
    lines = (ROOT / "docs" / "api.md").read_text("utf8").splitlines()
    rows = {line.split("`")[1]: line for line in lines if line.startswith("| `")}
    for entry in distribution("spacy_tgif").entry_points:
        if entry.name.startswith("spacy_tgif."):
            row = rows[entry.name.split(".")[1]]
            assert unmentioned(signature(entry.load()).parameters, row) == []
