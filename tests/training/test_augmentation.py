from copy import deepcopy
from functools import cache
from random import Random

import pytest
from augmentation.english import EnglishVariants, corrected
from helpers import assert_valid, sentence

from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.parsing.tree_graph import LabelledEdge, decode_graph, encode_graph
from spacy_tgif.ud.paths import collapse_empty_nodes
from spacy_tgif.ud.sentence import NO_SPACE_AFTER
from spacy_tgif.ud.writer import format_sentences

THE = "the/the/DET/Definite=Def|PronType=Art"
PAST = "VERB/Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"


def tagged(spec, tags):
    result = sentence(spec)
    for word, xpos in zip(result.words, tags.split(), strict=True):
        word.xpos = xpos
    result.words[-2].misc = NO_SPACE_AFTER
    return result


def statement(subject, verb, thing):
    return tagged(
        f"{THE} 2 det; {subject}//NOUN/Number=Sing 3 nsubj; {verb}ed/{verb}/{PAST} 0 root;"
        f"{THE} 5 det; {thing}//NOUN/Number=Sing 3 obj; .//PUNCT 3 punct",
        "DT NN VBD DT NN .",
    )


SOURCES = [
    statement("crew", "paint", "hull"),
    statement("owner", "paint", "mast"),
    statement("skipper", "clean", "hull"),
    tagged(
        "Bo/Bo/PROPN 2 nsubj 2:nsubj|4:nsubj:xsubj; wants/want/VERB 0 root; to//PART 4 mark;"
        "paint//VERB 2 xcomp; boats/boat/NOUN 4 obj; !//PUNCT 2 punct",
        "NNP VBZ TO VB NNS .",
    ),
]


@cache
def variants():
    sources, random = deepcopy(SOURCES), Random(0)
    made = []
    for _ in range(20):
        english_variants = EnglishVariants()
        made += [new for source in sources * 3 for new in english_variants(source, random)]
    assert sources == SOURCES
    return made


def of_kind(kind):
    found = [variant for variant in variants() if variant.metadata()["variant"] == kind]
    assert found
    return found


def edges(variant):
    forms = {node.id: node.form.lower() for node in variant.nodes}
    return {
        (forms.get(dep.head), dep.label, node.form.lower())
        for node in variant.nodes
        for dep in node.deps
    }


def test_variants_are_valid():
    sample = deepcopy(variants()[::3])
    for number, variant in enumerate(sample):
        variant.comments.insert(0, f"# sent_id = {number}")
    assert_valid("".join(format_sentences(sample)))


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("headline", "Crew Paints Hull", {("paints", "nsubj", "crew"), ("paints", "obj", "hull")}),
        ("command", "Paint boats.", {(None, "root", "paint"), ("paint", "obj", "boats")}),
        (
            "gapping",
            "The owner painted the mast, and the crew the hull.",
            {("painted", "conj:and", "painted"), ("painted", "obj", "hull")},
        ),
        (
            "shared object",
            "The skipper cleaned and painted the hull.",
            {("cleaned", "obj", "hull"), ("painted", "obj", "hull")},
        ),
    ],
)
def test_a_variant_has_the_right_edges(kind, text, expected):
    assert expected <= edges(next(new for new in of_kind(kind) if new.text == text))


def test_a_question_word_belongs_to_the_lower_clause():
    for question in of_kind("question"):
        word = question.words[0]
        while word.deprel not in ("nsubj", "obj"):
            word = question.words[word.head - 1]
        assert question.words[word.head - 1].deprel in ("ccomp", "xcomp")


def test_only_promise_gives_control_to_its_subject():
    controllers = {
        (any(word.lemma == "promise" for word in variant.words), word.deprel)
        for variant in of_kind("promise")
        for word in variant.words
        if any(dep.label == "nsubj:xsubj" for dep in word.deps)
    }
    assert controllers == {(True, "nsubj"), (False, "iobj")}


def test_a_quotation_is_the_complement_of_its_verb_of_speech():
    for quotation in of_kind("quotation"):
        assert quotation.text[1:25] == "Bo wants to paint boats!"
        assert quotation.words[2].deprel == "ccomp"


def test_gapping_survives_the_encoding_of_graphs():
    lexicaliser = Lexicaliser.learn(of_kind("gapping"))
    for gapped in of_kind("gapping"):
        labels, decoded = encode_graph(gapped, lexicaliser).labels, deepcopy(gapped)
        decode_graph(decoded, [LabelledEdge(*e, label) for e, label in labels.items()], lexicaliser)
        assert [node.misc for node in decoded.empty_nodes] == [n.misc for n in gapped.empty_nodes]
        assert collapse_empty_nodes(decoded) == collapse_empty_nodes(gapped)


def test_the_subject_of_promise_is_given_control():
    wrong = sentence(
        "Bo 2 nsubj; promised//VERB 0 root; us 2 iobj 2:iobj|5:nsubj:xsubj; to 5 mark; row 2 xcomp"
    )
    right = edges(corrected(wrong))
    assert right - edges(wrong) == {("row", "nsubj:xsubj", "bo")}
    assert edges(wrong) - right == {("row", "nsubj:xsubj", "us")}


@pytest.mark.parametrize(("head", "added"), [(1, {("mend", "obj", "nets")}), (3, set())])
def test_an_object_of_the_first_of_two_verbs_is_shared(head, added):
    source = sentence(f"dry//VERB 0 root; and 3 cc; mend//VERB 1 conj; nets {head} obj")
    assert edges(corrected(source)) - edges(source) == added
