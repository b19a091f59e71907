"""search, on CoNLL-U."""

import json
import sys

import pytest
from helpers import DATA, TRAIN, assert_valid, without_columns

ODDITIES = DATA / "oddities.conllu"


@pytest.fixture
def search(cli):
    return lambda *arguments: cli("search", *arguments, "--model", "none")


def json_rows(output):
    return [json.loads(line) for line in output.splitlines()]


def test_rows_have_the_words_of_contractions_with_ids_and_labels(search):
    rows = json_rows(search("{} >/obl.*|nmod.*/ ({}=n >case {}=p)", ODDITIES, "--format=jsonl")[1])
    columns = ("n_id", "n_label", "p", "p_id", "p_label")
    assert [[row[name] for name in columns] for row in rows] == [
        ["4", "obl:a", "a", "2", "case"],
        ["7", "nmod:de", "de", "5", "case"],
    ]


def test_text_shows_whole_contractions_and_empty_nodes(search):
    assert search("{word:de}", ODDITIES)[1] == "sample:pt-1: Vou à praia [do] 10 000.\n"
    assert search("{lemma:vir} >nsubj {}", ODDITIES)[1] == "sample:pt-2: [⟨veio⟩] [Ana] _\n"


def test_the_basic_tree_is_searched_with_or_without_graphs(search, tmp_path):
    trees = tmp_path / "trees.conllu"
    trees.write_text(without_columns(ODDITIES, "DEPS"))
    for path in (ODDITIES, trees):
        assert search("{} >orphan|obl {}=a", path, "--basic", "--count-by=a")[1].split()[1::5] == [
            *("a", "_", "praia")
        ]
    assert search("{} >orphan|obl {}", ODDITIES)[1] == ""
    status, _, error = search("{} >obl {}", trees)
    assert (status, "--basic" in error) == (1, True)


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ("word.lemma,edge", [[2, "o", "det"], [1, "a", "case"], [1, "de", "case"]]),
        ("word.Gender,word.label", [[2, None, "case"], [1, "Fem", "det"], [1, None, "det"]]),
        ("word.token,sent_id", [[2, "do", "pt-1"], [2, "à", "pt-1"]]),
    ],
)
def test_matches_are_counted(search, keys, rows):
    output = search("{} >case|det=edge {}=word", ODDITIES, "--count-by", keys, "--format=jsonl")[1]
    assert [list(row.values())[:3] for row in json_rows(output)] == rows


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--count-by=noun"], "expected one of verb, node2"),
        (["--count-by=verb.colour"], "after the dot"),
        (["--count-by=verb", "--format=html"], "makes a table"),
    ],
)
def test_mistakes_in_counting(search, options, message):
    status, _, error = search("{}=verb >obj {}", TRAIN, *options)
    assert (status, message in error) == (1, True)


def test_conllu_is_valid_and_can_be_searched_again(search, tmp_path):
    first, second = tmp_path / "first.conllu", tmp_path / "second.conllu"
    search("{lemma:mend}=verb >obj {}", TRAIN, "--output", first)
    written = first.read_text()
    assert_valid(written)
    assert (written.count("# sent_id"), "# match = verb:4 node2:6\n" in written) == (1, True)
    search("{lemma:mend}=verb >obj {}", first, "--output", second)
    assert second.read_text() == written


def test_a_page_marks_the_matched_words_and_edges(search):
    page = search("{lemma:mend} >obj {}", TRAIN, "--format=html")[1]
    assert (page.count("<svg"), page.count('class="marked"')) == (1, 3)
    assert "<mark>matched</mark>" in page
    assert "No matches" in search("{lemma:zebra}", TRAIN, "--format=html")[1]


def test_a_value_that_is_nowhere_gets_a_warning(search):
    _, output, error = search("{feats:{Gender:Fme}} <det {}", ODDITIES)
    assert (output, error) == ("", "spacy-tgif: warning: no word of the input has Gender:Fme\n")


@pytest.mark.parametrize(
    ("option", "is_terminal"),
    [
        ("--format=text", False),
        ("--format=tsv", False),
        ("--count-by=sent_id,a", False),
        ("--format=jsonl", True),
        ("--format=conllu", True),
    ],
)
def test_control_characters_do_not_reach_a_terminal(
    search, tmp_path, monkeypatch, option, is_terminal
):
    path, controls = tmp_path / "escapes.conllu", "\x1b[2J\x07\x9b"
    path.write_text(
        f"# sent_id = 1{controls}\n1\tGo{controls}\tgo\tVERB\t_\t_\t0\troot\t0:root\t_\n"
    )
    monkeypatch.setattr(sys.stdout.buffer, "isatty", lambda: is_terminal)
    output = search("{}=a", path, option)[1]
    assert "[2J" in output
    assert not set(output) & set("\x1b\x07\x9b")
