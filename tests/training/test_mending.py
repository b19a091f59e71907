"""The multilingual project's rules for treebanks."""

from helpers import assert_valid, sentence
from mending import mend, mend_for_parser

from spacy_tgif.ud.writer import format_sentences

THIRD = "VERB/Number=Sing|Person=3|VerbForm=Fin"
BRIDGE = "puente//NOUN/Number=Sing 0 root"


def mended(name, spec):
    own = sentence(spec)
    mend(name, [own])
    return own.words


def que(clause):
    return mended("es_gsd-ud-dev", f"{BRIDGE}; que//SCONJ 3 mark; {clause}")[1]


def test_spanish_que_takes_the_relation_that_its_clause_lacks():
    assert que(f"une//{THIRD} 1 acl:relcl; islas 3 obj").deprel == "nsubj"
    assert que(f"hizo//{THIRD} 1 acl:relcl; Ana 3 nsubj").deprel == "obj"
    assert que("hice//VERB/Person=1|VerbForm=Fin 1 acl:relcl").deprel == "obj"
    assert que("cruzan//VERB/Number=Plur|VerbForm=Fin 1 acl:relcl").upos == "PRON"
    assert que(f"hizo//{THIRD} 1 acl:relcl; Ana 3 nsubj; fotos 3 obj").deprel == "mark"
    assert que(f"cae//{THIRD} 1 ccomp").deprel == "mark"
    spec = f"{BRIDGE}; por//ADP 5 case; el//DET 5 det; que 5 mark; pasa//{THIRD} 1 acl:relcl"
    words = mended("es_gsd-ud-dev", spec)[1:4]
    assert [(word.head, word.deprel) for word in words] == [(4, "case"), (4, "det"), (5, "obl")]


def test_the_parser_sees_a_french_partitive_split_under_its_object():
    own = sentence("Il 2 nsubj; achète 0 root; du//DET 4 det; pain 2 obj; . 2 punct")
    mend_for_parser("fr_gsd-ud-dev", [own])
    assert own.text == "Il achète du pain ."
    assert [(word.form, word.head, word.deprel) for word in own.words[2:]] == [
        ("de", 5, "det"),
        ("le", 3, "fixed"),
        ("pain", 2, "obj"),
        (".", 2, "punct"),
    ]
    for word in own.words:
        word.deps = []
    assert_valid("".join(format_sentences([own])))


def test_old_polish_gets_todays_features_and_commas():
    spec = "dwie//NUM/Number=Dual 0 root; x//PUNCT/PunctType=Slsh 1 punct; trzy 1 conj"
    number, comma, _ = mended("pl_mpdt-ud-dev", spec)
    assert (number.feats, number.misc) == ("Number=Plur|NumType=Card", "SpaceAfter=No")
    assert (comma.form, comma.feats) == (",", "PunctType=Comm")


def test_a_slovenian_clause_with_a_gap_is_a_relative_one():
    clause = "lik 0 root; ki//SCONJ 3 mark; spi//VERB 1 acl"
    assert mended("sl_ssj-ud-dev", clause)[2].deprel == "acl:relcl"
    assert mended("sl_ssj-ud-dev", f"{clause}; ga//PRON/Person=3 3 obj")[2].deprel == "acl"
