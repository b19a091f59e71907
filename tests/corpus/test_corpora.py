"""`parse` over folders: shards, restarts, failures and workers."""

import os
import signal
import threading
import time

import pytest
from distributed import LocalCluster

pytestmark = pytest.mark.slow


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in" / "deep").mkdir(parents=True)
    for number, name in enumerate(["a.txt", "b.txt", "deep/a.txt", "deep/c.txt", ".hidden"]):
        (tmp_path / "in" / name).write_text(f"We sold {number} goats. They didn't mind.\n\n" * 30)
    return tmp_path


def outputs(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".json")
    return {str(path.relative_to(folder)): path.read_text() for path in files}


def test_each_file_gets_what_it_would_get_alone(cli, corpus):
    assert cli("parse", "in", "--output-dir", "out", "--processes", 1) == (0, "", "")
    names = ["a.txt", "b.txt", "deep/a.txt", "deep/c.txt"]
    assert outputs(corpus / "out") == {f"{n}.conllu": cli("parse", f"in/{n}")[1] for n in names}
    assert cli("parse", "in/deep")[1] == cli("parse", "in/deep/a.txt", "in/deep/c.txt")[1]


def test_a_restart_parses_only_what_is_missing_or_changed(cli, corpus):
    command = ("parse", "in/deep", "in/b.txt", "--output-dir", "out", "--processes", 1)
    cli(*command)
    (corpus / "out/a.txt.conllu").unlink()
    for name in ("b", "c"):
        (corpus / f"out/{name}.txt.conllu").write_text("kept")
    os.utime(corpus / "in/deep/c.txt", (time.time() + 5,) * 2)
    assert cli(*command)[0] == 0
    kept = {name: text == "kept" for name, text in outputs(corpus / "out").items()}
    assert kept == {"a.txt.conllu": False, "b.txt.conllu": True, "c.txt.conllu": False}
    assert "has output of other options" in cli(*command, "--input-format", "sentences")[2]


def test_failed_documents_are_reported_and_the_rest_kept(cli, corpus):
    (corpus / "posts").mkdir()
    (corpus / "posts/bad.jsonl").write_bytes(b'{"text": "caf\xe9"}\n')
    (corpus / "posts/mixed.jsonl").write_text('{"text": "One."}\n{"text": 2}\n{"text": "Three."}\n')
    command = ("parse", "posts", "--input-format", "jsonl", "--output-dir", "out", "--processes", 1)
    for _ in range(2):
        status, _, errors = cli(*command)
        assert status == 1
        assert "bad.jsonl:1:14: not utf-8" in errors
        assert 'posts/mixed.jsonl:2: no "text" string' in errors
        assert "2 of the documents failed" in errors
    written = outputs(corpus / "out")
    assert set(written) == {"mixed.jsonl.conllu", "mixed.jsonl.conllu.errors"}
    assert written["mixed.jsonl.conllu"].count("# text") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in", "--processes", "2"], "add --output-dir"),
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


def test_several_processes_write_what_one_does(cli, corpus):
    for count in (1, 2):
        assert cli("parse", "in", "--output-dir", count, "--processes", count)[0] == 0
    assert outputs(corpus / "2") == outputs(corpus / "1")


def test_a_cluster_that_loses_a_worker_writes_what_one_process_does(cli, corpus):
    killed, finished = [], threading.Event()

    def kill_a_busy_worker():
        while not killed and not finished.wait(0.005):
            for partial in list((corpus / "dask").rglob("*.part"))[:1]:
                killed.append(int(partial.name.split(".")[-2]))  # Named after its writer.
                os.kill(killed[0], signal.SIGKILL)

    killer = threading.Thread(target=kill_a_busy_worker)
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        killer.start()
        try:
            result = cli(
                "parse", "in", "--output-dir", "dask", "--scheduler", cluster.scheduler_address
            )
        finally:
            finished.set()
            killer.join()
    assert (result[0], len(killed)) == (0, 1)
    cli("parse", "in", "--output-dir", "one", "--processes", 1)
    assert outputs(corpus / "dask") == outputs(corpus / "one")
