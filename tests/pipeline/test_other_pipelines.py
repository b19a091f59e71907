import pytest
import spacy

from spacy_tgif import to_conllu
from spacy_tgif.trained import ENGLISH

TEXT = "I'm e-mailing Ada's sister in New York.\n\nShe paid 5km fees and left."


def check_graph_is_added_and_nothing_else(host, nlp):
    before = host(TEXT).to_json()
    host.add_pipe("tgif_graph")
    for doc in (host(TEXT), *host.pipe([TEXT])):
        assert doc.to_json() == before
        assert doc._.enhanced_graph == nlp(TEXT)._.enhanced_graph
        assert to_conllu(doc) == to_conllu(nlp(TEXT))
    return doc


def test_a_host_with_other_tokens_and_tags(nlp, tmp_path):
    host = spacy.blank("en")
    host.add_pipe("sentencizer")
    host.add_pipe("attribute_ruler").add([[{}]], {"TAG": "HOST", "LEMMA": "host"})
    host.tokenizer.add_special_case("sister", [{"ORTH": "sis"}, {"ORTH": "ter"}])
    doc = check_graph_is_added_and_nothing_else(host, nlp)
    [node] = [node for node in doc._.enhanced_graph.nodes if node.form == "sister"]
    assert (node.token.text, node.lemma) == ("sis", "sister")
    assert doc[node.token.i + 1 :]._.enhanced_graph.nodes[0].form == "in"
    host.to_disk(tmp_path)
    assert to_conllu(spacy.load(tmp_path)(TEXT)) == to_conllu(doc)


def test_en_core_web_sm_in_both_directions(nlp):
    small = pytest.importorskip("en_core_web_sm")
    check_graph_is_added_and_nothing_else(small.load(), nlp)
    ours = spacy.load("spacy_tgif")
    ours.add_pipe("ner", source=small.load())
    doc = ours(TEXT)
    assert "New York" in [entity.text for entity in doc.ents]
    assert to_conllu(doc) == to_conllu(nlp(TEXT))


def test_noun_chunks(nlp):
    doc = nlp("Ada Lovelace gave the old farmer's goats two apples in the barn. It is a big one.")
    assert [chunk.text for chunk in doc.noun_chunks] == [
        *("Ada Lovelace", "the old farmer's goats", "two apples", "the barn", "It", "a big one")
    ]
    assert [chunk.text for chunk in list(doc.sents)[1].noun_chunks] == ["It", "a big one"]


def test_english_is_never_put_on_another_language_without_a_word(recwarn):
    english = {"model": str(ENGLISH)}
    with pytest.warns(UserWarning, match="is en, and the text's is sv"):
        spacy.blank("sv").add_pipe("tgif_graph", config=english)
    spacy.blank("sv").add_pipe("tgif_graph", config=english | {"lang": "en"})
    assert not [each for each in recwarn if "tgif_graph" in str(each.message)]
