import json
import pickle
import re

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import spacy_tgif
from spacy_tgif import InputError

GERMAN, ENGLISH = "Die Bank senkt heute die Zinsen.", "The court never heard the case."
FRENCH, CHINESE = "Elle ne lit pas le journal.", "央行今天下调了利率。"


@pytest.fixture(scope="module")
def auto():
    return spacy_tgif.load(lang="auto")


def records(folder, *texts):
    path = folder / "in.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path


def languages(conllu):
    return re.findall(r"^# lang = (.*)", conllu, re.MULTILINE)


def test_each_record_is_parsed_in_its_language_and_in_order(cli, tmp_path):
    texts = [GERMAN, ENGLISH, "Super!", "Der Chef kommt heute nicht ins Büro.", "Привет, как дела?"]
    _, out, _ = cli("parse", records(tmp_path, *texts))
    assert re.findall(r"^# text = (.*)", out, re.MULTILINE) == texts
    assert languages(out) == ["de", "en", "de", "de", "ru"]
    assert "\tsenkt\tsenken\tVERB" in out


@pytest.mark.parametrize("text", ["Awesome bagels", "Debra Perlingiere", "Kudos.", "123", ENGLISH])
def test_english_is_parsed_as_if_it_were_named(cli, tmp_path, text):
    (path := tmp_path / "a.txt").write_text(text)
    assert cli("parse", path) == cli("parse", path, "--lang", "en")


def test_a_file_is_one_document_however_long(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_tgif.corpus.batches.BATCH_CHARACTERS", 200)
    monkeypatch.setattr("spacy_tgif.corpus.batches.SAMPLE_CHARACTERS", 60)
    (german := tmp_path / "a.txt").write_text("\n\n".join(["Hi", *[GERMAN] * 5, *[ENGLISH] * 9]))
    (english := tmp_path / "b.txt").write_text(ENGLISH)
    _, out, _ = cli("parse", german, english, "--output-format", "jsonl", "--table", "facts")
    found = {(row["doc_id"], row["lang"]) for row in map(json.loads, out.splitlines())}
    assert found == {(str(german), "de"), (str(english), "en")}


def test_a_language_that_we_lack_is_reported_by_name(cli, tmp_path):
    path = records(tmp_path, ENGLISH, CHINESE, ENGLISH)
    status, _, err = cli("parse", path, "--output-dir", tmp_path.with_name("out"), "--processes", 1)
    assert status == 1
    assert f"{path}:2: this text seems to be in Chinese (zh)" in err
    assert languages((tmp_path.with_name("out") / "in.jsonl.conllu").read_text()) == ["en", "en"]
    assert languages(cli("parse", path, "--lang", "mul")[1]) == ["en", "zh", "en"]


def test_search_identifies_too(cli, tmp_path):
    assert (
        cli("search", "{lemma:senken}", records(tmp_path, ENGLISH, GERMAN))[1].count("senkt") == 1
    )


def test_the_auto_pipeline_routes_texts(auto):
    pairs = list(auto.pipe(zip([GERMAN, ENGLISH, FRENCH], "abc", strict=True), as_tuples=True))
    assert [(doc.lang_, key) for doc, key in pairs] == [("de", "a"), ("en", "b"), ("fr", "c")]
    assert auto(GERMAN)[2].lemma_ == "senken"
    with pytest.raises(InputError, match="Chinese"):
        list(auto.pipe([CHINESE]))


def test_the_auto_pipeline_is_stored_and_handles_errors_like_any_other(auto, tmp_path):
    auto.to_disk(tmp_path)
    again, errors = pickle.loads(pickle.dumps(spacy.load(tmp_path))), []
    again.set_error_handler(lambda name, pipe, docs, error: errors.append(docs[0].text))
    assert [doc.text for doc in again.pipe([CHINESE, ENGLISH])] == [ENGLISH]
    assert errors == [CHINESE]


@pytest.mark.parametrize("lang", ["fr", "mul"])
def test_a_graph_remembers_its_language(lang, tmp_path):
    doc = spacy_tgif.load(lang=lang)(FRENCH)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (path := tmp_path / "a.conllu").write_text(spacy_tgif.to_conllu(doc))
    vocab = spacy.blank("en").vocab
    for each in (
        doc,
        *DocBin().from_bytes(stored).get_docs(vocab),
        *spacy_tgif.read_conllu(path, vocab),
    ):
        assert each._.enhanced_graph.lang == each[2:4]._.enhanced_graph.lang == "fr"
        assert [fact.is_negated for fact in each._.enhanced_graph.facts] == [True]


def test_a_graph_that_states_no_language_has_it_identified(auto, tmp_path):
    conllu = spacy_tgif.to_conllu(auto(FRENCH))
    (path := tmp_path / "a.conllu").write_text(conllu.replace("# lang = fr\n", ""))
    [doc] = spacy_tgif.read_conllu(path, Vocab())
    assert doc._.enhanced_graph.lang == "fr"


def test_nothing_is_asserted_without_a_lexicon(nlp, tmp_path):
    conllu = spacy_tgif.to_conllu(nlp("Lee, a chemist, sold the house."))
    for lang, is_asserted in (("en", True), ("tr", False)):
        (path := tmp_path / "a.conllu").write_text(conllu.replace("lang = en", f"lang = {lang}"))
        [doc] = spacy_tgif.read_conllu(path, Vocab())
        assert [each.is_asserted for each in doc._.enhanced_graph.triples] == [is_asserted] * 2
