"""Entities, kept fields, kinds of edge, counts and concordances."""

import json

import pytest
import spacy
from helpers import TRAIN, assert_valid
from openpyxl import Workbook

import spacy_tgif
from spacy_tgif import EnhancedMatcher, InputError

ENGLISH = "It rained all day. Acme bought Bolt in New York, Ada Lee said."
GERMAN = "Die Firma Acme verkauft ihre Aktien im Hafen von Hamburg."
TRIPLES = ("--output-format", "jsonl", "--table", "triples")


def rows(out):
    return [json.loads(line) for line in out.splitlines()]


@pytest.fixture(scope="module")
def recognisers(tmp_path_factory):
    names = {"en": ["Acme", "Bolt", "New York", "Ada Lee"], "de": ["Acme", "im Hafen"]}
    folders = {lang: tmp_path_factory.mktemp(lang) for lang in names}
    for lang, own in names.items():
        host = spacy.blank(lang)
        patterns = [{"label": lang.upper(), "pattern": name} for name in own]
        host.add_pipe("entity_ruler").add_patterns(patterns)
        host.to_disk(folders[lang])
    return {lang: str(folder) for lang, folder in folders.items()}


@pytest.fixture
def news(tmp_path):
    records = [
        {"text": ENGLISH, "outlet": "=Post", "score": 7},
        {"text": GERMAN, "outlet": "Blatt"},
    ]
    (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, records)))
    return tmp_path / "news.jsonl"


def test_each_language_gets_its_own_entities_and_every_row_joins(cli, news, recognisers):
    entities = [part for path in recognisers.values() for part in ("--entities", path)]
    status, out, _ = cli("parse", news, *TRIPLES, *entities, "--keep-fields", "outlet,score")
    bought, sold = (
        next(row for row in rows(out) if row["lemma"] == lemma) for lemma in ("buy", "verkaufen")
    )
    assert (status, bought["subject_entity_label"], sold["subject_entity_label"]) == (0, "EN", "DE")
    assert (bought["attribution_entity"], bought["attribution_cue"]) == ("Ada Lee", "say")
    assert ENGLISH[bought["sentence_start"] :] == bought["sentence"]
    assert (bought["file"], bought["outlet"], bought["input_score"]) == (str(news), "=Post", 7)
    assert (sold["lang"], sold["input_score"]) == ("de", None)


def test_conllu_keeps_entities_and_fields_for_a_later_search(cli, news, recognisers, tmp_path):
    options = ("--entities", recognisers["en"], "--keep-fields", "outlet")
    _, out, errors = cli("parse", news, *options)
    assert_valid(out)
    assert "no recogniser is for 'de'" in errors
    (tmp_path / "news.conllu").write_text(out)
    search = ("search", "{ner:EN} >flat {}=rest", tmp_path / "news.conllu", "--format", "jsonl")
    found = rows(cli(*search, *options[2:])[1])
    assert [(row["match"], row["outlet"]) for row in found] == [("Ada Lee", "=Post")]


def test_a_treebank_gets_entities_too(cli, nlp, recognisers, tmp_path):
    (tmp_path / "a.conllu").write_text(spacy_tgif.to_conllu(nlp(ENGLISH)))
    search = ("search", "{ner:__}=name <obj {}", tmp_path / "a.conllu", "--count-by", "name")
    assert "Bolt" in cli(*search, "--entities", recognisers["en"])[1]


def test_the_component_puts_entities_on_whole_words(recognisers):
    nlp = spacy_tgif.load(lang="de")
    nlp.add_pipe("tgif_entities", config={"models": list(recognisers.values())})
    doc = nlp(GERMAN)
    assert [[token._.form for token in ent] for ent in doc.ents] == [
        ["Acme"],
        ["in", "dem", "Hafen"],
    ]
    assert list(doc._.enhanced_graph.triples.to_networkx(entities=True)) == ["Acme"]


