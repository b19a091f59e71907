import gzip
import io
import lzma
import re
import subprocess
import sys
import threading

import pytest
from helpers import DATA, TRAIN, assert_valid, rows

from spacy_tgif import to_conllu

TEXT = "Zoé didn't leave. We\nstayed.\n\nIt rained.\n"


@pytest.fixture
def parse(cli, tmp_path):
    def run(content, *options):
        path = tmp_path / "input"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return cli("parse", path, *options)

    return run


def comments(conllu, key):
    return [line.partition(" = ")[2] for line in conllu.splitlines() if line.startswith("# " + key)]


def test_standard_input_gives_what_the_library_gives(cli, nlp, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    assert cli("parse") == (0, to_conllu(nlp(TEXT)), "")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-le"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        gzip.compress(TEXT.encode()),
        lzma.compress(TEXT.encode()),
    ],
    ids=["bom", "utf-16-crlf", "utf-16-without-a-mark", "utf-16-be", "gzip", "xz"],
)
def test_text_files_read_alike_however_saved(parse, nlp, saved):
    assert parse(saved)[1] == to_conllu(nlp(TEXT))


@pytest.mark.parametrize(("encoding", "place"), [("cp1252", "1:3"), ("mac-roman", "1:3")])
def test_other_encodings_need_the_option(parse, nlp, encoding, place):
    status, _, error = parse(TEXT.encode(encoding))
    assert (status, f"input:{place}: " in error, "--encoding" in error) == (1, True, True)
    assert parse(TEXT.encode(encoding), "--encoding", encoding)[1] == to_conllu(nlp(TEXT))


