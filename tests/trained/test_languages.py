"""The shipped multilingual pipeline, as an application developer meets it."""

import re
from itertools import groupby

import pytest
import spacy
from helpers import DATA, assert_sound, rows, triples
from spacy.tokens import Doc

import spacy_tgif
from spacy_tgif import InputError
from spacy_tgif.cli.main import main
from spacy_tgif.models.shim import shim_of
from spacy_tgif.trained import shipped_languages

pytestmark = pytest.mark.slow

_LINES = (DATA / "languages.tsv").read_text("utf8").splitlines()[1:]
CASES = {
    lang: [case[1:] for case in own]
    for lang, own in groupby((line.split("\t") for line in _LINES), key=lambda case: case[0])
}
# The pipeline's card has these among its limits.
ALLOWED_MISSES = {
    "ar": ["ذهب nsubj الرجل"],
    "da": ["åbne nsubj Børnene"],
    "ro": ["alerge nsubj Copiii"],
}


@pytest.fixture(scope="module")
def swedish():
    return spacy_tgif.load(lang="sv")


def has_edge(doc, edge):
    """A label may go on with a subtype or a marker."""
    head, label, dependent = edge.split()
    found = triples(doc._.enhanced_graph.edges)
    return any(
        (h, d) == (head, dependent) and f"{own}:".startswith(f"{label}:") for h, own, d in found
    )


def test_every_language_has_sentences_here():
    assert sorted([*CASES, "en"]) == shipped_languages()


@pytest.mark.usefixtures("swedish")  # It keeps the shared encoder loaded.
@pytest.mark.parametrize("lang", CASES)
def test_each_kind_of_sentence(lang):
    nlp, missing = spacy_tgif.load(lang=lang), []
    assert nlp.lang == lang
    for kind, text, edges in CASES[lang]:
        doc = nlp(text)
        missing += [edge for edge in edges.split("; ") if not has_edge(doc, edge)]
        if kind == "negation":
            assert doc._.enhanced_graph.facts[-1].is_negated
    assert set(missing) <= set(ALLOWED_MISSES.get(lang, []))
    text = " ".join(text for _, text, _ in CASES[lang])
    assert_sound(doc := nlp(text), text)
    assert len(list(doc.sents)) == len(CASES[lang])


@pytest.mark.usefixtures("swedish")
@pytest.mark.parametrize(
    ("lang", "text", "tokens"),
    [
        ("de", "Prof. Kunz kam z. B. heute. Geht's?", "Prof. Kunz kam z. B. heute . Geht 's ?"),
        ("fr", "Où vas-tu ? Donne-le-moi.", "Où vas -tu ? Donne -le -moi ."),
        ("fr", "Le rendez-vous est à Aix-en-Provence", "Le rendez-vous est à Aix-en-Provence"),
        ("it", "Il dott. Neri parla.", "Il dott. Neri parla ."),
        ("pl", "Granica polsko-czeska", "Granica polsko - czeska"),
        ("uk", "Звіт за 2016\u20132017 роки", "Звіт за 2016 \u2013 2017 роки"),
    ],
)
def test_abbreviations_clitics_and_dashes(lang, text, tokens):
    assert [token.text for token in spacy_tgif.load(lang=lang).make_doc(text)] == tokens.split()


@pytest.mark.usefixtures("swedish")
def test_spelling_settles_punctuation_and_czech_negation():
    nlp = spacy_tgif.load(lang="pt")
    for words, marks in (("A Dra . Silva chegou .", [2, 5]), ("Ele chegou cedo.", [])):
        spaces = [after != "." for after in [*words.split()[1:], "."]]
        doc = nlp(Doc(nlp.vocab, words.split(), spaces))
        assert [token.i for token in doc if token.pos_ == "PUNCT"] == marks
    doc = spacy_tgif.load(lang="cs")("Děti nechtějí spát. Petr nechal klíče doma. Anna neváhala.")
    assert [token.text for token in doc if "Polarity=Neg" in token.morph] == [
        "nechtějí",
        "neváhala",
    ]


def test_every_feature_and_label_is_one_that_ud_allows():
    nlp = spacy_tgif.load(lang="mul")
    values = {value for label in nlp.get_pipe("morphologizer").labels for value in label.split("|")}
    assert [v for v in values if not re.fullmatch(r"[A-Z][\w\[\]]*=[A-Z0-9][\w,]*", v)] == []
    basic = nlp.get_pipe("tgif_parser").label_data["basic"]
    assert [label for label in basic if not re.fullmatch("[a-z]+(:[a-z]+)?", label)] == []


def test_a_contraction_is_its_languages_own():
    spanish = spacy.load("spacy_tgif", config={"nlp.lang": "es"})
    italian = spacy.load("spacy_tgif", config={"nlp": {"lang": "it"}})
    for nlp, text, words in (
        (spanish, "Fin del día", "de el"),
        (italian, "Fine del giorno", "di il"),
    ):
        assert [node.form for node in nlp(text)._.enhanced_graph.nodes][1:3] == words.split()


def test_mul_reads_mixed_text_with_the_same_encoder(swedish):
    mixed = spacy_tgif.load(lang="mul")
    doc = mixed("Han läser tidningen. Ella lee el periódico. She reads the paper.")
    assert all(
        has_edge(doc, edge) for edge in ("läser nsubj Han", "lee nsubj Ella", "reads obj paper")
    )
    swedish("Hej.")
    shims = [shim_of(each.get_pipe("transformer").model) for each in (swedish, mixed)]
    assert shims[0]._fast is shims[1]._fast is not None


def test_another_language_is_refused_with_the_list():
    with pytest.raises(InputError, match=r"'ja'; use one of ar, be, .* uk, or mul .* train"):
        spacy_tgif.load(lang="ja")


def test_a_languages_pipeline_is_saved_whole(swedish, tmp_path):
    swedish.to_disk(tmp_path)
    again, text = spacy.load(tmp_path), "Pojken försöker öppna fönstret i köket."
    assert again.lang == "sv"
    assert spacy_tgif.to_conllu(again(text)) == spacy_tgif.to_conllu(swedish(text))


def test_the_guest_follows_its_hosts_language():
    host = spacy.blank("de")
    host.add_pipe("tgif_graph")
    assert has_edge(host("Er liest die Zeitung."), "liest obj Zeitung")
    assert spacy.blank("hu").add_pipe("tgif_graph").pipeline.lang == "xx"


def test_the_command_takes_a_language(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Wir wohnen im Dorf.")
    assert main(["parse", "--lang", "de", str(tmp_path / "a.txt")]) == 0
    assert [row[1] for row in rows(capsys.readouterr().out)][2:5] == ["im", "in", "dem"]


@pytest.mark.parametrize(
    ("lang", "text", "lemmas"),
    [
        ("cs", "Mluvil se mnou o dvaceti knihách.", {"já", "dvacet"}),
        ("de", "Wir danken euren Eltern.", {"euer"}),
    ],
)
def test_a_pronoun_or_numeral_that_the_treebank_lacks_has_the_word_lists_lemma(lang, text, lemmas):
    assert lemmas <= {token.lemma_ for token in spacy_tgif.load(lang=lang)(text)}