@pytest.mark.parametrize(("model", "message"), [("none", "spacy download"), ("blank:en", "has no")])
def test_a_model_without_a_recogniser_is_refused(model, message):
    with pytest.raises(InputError, match=message):
        spacy.blank("en").add_pipe("tgif_entities", config={"models": [model]})


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_tables_columns_are_kept_and_a_missing_one_is_named(cli, tmp_path, suffix):
    path, table = tmp_path / f"a.{suffix}", [["Outlet", "text"], ["-Post", "Ada sold figs."]]
    if suffix == "csv":
        path.write_text("\n".join(map(";".join, table)))
    else:
        book = Workbook()
        for row in table:
            book.active.append(row)
        book.save(path)
    options = ("--output-format", "tsv", "--table", "triples", "--keep-fields", "outlet,day")
    _, out, errors = cli("parse", path, *options)
    assert out.splitlines()[1].split("\t")[-2:] == ["'-Post", ""]
    assert 'no input has a value for "day"' in errors


def test_kinds_of_edge_in_graphs_and_patterns(nlp):
    doc = nlp("The dog that barked wanted to eat in the kitchen.")
    kinds = {repr(edge): edge.kind for edge in doc._.enhanced_graph.edges}
    assert kinds["nsubj(barked, dog)"] == kinds["ref(dog, that)"] == "relative-clauses"
    assert (kinds["det(dog, The)"], kinds["obl:in(eat, kitchen)"]) == ("tree", "case-labels")
    assert [edge.kind for edge in doc[1:7]._.enhanced_graph.outgoing(doc[6], "nsubj")] == [
        "control"
    ]
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {}}
    who = {
        "LEFT_ID": "verb",
        "REL_OP": ">",
        "RIGHT_ID": "who",
        "RIGHT_ATTRS": {},
        "KIND": "control",
    }
    for pattern in ("{}=verb >@control ({}=who >det {})", [verb, who]):
        matcher = EnhancedMatcher(nlp.vocab)
        matcher.add("control", [pattern])
        assert [(m["verb"].text, m["who"].text) for m in matcher.find(doc)] == [("eat", "dog")]


def test_counts_by_file_have_rates_and_include_files_without_matches(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Ada wants to leave. Bo tried to stay.")
    (tmp_path / "b.txt").write_text("The rain fell.")
    options = ("--count-by", "file", "--format", "jsonl", "--lang", "en")
    found = rows(cli("search", "{} >@control {}", tmp_path, *options)[1])
    assert [(row["file"][-5:], row["count"], row["words"], row["per_1000"]) for row in found] == [
        ("a.txt", 2, 10, 200.0),
        ("b.txt", 0, 4, 0.0),
    ]


def test_a_concordance_lines_its_matches_up(cli):
    lines = cli("search", "{upos:VERB}", TRAIN, "--format", "concordance")[1].splitlines()
    assert len(lines) > 5
    assert len({line.index("[") for line in lines}) == 1


def test_errors_of_one_kind_make_a_table(cli, nlp, tmp_path):
    gold = spacy_tgif.to_conllu(nlp("Ada wants to leave."))
    (tmp_path / "gold.conllu").write_text(gold)
    wrong = gold.replace("|4:nsubj:xsubj", "").replace("4:mark", "4:case")
    (tmp_path / "system.conllu").write_text(wrong)
    files, table = (tmp_path / "gold.conllu", tmp_path / "system.conllu"), tmp_path / "e.jsonl"
    for option, value, label in (("--kind", "control", "nsubj:xsubj"), ("--label", "case", "mark")):
        assert cli("evaluate", *files, "--errors", option, value, "-o", table)[0] == 0
        assert [row["gold_label"] for row in rows(table.read_text())] == [label]
    assert "no kind 'raising'" in cli("evaluate", *files, "--errors", "--kind", "raising")[2]


def test_the_commonest_nodes_are_no_pronouns(nlp):
    text = "He met Anna. He met Paul. He met Lisa. Anna likes Paul. Paul hired Anna."
    assert set(nlp(text)._.enhanced_graph.triples.to_networkx(most_common=2)) == {"Anna", "Paul"}
