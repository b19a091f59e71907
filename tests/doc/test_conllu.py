import gzip
import lzma

import pytest
from helpers import DATA, DEMO, TRAIN, assert_valid
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.vocab import Vocab

from spacy_tgif import InputError, read_conllu, to_conllu

ODDITIES = DATA / "oddities.conllu"
CLEAN = ODDITIES.read_text(encoding="utf8")
GOOD = "# sent_id = 1\n1\tGoats\tgoat\tNOUN\t_\t_\t2\tnsubj\t2:nsubj\t_\n2\teat\teat\tVERB\t_\t_\t0\troot\t0:root\t_\n\n"  # noqa: E501


def round_trip(path):
    return to_conllu(read_conllu(path, Vocab()))


@pytest.mark.parametrize("path", [ODDITIES, TRAIN])
def test_a_treebank_comes_back_unchanged(path):
    assert round_trip(path) == path.read_text(encoding="utf8")


@pytest.mark.parametrize("path", sorted(DEMO.iterdir()), ids=lambda path: path.name)
def test_the_toy_treebank_is_valid(path):
    assert_valid(path.read_text(encoding="utf8"))


@pytest.mark.parametrize("name", ["ta_ttb", "fr_sequoia", "et_ewt", "lt_alksnis"])
def test_real_treebanks_come_back_unchanged(treebanks, name):
    [path] = treebanks.rglob(f"{name}-ud-dev.conllu")
    assert round_trip(path) == path.read_text(encoding="utf8")


def test_gold_docs_are_ordinary_docs(vocab):
    doc = next(read_conllu(ODDITIES, vocab))
    assert doc.text == "Vou à praia do 10 000."
    assert [token.text for token in doc] == ["Vou", "à", "praia", "d", "o", "10 000", "."]
    assert [token._.form for token in doc] == ["Vou", "a a", "praia", "de", "o", "10 000", "."]
    assert [token.head.i for token in doc] == [0, 2, 0, 5, 5, 2, 0]
    assert (doc[0].dep_, doc[0].lemma_, doc[0].pos_, doc[3].norm_) == ("ROOT", "ir", "VERB", "de")
    assert [node.token.i for node in doc._.enhanced_graph.nodes] == [0, 1, 1, 2, 3, 4, 5, 6]


def test_edits_to_tags_reach_the_output(vocab):
    doc = next(read_conllu(ODDITIES, vocab))
    doc[2].lemma_ = "beach"
    assert "\tpraia\tbeach\t" in to_conllu(doc)


def test_whitespace_in_a_tag_does_not_break_the_row(vocab):
    doc = next(read_conllu(ODDITIES, vocab))
    doc[2].tag_, doc[2].lemma_ = "N\tN\n", "a\tb"
    assert "\tpraia\ta b\tNOUN\tN_N\t" in to_conllu(doc)
    assert_valid(to_conllu(doc))


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(CLEAN.encode("utf-8-sig"), id="bom"),
        pytest.param(CLEAN.encode("utf-16"), id="utf-16"),
        pytest.param(CLEAN.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(("\n" + CLEAN.replace("\n\n", "\n \n\n\n")).encode(), id="extra-blanks"),
        pytest.param(CLEAN.replace("\n\n", "\n").rstrip().encode(), id="no-blanks"),
        pytest.param(CLEAN.replace("pt-2\n", "pt-2\n\n").encode(), id="blank-after-comment"),
        pytest.param(gzip.compress(CLEAN.encode()), id="gzip"),
        pytest.param(lzma.compress(CLEAN.encode("utf-16")), id="xz"),
    ],
)
def test_untidy_files_read_like_the_clean_one(tmp_path, saved):
    (tmp_path / "file").write_bytes(saved)
    assert round_trip(tmp_path / "file") == CLEAN


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t2:nsubj\t_", "\t2:nsubj", ":2: expected 10 tab-separated columns, found 9"),
        ("\t", "  ", ":2: .* tabs, not spaces"),
        ("\t2\tnsubj", "\t31\tnsubj", ":2: HEAD 31 is past the sentence's 2 words"),
        ("\t2\tnsubj", "\t-1\tnsubj", ":2: HEAD '-1'"),
        ("\t0\troot", "\t1\troot", r":2: HEAD makes a cycle \(1 -> 2 -> 1\)"),
        ("2:nsubj", "nsubj", ":2: DEPS 'nsubj' should look like"),
        ("2:nsubj", "2.1:nsubj", ":2: DEPS names the head 2.1"),
        ("2\teat", "3\teat", ":3: ID 3 is out of order; expected 2"),
        ("2\teat", "two\teat", ":3: ID 'two'"),
        ("\tgoat\t", "\t\t", ":2: LEMMA is empty"),
        ("NOUN\t_\t_", "NOUN\t_\tPlural", ":2: FEATS 'Plural'"),
        ("1\n1", "1\n1-3\tx" + "\t_" * 8 + "\n1", ":2: range 1-3 is past"),
        ("_\n\n", "_\n\n# sent_id = 2\n", ":5: the last sentence has no words"),
    ],
)
def test_faults_get_file_line_and_cause(tmp_path, old, new, message):
    (tmp_path / "bad.conllu").write_text(GOOD.replace(old, new))
    with pytest.raises(InputError, match="bad.conllu" + message):
        round_trip(tmp_path / "bad.conllu")


def test_another_encoding_is_named_or_refused(tmp_path, vocab):
    (tmp_path / "file").write_bytes(CLEAN.encode("cp1252"))
    with pytest.raises(InputError, match=r"file:4:14: not utf-8 text.*--encoding"):
        round_trip(tmp_path / "file")
    assert to_conllu(read_conllu(tmp_path / "file", vocab, encoding="cp1252")) == CLEAN


FRAGMENTS = [
    "\t",
    "\n",
    " ",
    "_",
    "-",
    ".",
    ":",
    "|",
    "=",
    "#",
    "0",
    "1",
    "9",
    "\xa0",
    "\u0301",
    "",
]
EDITS = st.tuples(
    st.integers(0, len(CLEAN)), st.integers(0, 3), st.sampled_from(FRAGMENTS) | st.text(max_size=3)
)


@settings(max_examples=600)
@given(st.lists(EDITS, min_size=1, max_size=3))
def test_damaged_files_are_read_or_refused(tmp_path, edits):
    text = CLEAN
    for start, length, replacement in edits:
        text = text[:start] + replacement + text[start + length :]
    (tmp_path / "file").write_bytes(text.encode())
    assert_read_or_refused(tmp_path / "file")


@given(st.sampled_from([b"", b"\x1f\x8b\x08", b"\xfd7zXZ\x00", b"\xff\xfe"]), st.binary())
def test_arbitrary_bytes_are_read_or_refused(tmp_path, start, rest):
    (tmp_path / "file").write_bytes(start + rest)
    assert_read_or_refused(tmp_path / "file")


def assert_read_or_refused(path):
    try:
        docs, message = list(read_conllu(path, Vocab())), None
    except InputError as error:
        docs, message = [], str(error)
    assert message is None or message.startswith(f"{path}:")
    assert all(doc._.enhanced_graph.nodes and to_conllu(doc) for doc in docs)
