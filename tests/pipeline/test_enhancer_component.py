import pytest
import spacy
from helpers import TRAIN, assert_valid, doc_of, rows, triples
from spacy.tokens import Doc
from spacy.training import Example

import spacy_tgif
from spacy_tgif import InputError


def host(**config):
    nlp = spacy.blank("xx")
    nlp.add_pipe("tgif_enhancer", config=config)
    return nlp


def parsed(nlp, spec="Al 1 nsubj; tried 1 ROOT; going 1 xcomp"):
    """From "form head label; ...", with spaCy's heads. "¶" is a line break."""
    words, heads, deps = zip(*(item.split() for item in spec.split(";")), strict=True)
    words = [word.replace("¶", "\n") for word in words]
    return Doc(nlp.vocab, words, heads=list(map(int, heads)), deps=list(deps))


def added(doc):
    return triples(edge for edge in doc._.enhanced_graph.edges if not edge.is_basic)


def test_the_host_gets_a_graph_and_keeps_its_tree():
    nlp = host()
    doc = nlp(parsed(nlp))
    assert added(doc) == {("going", "nsubj:xsubj", "Al")}
    assert [token.dep_ for token in doc] == ["nsubj", "ROOT", "xcomp"]
    assert_valid(spacy_tgif.to_conllu(doc))


@pytest.mark.parametrize(
    ("spec", "trees"),
    [
        ("Al 2 nsubj; ¶ 0 dep; ran 2 ROOT; ¶ 2 dep", ["2:nsubj", "0:root"]),
        ("ran 0 ROOT; ¶ 0 obj; home 1 obl", ["0:root", "1:obl"]),
        ("Al 1 nsubj; ¶ 1 ROOT; Bo 1 obj", ["0:root", "1:obj"]),
        ("¶ 0 ROOT; Go 1 ROOT; on 1 ROOT; Stop 3 ROOT", ["0:root", "1:dep", "0:root"]),
        ("¶ 0 ROOT", []),
    ],
)
def test_whitespace_and_stray_roots(spec, trees):
    nlp = host()
    conllu = spacy_tgif.to_conllu(nlp(parsed(nlp, spec)))
    assert [f"{row[6]}:{row[7]}" for row in rows(conllu)] == trees
    assert [row[8] for row in rows(conllu)] == trees
    assert_valid(conllu)


def test_an_empty_text():
    assert not host()("")._.enhanced_graph.nodes


def test_a_changed_tree_gives_a_new_graph():
    nlp = host()
    doc = nlp(parsed(nlp))
    doc[2].dep_ = "obj"
    assert added(nlp(doc)) == set()


def test_a_doc_from_conllu_keeps_all_but_its_graph():
    nlp = host(lang="en")
    docs = list(spacy_tgif.read_conllu(TRAIN, nlp.vocab))
    before, after = spacy_tgif.to_conllu(docs), spacy_tgif.to_conllu(nlp.pipe(docs))

    def columns(conllu):
        return [row[:8] + row[9:] for row in rows(conllu) if "." not in row[0]]

    assert columns(after) == columns(before)


@pytest.mark.parametrize("config", [{"without": ["control"]}, {"kinds": []}, {"lang": "pl"}])
def test_settings(config):
    nlp = host(**config)
    assert added(nlp(parsed(nlp))) == set()


@pytest.mark.parametrize(("config", "edges"), [({}, 0), ({"cautious": False}, 1)])
def test_the_hosts_tree_is_doubted_by_default(config, edges):
    nlp = host(**config)
    doc = parsed(nlp, "saw 0 ROOT; dogs 0 obj; ran 1 conj")
    doc[1].pos_, doc[2].pos_ = "NOUN", "VERB"
    assert len(added(nlp(doc))) == edges


def test_conventions_from_initialize_are_saved(tmp_path):
    nlp = host()
    gold = doc_of(nlp.vocab, *["Bo 2 nsubj 2:nsubj|3:nsubj:x; began 0 root; it 2 xcomp"] * 3)
    (tmp_path / "like.conllu").write_text(spacy_tgif.to_conllu(gold))
    nlp.initialize(lambda: [Example(nlp.make_doc(gold.text), gold)])
    nlp.to_disk(tmp_path / "host")
    from_file = host()
    from_file.get_pipe("tgif_enhancer").initialize(like=str(tmp_path / "like.conllu"))
    for loaded in (spacy.load(tmp_path / "host"), host().from_bytes(nlp.to_bytes()), from_file):
        assert added(loaded(parsed(loaded))) == {("going", "nsubj:x", "Al")}


def test_initialize_without_graphs_keeps_the_languages_profile():
    nlp = host(lang="pl")
    nlp.initialize()
    assert added(nlp(parsed(nlp))) == set()


def test_a_host_without_ud_trees_is_pointed_to_tgif_graph():
    nlp = host()
    with pytest.raises(InputError, match=r"dobj.*tgif_graph"):
        nlp(parsed(nlp, "eat 0 ROOT; it 0 dobj"))
    with pytest.raises(InputError, match=r"needs a basic tree.*tgif_graph"):
        nlp("No parser here")
    nlp = spacy.blank("de")
    nlp.add_pipe("parser").add_label("sb")
    with pytest.raises(InputError, match=r"sb.*tgif_graph"):
        nlp.add_pipe("tgif_enhancer")


def test_a_real_host():
    nlp = pytest.importorskip("sv_core_news_md").load()
    nlp.add_pipe("tgif_enhancer")
    doc = nlp("Hunden som skäller bor i huset.\n\nAnna läser och skriver.")
    assert added(doc) >= {("skäller", "nsubj", "Hunden"), ("skriver", "nsubj", "Anna")}
    assert ("bor", "obl:i", "huset") in triples(doc._.enhanced_graph.edges)
    assert_valid(spacy_tgif.to_conllu(doc))
