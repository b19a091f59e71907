"""What holds for every string."""

import json
from itertools import accumulate

import pytest
import regex
from helpers import assert_sound
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tgif import InputError
from spacy_tgif.doc.boundaries import MAX_SENTENCE_WORDS
from spacy_tgif.lang.spelling import plain

PIECES = st.sampled_from(
    [
        *["don't", "it's", "cannot", "Ada’s", "goats", "ate", "<pad>", "</s>", "1-2", "3.1"],
        *".,?#_|=:",
        *" \n\t\r\x0b\x0c\x1c\x85\xa0\u2028\u2029\u3000\x00\x7f\xad\u200b\u200d\ufeff",
        *["\n\n", "e\u0301", "\u0301", "\u0338", "İ", "🇳🇴", "👍🏽", "\u1100\u1161", "கொ", "שלום"],
    ]
)
TEXTS = st.text() | st.lists(PIECES | st.text(max_size=2), max_size=14).map("".join)


@settings(max_examples=300)
@given(TEXTS)
def test_any_string_gets_a_sound_parse(nlp, text):
    doc = nlp(text)
    assert_sound(doc, text)
    for chunk in regex.finditer(r"[^\s\x1c-\x1f]+", text):
        clusters = regex.findall(r"\X", chunk.group())
        cuts = {token.idx for token in doc if chunk.start() < token.idx < chunk.end()}
        assert cuts <= set(accumulate(map(len, clusters), initial=chunk.start()))


@pytest.mark.parametrize(
    "text",
    ["x" * 30_000 + "'s", "a-" * 3000, "We saw " + "cats, " * 300 + "and dogs.", "go on " * 700],
    ids=["word", "hyphens", "list", "unpunctuated"],
)
@pytest.mark.filterwarnings("error")
def test_long_things_are_whole_and_within_the_cap(nlp, text):
    doc = nlp(text)
    assert_sound(doc, text)
    assert max(len(sentence) for sentence in doc.sents) <= MAX_SENTENCE_WORDS


def analysis(doc):
    words = [token for token in doc if not token.is_space]
    tags = [(t.pos_, plain(t.lemma_), t.dep_) for t in words]
    edges = doc._.enhanced_graph.edges
    return tags, [(edge.head and edge.head.id, edge.label, edge.dependent.id) for edge in edges]


@pytest.mark.parametrize(
    "variant",
    [
        "Zoé said “I won’t go”, and the cafés’ owners didn’t mind that it’s late.",
        "Zoe\u0301 said \"I won't go\", and the cafe\u0301s' owners didn't mind that it's late.",
        "Zoé\xa0said  \"I won't\r\ngo\",\u2009and the\tcafés' owners didn't mind that it's late.",
    ],
    ids=["curly", "decomposed", "spaces"],
)
def test_typography_does_not_change_the_parse(nlp, variant):
    typed = "Zoé said \"I won't go\", and the cafés' owners didn't mind that it's late."
    assert analysis(nlp(variant)) == analysis(nlp(typed))


def test_a_lone_surrogate_gets_its_place_and_a_remedy(nlp):
    with pytest.raises(InputError, match=r"character 3 is a lone surrogate.*errors='replace'"):
        nlp("caf\udce9")


def test_inputs_that_broke_other_parsers(nlp, shared):
    for line in (shared / "hard-inputs.jsonl").read_text(encoding="utf8").splitlines():
        case = json.loads(line)
        text = case.get("text", "".join(part * count for part, count in case.get("repeat", [])))
        doc = nlp(text)
        assert_sound(doc, text)
        words = [node for node in doc._.enhanced_graph.nodes if node.token is not None]
        found = {"words": [n.form for n in words], "sentences": sum(n.id == "1" for n in words)}
        assert case | {key: found[key] for key in found.keys() & case.keys()} == case
