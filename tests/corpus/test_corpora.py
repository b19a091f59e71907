"""`parse` over folders: what is parsed again, what is refused, and what is reported."""

import os
from pathlib import Path

import pytest

from spacy_tgif.corpus import runs, shards, workers
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.output import ParseOptions
from spacy_tgif.corpus.provenance import Origin


@pytest.fixture
def run(cli, monkeypatch):
    """Parses into `out` in this process, and spares hashing the model."""
    monkeypatch.setattr(runs, "model_origin", lambda options: Origin(options.model, "1"))
    return lambda *arguments: cli("parse", *arguments, "--output-dir", "out", "--processes", 1)


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in" / "deep").mkdir(parents=True)
    for number, name in enumerate(["a.txt", "b.txt", "deep/a.txt", "deep/c.txt", ".hidden"]):
        (tmp_path / "in" / name).write_text(f"We sold {number} goats. They didn't mind.\n\n" * 2)
    return tmp_path


def outputs(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".json")
    return {str(path.relative_to(folder)): path.read_text() for path in files}


def test_each_file_gets_what_it_would_get_alone(cli, corpus):
    report = "spacy-tgif: read 4 documents in 4 files\n"
    assert cli("parse", "in", "--output-dir", "out", "--processes", 1) == (0, "", report)
    names = ["a.txt", "b.txt", "deep/a.txt", "deep/c.txt"]
    assert outputs(corpus / "out") == {f"{n}.conllu": cli("parse", f"in/{n}")[1] for n in names}
    assert cli("parse", "in/deep")[1] == cli("parse", "in/deep/a.txt", "in/deep/c.txt")[1]


def mark_outputs():
    for path in Path("out").rglob("*.conllu"):
        path.write_text("kept")


def parsed_again():
    return {name for name, text in outputs(Path("out")).items() if text != "kept"}


def test_a_restart_parses_only_what_is_missing_or_changed(run, corpus):
    run("in")
    mark_outputs()
    (corpus / "out/a.txt.conllu").unlink()
    (corpus / "in/b.txt").touch()
    replaced = corpus / "in/deep/c.txt"
    replaced.write_text(replaced.read_text().replace("goats", "boats"))
    os.utime(replaced, (1, 1))
    assert run("in")[:2] == (0, "")
    assert parsed_again() == {"a.txt.conllu", "deep/c.txt.conllu"}


def test_finishing_a_file_does_not_list_the_other_outputs(run, corpus, monkeypatch):
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(str(path)) or scandir(path))
    assert run("in")[0] == 0
    assert listed
    assert str(corpus / "out") not in listed


def test_a_moved_corpus_is_not_parsed_again(run, corpus):
    run("in")
    mark_outputs()
    (corpus / "in").rename("moved")
    assert (run("moved"), parsed_again()) == ((0, "", ""), set())


def test_a_changed_model_parses_everything_again(run, corpus, monkeypatch):
    run("in/deep")
    mark_outputs()
    monkeypatch.setattr(runs, "model_origin", lambda options: Origin(options.model, "2"))
    assert "2 of the files are parsed again" in run("in/deep")[2]
    assert parsed_again() == {"a.txt.conllu", "c.txt.conllu"}


def test_a_models_origin_follows_its_files(tmp_path):
    (tmp_path / "config.cfg").touch()
    origins = []
    for weights in ("1", "1", "2"):
        (tmp_path / "model").write_text(weights)
        origins.append(runs.model_origin(PipelineOptions(str(tmp_path))))
    assert origins[0] == origins[1] != origins[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in/deep"], "has output of another file"),
        (["in", "--input-format", "sentences"], "has output of other options"),
        (["in", "--line-breaks", "never"], "has output of other options"),
    ],
)
def test_the_output_of_something_else_is_neither_skipped_nor_replaced(
    run, corpus, arguments, message
):
    run("in/a.txt")
    before = outputs(corpus / "out")
    status, _, errors = run(*arguments)
    assert (status, message in errors, outputs(corpus / "out")) == (1, True, before)


def test_a_file_that_no_run_made_is_not_replaced(run, corpus):
    (corpus / "out").mkdir()
    (corpus / "out/a.txt.conllu").write_text("kept")
    assert "has no record" in run("in")[2]
    assert outputs(corpus / "out") == {"a.txt.conllu": "kept"}


@pytest.mark.parametrize("named", ["in", "in/b.txt"])
def test_one_files_encoding_is_corrected_and_the_rest_kept(run, corpus, named):
    (corpus / "in/a.txt").write_text("Zoé left.", "utf8")
    (corpus / "in/b.txt").write_text("It cost €5.", "cp1252")
    assert run("in")[0] == 1
    mark_outputs()
    for encoding in ("latin-1", "cp1252"):
        assert run(named, "--encoding", encoding) == (0, "", "")
    assert run("in") == (0, "", "")
    assert parsed_again() == {"b.txt.conllu"}
    assert "# text = It cost €5." in (corpus / "out/b.txt.conllu").read_text("utf8")


