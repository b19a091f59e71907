"""evaluate's lists of errors, and its comparison of two systems."""

import json
import re

import pytest
from helpers import DATA, TRAIN, sentence, without_columns

from spacy_tgif.ud.writer import format_sentences

GOLD = (
    "Ada 2 nsubj 2:nsubj|4:nsubj:xsubj; tried 0 root; to 4 mark; row 2 xcomp;"
    "to 6 case; Bath 4 obl 4:obl:to; today 4 advmod; ! 2 punct"
)
SYSTEM = (
    "Ada 2 nsubj; tried 0 root; to 4 mark 2:dep|4:mark; row 2 xcomp;"
    "to 6 case; Bath 4 obl 4:obl:at; today 2 advmod; ! 4 dep"
)


@pytest.fixture
def file_of(tmp_path):
    def write(name, *specs):
        (tmp_path / name).write_text("".join(format_sentences(map(sentence, specs))))
        return tmp_path / name

    return write


def confusions(output):
    return [tuple(row.values()) for row in json.loads(output)["confusions"]]


def test_each_kind_of_error(cli, file_of):
    files = file_of("gold", GOLD, "No 2 det; one 0 root"), file_of("system", SYSTEM, "Noone 0 root")
    output = cli("evaluate", *files, "--errors", "--json")[1]
    assert confusions(output) == [
        (1, "nsubj:xsubj", None, "missing"),
        (1, None, "dep", "extra"),
        (1, "obl:to", "obl:at", "label"),
        (1, "advmod", "advmod", "head"),
        (1, "det", None, "word"),
        (1, "root", None, "word"),
        (1, None, "root", "word"),
        (1, "punct", "dep", "head and label"),
    ]
    report = json.loads(output)
    missing, wrong = (sum(bool(e[side]) for e in report["errors"]) for side in ("gold", "system"))
    assert report["ELAS"] == round(100 * (1 - (missing + wrong) / (11 + 10)), 2)


def test_errors_are_listed_under_their_sentences(cli, file_of):
    files = file_of("gold", "Go 0 root", GOLD), file_of("system", "Go 0 root", SYSTEM)
    assert cli("evaluate", *files, "--errors", "--basic")[1].endswith(
        "\n\n2: Ada tried to row to Bath today !\n"
        "  missing  advmod(row-4, today-7)\n"
        "  wrong    advmod(tried-2, today-7)\n"
        "  missing  punct(tried-2, !-8)\n"
        "  wrong    dep(row-4, !-8)\n"
    )


def test_a_file_without_graphs_is_judged_by_its_trees(cli, tmp_path):
    (tmp_path / "trees").write_text(without_columns(TRAIN, "DEPS"))
    for files in ((TRAIN, tmp_path / "trees"), (tmp_path / "trees", TRAIN)):
        assert cli("evaluate", *files, "--errors")[1].endswith("No errors in the basic tree\n")


def marks_by_figure(page):
    figures = re.findall(r"<figcaption>(\w+)(.*?)</figure>", page.read_text(), re.DOTALL)
    return [(caption, picture.count('class="marked"')) for caption, picture in figures]


def test_a_page_draws_gold_against_each_system_sentence(cli, file_of, tmp_path):
    gold = file_of("gold", "Go 0 root; now 1 advmod; stay 1 parataxis", "Yes 0 root")
    system = file_of("system", "Go 0 root; now 1 obj", "stay 0 root", "Yes 0 root")
    cli("evaluate", gold, system, "--errors", "--output", tmp_path / "page.html")
    assert marks_by_figure(tmp_path / "page.html") == [("Gold", 2), ("System", 1), ("System", 1)]


def test_a_path_through_an_empty_node_is_marked_at_its_last_edge(cli, file_of, tmp_path):
    gold = file_of("gold", "left 0 root; Bo 1 conj 2.1:nsubj; ~left _ _ 1:conj")
    system = file_of("system", "left 0 root; Bo 1 conj")
    cli("evaluate", gold, system, "--errors", "--output", tmp_path / "page.html")
    assert "conj&gt;nsubj(left-1, Bo-2)" in (tmp_path / "page.html").read_text()
    assert marks_by_figure(tmp_path / "page.html") == [("Gold", 1), ("System", 1)]


def test_the_interval_is_that_of_paired_samples(cli, file_of):
    """Only the second system gets 20 of the 100 sentences right, and both get 40 more."""
    right, wrong = "Go 0 root", "Go 0 root 0:dep"
    gold = file_of("gold", *[right] * 100)
    first = file_of("first", *[right] * 40, *[wrong] * 60)
    second = file_of("second", *[right] * 60, *[wrong] * 40)
    report = json.loads(cli("evaluate", gold, first, second, "--json")[1])
    # The binomial distribution gives 12 to 28. Unpaired samples would give 6 to 34.
    expected = {"first": 40, "second": 60, "difference": 20, "low": 12, "high": 28}
    assert report["ELAS"] == pytest.approx(expected, abs=1)
    last_line = cli("evaluate", gold, first, first)[1].splitlines()[-1]
    assert last_line.split() == ["ELAS", "40.00", "40.00", "0.00", "0.00", "0.00"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([TRAIN, "--errors"], "describe one system"),
        (["--basic"], "add --errors"),
        ([DATA / "oddities.conllu"], "oddities.conllu: the texts differ"),
    ],
)
def test_mistakes(cli, arguments, message):
    status, _, error = cli("evaluate", TRAIN, TRAIN, *arguments)
    assert (status, message in error) == (1, True), error
