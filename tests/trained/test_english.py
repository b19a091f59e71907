"""The shipped pipeline, as an application developer meets it."""

import importlib.metadata
import json
from pathlib import Path

import pytest
from helpers import triples
from spacy.tokens import Doc
from udtools.data import Data

import spacy_tgif
from spacy_tgif import InputError
from spacy_tgif.doc.boundaries import MAX_SENTENCE_WORDS


def test_control_coordination_and_relative_clauses(nlp):
    doc = nlp("The dog that barked wanted to eat and sleep in the kitchen.")
    assert triples(doc._.enhanced_graph.edges) >= {
        ("ROOT", "root", "wanted"),
        ("barked", "nsubj", "dog"),
        ("dog", "ref", "that"),
        ("eat", "nsubj:xsubj", "dog"),
        ("eat", "conj:and", "sleep"),
        ("sleep", "nsubj:xsubj", "dog"),
    }
    assert all(0 < edge.score <= 1 for edge in doc._.enhanced_graph.edges)
    wanted = doc[4]
    assert (wanted.pos_, wanted.tag_, wanted.lemma_, wanted.dep_) == ("VERB", "VBD", "want", "ROOT")
    assert wanted.morph.get("Tense") == ["Past"]
    assert (doc[2].head.text, doc[2].dep_) == ("barked", "nsubj")


def test_make_doc_gives_the_real_tokens(nlp):
    text = "Ada's sister CAN'T come."
    assert [t.text for t in nlp.make_doc(text)] == ["Ada", "'s", "sister", "CA", "N'T", "come", "."]
    assert spacy_tgif.to_conllu(nlp(nlp.make_doc(text))) == spacy_tgif.to_conllu(nlp(text))
    assert "\n4-5\tCAN'T\t" in spacy_tgif.to_conllu(nlp(text))


def test_addresses_and_emoji_are_whole_tokens(nlp):
    tokens = [
        "Ask",
        "bo@x.io",
        ".",
        "See",
        "(",
        "https://a.example.org/b-c.d?e=f",
        ")",
        "now",
        "🎉",
    ]
    text = "Ask bo@x.io. See (https://a.example.org/b-c.d?e=f) now🎉"
    assert [token.text for token in nlp.make_doc(text)] == tokens


def test_a_callers_doc_is_taken_as_words(nlp):
    words = ["We", "don't", "know.", "New York", "is", "big"]
    doc = Doc(nlp.vocab, words=words)
    assert nlp(doc) is doc
    assert [node.form for node in doc._.enhanced_graph.nodes] == words


@pytest.mark.parametrize(
    ("index", "value", "starts"),
    [(1, None, [0, 3, 6]), (1, True, [0, 1, 3, 6]), (3, False, [0, 6])],
)
def test_a_callers_boundaries_are_kept(nlp, index, value, starts):
    doc = Doc(nlp.vocab, words=["We", "left", ".", "They", "stayed", ".", "It", "rained", "."])
    doc[index].is_sent_start = value
    assert [sentence.start for sentence in nlp(doc).sents] == starts


def test_whitespace_hangs_from_a_word(nlp):
    doc = nlp("\n We left.\n\nThey  stayed.")
    spaces = [(t.head.text, t.dep_, t.tag_, t.pos_) for t in doc if t.is_space]
    assert spaces == [(head, "dep", "_SP", "SPACE") for head in ("We", ".", "They")]
    assert spacy_tgif.to_conllu(doc).count("# newpar") == 2


def test_a_callers_overlong_sentence_is_refused_before_encoding(nlp):
    size = MAX_SENTENCE_WORDS + 1
    doc = Doc(nlp.vocab, words=["word"] * size, sent_starts=[True] + [False] * (size - 1))
    with pytest.raises(InputError, match=f"{size} words.*limit is {MAX_SENTENCE_WORDS}"):
        nlp.get_pipe("transformer")(doc)


def test_an_overlong_text_is_refused(nlp):
    with pytest.raises(ValueError, match=str(nlp.max_length)):
        nlp("a" * (nlp.max_length + 1))


def test_every_label_that_it_can_write_is_permitted_for_english(nlp):
    parser = nlp.get_pipe("tgif_parser")
    assert parser.attested_labels_only
    steps = {step for label in parser.labels for step in label.replace("|", ">").split(">")}
    labels = {step.partition(":[")[0] for step in steps} | set(parser.cfg["inventory"]["attested"])
    assert labels - Data().get_edeprel_for_language("en") == set()


def test_it_is_small_and_has_a_card():
    folder = Path(spacy_tgif.__file__).parent / "trained" / "en"
    assert sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) <= 25_000_000
    assert "model-labelled" in (folder / "README.md").read_text(encoding="utf8")


def test_accuracy_from_raw_text(cli, treebanks):
    dev = treebanks / "current" / "UD_English-EWT" / "en_ewt-ud-dev.conllu"
    scores = json.loads(cli("evaluate", dev, "--model", "spacy_tgif", "--json")[1])
    floors = {"ELAS": 88.6, "Words": 98.9, "Sentences": 90, "UPOS": 96.1, "Lemmas": 97.1}
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}


def test_every_entry_point_loads():
    entry_points = importlib.metadata.distribution("spacy_tgif").entry_points
    assert len(entry_points) > 10
    assert all(callable(entry_point.load()) for entry_point in entry_points)
