"""CoNLL-U Plus, and sentences far larger than real ones."""

from itertools import count

import pytest
from helpers import DATA

from spacy_tgif import InputError
from spacy_tgif.ud.columns import COLUMNS
from spacy_tgif.ud.paths import collapse_empty_nodes
from spacy_tgif.ud.reader import parse_sentences
from spacy_tgif.ud.writer import format_sentences

CLEAN = (DATA / "oddities.conllu").read_text(encoding="utf8")


def rewritten(lines):
    return "".join(format_sentences(parse_sentences(lines, "file")))


@pytest.mark.parametrize("order", [(0, 2, 1, 4, 3, 5, 6, 7, 8, 9), range(9, -1, -1)])
def test_columns_in_another_order_read_like_the_standard_ones(order):
    rows = [COLUMNS, *(line.split("\t") for line in CLEAN.splitlines())]
    lines = ["\t".join([row[i] for i in order] if len(row) > 1 else row) for row in rows]
    assert rewritten(["# global.columns = " + lines[0].replace("\t", " "), *lines[1:]]) == CLEAN


def test_missing_columns_are_unset_and_the_files_own_go_to_misc():
    output = rewritten(
        ["# global.columns = ID FORM MY:NE MISC", "1\tAda\tPER\ta=b", "2\tran\t_\t_"]
    )
    assert output.splitlines()[2:4] == [
        "1\tAda" + "\t_" * 7 + "\ta=b|MY:NE=PER",
        "2\tran" + "\t_" * 8,
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["# global.columns = FORM UPOS"], "file:1: global.columns should name ID"),
        (["# global.columns = ID FORM", "1\ta\tb"], "file:2: expected the 2 .* found 3"),
    ],
)
def test_a_wrong_declaration_is_refused(lines, message):
    with pytest.raises(InputError, match=message):
        rewritten(lines)


@pytest.mark.parametrize("line", ["# {} " + "a" * 999, "{}\t" + "a" * 999 + "\t_" * 8], ids=len)
def test_an_endless_sentence_is_refused(line):
    with pytest.raises(InputError, match="file:1: this sentence's lines are over the limit"):
        rewritten(map(line.format, count(1)))


def test_interlinked_empty_nodes_are_refused_before_their_paths_are_listed():
    lines = ["# sent_id = knot", "1\ta\t_\t_\t_\t_\t0\troot\t1.40:dep\t_"]
    for node in range(1, 41):
        deps = "|".join(["0:root", *(f"1.{head}:dep" for head in range(1, node))])
        lines.append(f"1.{node}" + "\t_" * 7 + f"\t{deps}\t_")
    with pytest.raises(InputError, match="40 empty nodes of sentence knot"):
        collapse_empty_nodes(next(parse_sentences(lines, "file")))