def test_every_input_is_parsed_or_reported(run, cli, corpus, monkeypatch):
    def iterdir(path, original=Path.iterdir):  # No folder is closed to root.
        if path.name == "closed":
            raise PermissionError(13, "Permission denied")
        return original(path)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    (corpus / "links/closed").mkdir(parents=True)
    for name, target in {"folder": "../in/deep", "broken": "nowhere", "loop": "."}.items():
        (corpus / "links" / name).symlink_to(target)
    status, _, errors = run("links")
    assert (status, errors.count("\n")) == (1, 4)
    assert "links/broken: is a broken link" in errors
    assert "links/closed: cannot be read: Permission denied" in errors
    assert set(outputs(corpus / "out")) == {"folder/a.txt.conllu", "folder/c.txt.conllu"}
    assert "links/broken: is a broken link" in cli("parse", "links")[2]


def test_failed_documents_are_reported_and_the_rest_kept(run, corpus):
    (corpus / "posts").mkdir()
    (corpus / "posts/bad.jsonl").write_bytes(b'{"text": "caf\xe9"}\n')
    (corpus / "posts/mixed.jsonl").write_text('{"text": 1}\n{"text": "Two."}\n{"text": "Three."}\n')
    for _ in range(2):
        status, _, errors = run("posts")
        assert status == 1
        assert "bad.jsonl:1:14: not utf-8" in errors
        assert 'posts/mixed.jsonl:1: no "text" string' in errors
        assert "2 of the documents failed" in errors
    written = outputs(corpus / "out")
    assert set(written) == {"mixed.jsonl.conllu", "mixed.jsonl.conllu.errors"}
    assert written["mixed.jsonl.conllu"].count("# text") == 2


def test_a_wrong_field_is_one_error_and_can_be_corrected(run, corpus):
    (corpus / "posts.jsonl").write_text('{"body": "One."}\n' * 3)
    assert run("posts.jsonl")[2].count('no "text" among the keys "body"') == 1
    assert run("posts.jsonl", "--text-field", "body")[:2] == (0, "")


def read_ahead(batches, *others):
    return workers.parse_batches(list(batches), *others)


def test_a_file_that_fails_midway_does_not_leak_into_the_next(run, cli, corpus, monkeypatch):
    monkeypatch.setattr("spacy_tgif.corpus.batches.BATCH_CHARACTERS", 1)
    monkeypatch.setattr(runs, "parse_batches", read_ahead)
    (corpus / "in/deep/a.txt").write_text("Fine.\n" + "a " * 501 + "\nFine.\n" * 3)
    options = ("--input-format", "sentences")
    assert "in/deep/a.txt:2: the sentence" in run("in/deep", *options)[2]
    assert not (corpus / "out/a.txt.conllu").exists()
    assert outputs(corpus / "out")["c.txt.conllu"] == cli("parse", "in/deep/c.txt", *options)[1]


def test_a_stopped_run_goes_on_within_a_file(run, cli, corpus, monkeypatch):
    def parse(options, batch, pipelines, original=ParseOptions.parse):
        seen.extend(passage.content for passage in batch.passages)
        if seen == ["One.", "Two.", "Three."]:
            raise KeyboardInterrupt
        return original(options, batch, pipelines)

    seen = []
    monkeypatch.setattr("spacy_tgif.corpus.batches.BATCH_CHARACTERS", 1)
    monkeypatch.setattr(ParseOptions, "parse", parse)
    (corpus / "a.txt").write_text("One.\n\nTwo.\n\nThree.\n\nFour.")
    assert (run("a.txt")[0], run("a.txt")[0]) == (130, 0)
    assert seen == ["One.", "Two.", "Three.", "Three.", "Four."]
    assert outputs(corpus / "out") == {"a.txt.conllu": cli("parse", "a.txt")[1]}


@pytest.mark.parametrize("step", [1, 2])
def test_a_stop_while_an_output_is_replaced_leaves_nothing_stale(run, corpus, monkeypatch, step):
    def save(shard, *arguments, original=shards.Shard._save):
        saves.append(arguments)
        if len(saves) == 2 + step:
            raise KeyboardInterrupt
        original(shard, *arguments)

    saves = []
    monkeypatch.setattr(shards.Shard, "_save", save)
    for text, status in [("One.", 0), ("Two.", 130), ("One.", 0)]:
        (corpus / "a.txt").write_text(text)
        assert run("a.txt")[0] == status
    assert "# text = One." in (corpus / "out/a.txt.conllu").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in", "--processes", "0"], "give 1 or more"),
        (["--output-dir", "out"], "needs files or folders"),
        (["in", "--output-dir", "."], "holds the input"),
        (["in", "--output-dir", "in/new"], "is inside in"),
        (["in", "in/deep", "--output-dir", "out"], "would both be written"),
        (["in", "--output", "in/a.txt"], "is also an input"),
        (["in", "--output-dir", "out", "--scheduler", "no://where"], "cannot connect"),
    ],
)
def test_mistakes_are_one_line(cli, corpus, arguments, message):
    status, _, errors = cli("parse", *arguments)
    assert (status, errors.count("\n")) == (1, 1)
    assert message in errors
