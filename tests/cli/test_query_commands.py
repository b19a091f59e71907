"""search, draw, the tables of parse, and evaluate's breakdown."""

import csv
import io
import json

import pytest
from helpers import DEV, TRAIN

TEXT = "  We left.\n\nAda bought\nfigs and nuts.\n"


@pytest.fixture
def text_file(tmp_path):
    (tmp_path / "text").write_text(TEXT)
    return tmp_path / "text"


def json_rows(output):
    return [json.loads(line) for line in output.splitlines()]


def test_search_highlights_gold_graphs_without_a_model(cli):
    status, output, _ = cli("search", "{lemma:mend} >/nsubj.*/ {}", "--model", "none", TRAIN)
    assert (status, output) == (0, f"{TRAIN}:train-5: [Omar] tried to [mend] the boat.\n")


def test_search_parses_text_and_gives_offsets_in_the_file(cli, text_file):
    rows = json_rows(cli("search", "{lemma:buy} >obj {}=what", text_file, "--format", "jsonl")[1])
    assert [TEXT[row["what_start"] : row["what_end"]] for row in rows] == ["figs", "nuts"]
    assert (rows[0]["sent_id"], rows[0]["sentence"]) == ("2", "Ada bought figs and nuts.")


def test_search_explains_mistakes(cli):
    assert "UD uses obj" in cli("search", "{} >dobj {}", TRAIN)[2]
    status, _, error = cli("search", "{} >obj", TRAIN)
    assert (status, "position 8" in error) == (1, True)


def test_tables_of_edges_and_facts(cli, text_file):
    edges = json_rows(cli("parse", text_file, "--output-format", "jsonl")[1])
    assert all(
        TEXT[r["dependent_start"] : r["dependent_end"]] == r["dependent_form"] for r in edges
    )
    assert {(row["doc_id"], row["sent_id"]) for row in edges} == {(str(text_file), n) for n in "12"}
    table = cli("parse", text_file, "--output-format", "tsv", "--table", "facts")[1]
    rows = csv.DictReader(io.StringIO(table), dialect="excel-tab")
    assert [row["phrase"] for row in rows] == ["We", "Ada", "figs", "nuts"]
    triples = json_rows(
        cli("parse", text_file, "--output-format", "jsonl", "--table", "triples")[1]
    )
    assert [(row["subject"], row["object"]) for row in triples[1:]] == [
        ("Ada", "figs"),
        ("Ada", "nuts"),
    ]
    assert all(TEXT[r["subject_start"] : r["subject_end"]] == r["subject"] for r in triples)


def test_tsv_holds_no_formula(cli, text_file):
    text_file.write_text('=SUM(A1) " @home +1 -2')
    table = cli("parse", text_file, "--input-format", "tokens", "--output-format", "tsv")[1]
    rows = csv.DictReader(io.StringIO(table), dialect="excel-tab")
    assert {row["dependent_form"] for row in rows} == {"'=SUM(A1)", '"', "'@home", "'+1", "'-2"}


def test_draw(cli, text_file, tmp_path):
    assert ">conj:and</text>" in cli("draw", text_file)[1]
    assert cli("draw", DEV, "--output", tmp_path / "page.html")[0] == 0
    assert (tmp_path / "page.html").read_text(encoding="utf8").count("<svg") == 4
    assert ".svg or .html" in cli("draw", DEV, "--output", tmp_path / "graph.png")[2]


def test_breakdown_by_kind_and_relation(cli, tmp_path):
    system = (
        TRAIN.read_text()
        .replace("2:nsubj|4:nsubj:xsubj\t", "2:nsubj\t")
        .replace("obl:to", "obl:at")
    )
    (tmp_path / "system").write_text(system)
    scores = json.loads(cli("evaluate", TRAIN, tmp_path / "system", "--json", "--breakdown")[1])
    kinds = scores["by_kind"]
    assert kinds["control"] == {"precision": 100.0, "recall": 66.67, "gold": 3, "system": 2}
    assert kinds["case labels"]["precision"] < 100
    names = ("shared heads", "shared dependents", "relative clauses", "gapping", "other")
    assert [kinds[name]["gold"] for name in names] == [2, 1, 4, 6, 0]
    assert scores["by_relation"]["obl"]["recall"] == 83.33


def test_breakdown_by_score_starts_from_elas(cli):
    scores = json.loads(cli("evaluate", TRAIN, "--model", "spacy_tgif", "--json", "--breakdown")[1])
    everything, *_, surest = scores["by_score"].values()
    precision, recall = everything["precision"], everything["recall"]
    assert 2 * precision * recall / (precision + recall) == pytest.approx(scores["ELAS"], abs=0.02)
    assert 0 < surest["system"] < everything["system"]