def test_several_files_are_documents_with_unique_sentence_ids(cli, tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path in paths:
        path.write_text(TEXT, encoding="utf8")
    assert cli("parse", *paths, "--output", tmp_path / "out")[:2] == (0, "")
    output = (tmp_path / "out").read_text(encoding="utf8")
    assert comments(output, "newdoc") == list(map(str, paths))
    assert_valid(output)


@pytest.mark.parametrize(
    ("name", "sentences", "paragraphs"),
    [
        ("paragraphs", ["We left.", "They didn't.", "It rained", "all day"], 3),
        ("sentences", ["We left. They didn't.", "It rained", "all day"], 2),
    ],
)
def test_one_to_a_line(parse, name, sentences, paragraphs):
    output = parse("We left. They didn't.\nIt rained\n\nall day\n", "--input-format", name)[1]
    assert (comments(output, "text"), output.count("# newpar")) == (sentences, paragraphs)


def test_tokens_are_kept_and_expanded(parse):
    output = parse("We don't , and Ada 's well-known dog ca n't .", "--input-format", "tokens")[1]
    assert " ".join(row[1] for row in rows(output)) == (
        "We don't do n't , and Ada 's well-known dog ca n't ."
    )


def test_json_lines_keep_their_ids(parse, tmp_path):
    lines = (
        '{"id": "a\\nb", "text": "Hi.\\n\\nBye."}\n\n{"id": 1.10, "text": "Go."}\n{"text": "No."}'
    )
    output = parse(lines, "--input-format", "jsonl")[1]
    assert comments(output, "newdoc") == ["a b", "1.10", f"{tmp_path / 'input'}:4"]
    assert_valid(output)


def test_conllu_keeps_words_comments_and_misc(parse):
    gold = (DATA / "oddities.conllu").read_text(encoding="utf8")
    output = parse(gold, "--input-format", "conllu")[1]
    kept = [[(r[0], r[1], r[9]) for r in rows(text) if "." not in r[0]] for text in (gold, output)]
    assert kept[0] == kept[1]
    assert comments(re.sub("# lang = .*\n", "", output), "") == comments(gold, "")
    assert output != gold
    assert_valid(output)


@pytest.mark.parametrize(
    ("name", "content", "input_format"),
    [
        ("a.conllu", "1\tHi" + "\t_" * 8, "conllu"),
        ("a.txt", "1\tHi" + "\t_" * 8, "conllu"),
        ("a.JSONL.gz", '{"text": "Hi"}', "jsonl"),
        ("a.tsv", "id\ttext\n1\tHi", "csv"),
        ("a.txt", "1\tHi\tthere", "text"),
    ],
)
def test_the_name_or_content_gives_the_format(cli, tmp_path, name, content, input_format):
    (tmp_path / name).write_text(content)
    found = cli("parse", tmp_path / name)
    assert found == (0, *cli("parse", tmp_path / name, "--input-format", input_format)[1:])
    as_text = cli("parse", tmp_path / name, "--input-format", "text")
    assert (found == as_text) == (input_format == "text")


def test_a_decomposed_file_name_makes_a_valid_document_id(cli, tmp_path):
    for name in ("a.txt", "Zoe\u0301.txt"):
        (tmp_path / name).write_text("Hi.")
    output = cli("parse", tmp_path)[1]
    assert str(tmp_path / "Zoé.txt") in comments(output, "newdoc")
    assert_valid(output)


def test_keep_tree_reads_spacys_root_as_uds(parse):
    output = parse("1\tGo\tgo\tVERB\t_\t_\t0\tROOT\t_\t_", "--keep-tree")[1]
    assert rows(output)[0][6:9] == ["0", "root", "0:root"]


@pytest.mark.parametrize("lang", ["en", "sv", "mul"])
def test_keep_tree_changes_no_lemma_and_no_label(parse, lang):
    lines = [
        "1\tmän\todd\tNOUN\t_\t_\t0\troot\t_\t_",
        "2\tsom\tsom\tPRON\t_\tPronType=Rel\t3\tnsubj\t_\t_",
        "3\tsprang\t_\tVERB\t_\t_\t1\tacl\t_\t_",
    ]
    found = rows(parse("\n".join(lines), "--keep-tree", "--lang", lang)[1])
    assert ["\t".join([*row[:8], "_", row[9]]) for row in found] == lines
    assert found[2][8] == "1:acl"


def test_keep_tree_fills_only_deps_and_follows_the_tree(parse):
    # No model would choose this tree for the first sentence, or this label.
    gold = TRAIN.read_text(encoding="utf8").replace("3\tobl\t3:obl:in", "4\tnmod\t4:nmod:in", 1)
    gold = gold.replace("2\tdet\t2:det", "2\tdet:odd\t2:det:odd", 1)
    bare = [line.split("\t") for line in gold.splitlines() if line[1:2] != "."]
    bare = "\n".join("\t".join([*r[:8], "_", r[9]] if len(r) > 1 else r) for r in bare)
    output = parse(bare, "--input-format", "conllu", "--keep-tree")[1]
    assert_valid(output)
    words = [row for row in rows(output) if "." not in row[0]]
    assert [[*row[:8], "_", row[9]] for row in words] == rows(bare)
    assert [row[8] for row in rows(output)[:43]] == [row[8] for row in rows(gold)[:43]]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("Hi.", ["--model", "nowhere"], "--model nowhere: cannot be loaded"),
        ("Hi.", ["--model", "blank:en"], "has no tgif_parser"),
        ("Hi.", ["--encoding", "klingon"], "unknown encoding 'klingon'"),
        ("Hi.", ["--keep-tree"], "add --input-format conllu"),
        ("body\nHi.", ["--text-field", "body"], "is read as text, which has no fields"),
        ("Hi.", ["missing.txt"], "missing.txt: no such file"),
        ("Hi.", ["--output", "no/such/folder"], "cannot be written"),
        ("Hi.", ["--input-format", "xml"], "invalid choice"),
        ('{"text": "Hi."}\n{oops', ["--input-format", "jsonl"], "input:2: not JSON"),
        ('{"text": 3}', ["--input-format", "jsonl"], 'input:1: no "text" string'),
        ("Hi.\n" + "a " * 501, ["--input-format", "sentences"], "input:2: the sentence"),
        ("Hi.\n" + "a" * 1_000_000, [], "input:1: this text is over the limit of 1000000"),
        (gzip.compress(b"Hi.", mtime=0)[:-4], [], "input: cannot be read"),
        ("1\tHi" + "\t_" * 8, ["--input-format", "conllu", "--keep-tree"], "input:1: word 1"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_mistakes_get_one_line(parse, content, options, message):
    status, _, error = parse(content, *options)
    assert status != 0
    assert message in error
    assert error.count("\n") == 1


def test_output_never_replaces_an_input(parse, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "input")
    status, _, error = parse(TEXT, "--output", tmp_path / "link")
    assert (status, "also an input" in error) == (1, True)
    assert (tmp_path / "input").read_text(encoding="utf8") == TEXT


def test_output_is_never_half_written(parse, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_tgif.corpus.batches.BATCH_CHARACTERS", 1)
    (tmp_path / "out").write_text("earlier")
    assert parse(b"Fine.\n\nFine.\n\n\xff", "--output", tmp_path / "out")[0] == 1
    assert (tmp_path / "out").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["input", "out"]


def test_it_answers_before_the_input_ends_and_a_closed_pipe_ends_it_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "spacy_tgif", "parse"], **pipes) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        process.stdin.write(b"Hi.\n\n")
        process.stdin.flush()
        first_line = process.stdout.readline()
        watchdog.cancel()
        assert first_line == b"# newpar\n"
        process.stdout.close()
        process.stdin.write(b"Bye.")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
