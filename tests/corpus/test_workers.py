"""Processes and clusters: the same output as one process gives, and a clean end."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import dask
import psutil
import pytest
from distributed import LocalCluster

from spacy_tgif.corpus import cluster as on_cluster

pytestmark = pytest.mark.slow

PROGRAM = [Path(sys.executable).with_name("spacy-tgif"), "parse"]
BATCHES = "out/.spacy-tgif/*.batches/[0-9a-f]*"
TABLE = ("--output-format", "tsv")


@pytest.fixture(autouse=True)
def interruptible():
    """A job in the background ignores Ctrl-C, and so would the programs that it starts."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture(autouse=True)
def posts(tmp_path, monkeypatch):
    """One file of many batches."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_tgif.corpus.batches.BATCH_CHARACTERS", 100)
    monkeypatch.setattr(on_cluster, "_SECONDS_BETWEEN_LOOKS", 0.05)
    texts = (f"We sold {number} goats. They didn't mind." for number in range(30))
    (tmp_path / "posts.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    return tmp_path / "posts.jsonl"


def workers_of(parent):
    return [child for child in parent.children() if "LokyProcess" in " ".join(child.cmdline())]


def local_cluster(**settings):
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    return LocalCluster(threads_per_worker=1, protocol="tcp://", **local, **settings)


def test_processes_share_one_file_and_write_what_one_process_does(cli, posts, monkeypatch):
    alone = cli("parse", posts, *TABLE)[1]
    monkeypatch.delattr("spacy_tgif.corpus.loading.PipelineOptions.pipelines")
    assert cli("parse", posts, *TABLE, "--output-dir", "out", "--processes", 2)[:2] == (0, "")
    assert (posts.parent / "out/posts.jsonl.tsv").read_text() == alone
    assert alone.splitlines()[-1].split("\t")[:2] == [f"{posts}:30", "60"]


def test_a_cluster_that_loses_a_worker_writes_what_one_process_does(cli, posts):
    killed, finished = [], threading.Event()

    def kill_a_busy_worker():
        while not killed and not finished.wait(0.005):
            for worker in list(cluster.scheduler.workers.values()):
                if worker.processing and not killed:
                    killed.append(worker.pid)
                    os.kill(worker.pid, signal.SIGKILL)

    killer = threading.Thread(target=kill_a_busy_worker)
    with local_cluster(n_workers=2) as cluster:
        killer.start()
        try:
            result = cli("parse", posts, "--scheduler", cluster.scheduler_address)
        finally:
            finished.set()
            killer.join()
    assert (result[:2], len(killed)) == ((0, cli("parse", posts)[1]), 1)


def test_a_cluster_without_workers_says_so_and_its_loss_is_one_line(cli, posts, monkeypatch):
    def notify(message):
        notes.append(message)
        closer.start()

    notes = []
    with local_cluster(n_workers=0) as cluster:
        closer = threading.Thread(target=cluster.close)
        monkeypatch.setattr(on_cluster, "notify", notify)
        with dask.config.set({"distributed.comm.timeouts.connect": "1s"}):
            status, _, errors = cli("parse", posts, "--scheduler", cluster.scheduler_address)
        closer.join()
    assert ["has no workers" in note for note in notes] == [True]
    assert (status, errors.count("\n"), "the connection was lost" in errors) == (1, 1, True)


@pytest.mark.parametrize(
    ("number", "is_at_work", "status"),
    [(signal.SIGKILL, True, -9), (signal.SIGTERM, False, 143), (signal.SIGINT, False, 130)],
    ids=["kill", "term", "ctrl-c"],
)
def test_workers_end_quietly_with_their_parent(posts, number, is_at_work, status):
    posts.write_text((posts.read_text() + "\n") * 500)
    command = [*PROGRAM, posts, "--output-dir", "out", "--processes", "2"]
    with psutil.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as parent:
        while len(workers_of(parent)) < 2 or (is_at_work and not any(Path().glob(BATCHES))):
            assert parent.poll() is None
            time.sleep(0.05)
        (os.killpg if number == signal.SIGINT else os.kill)(parent.pid, number)
        # The workers hold the pipe too, so it closes only when they have ended.
        errors = parent.communicate(timeout=60)[1]
    assert (parent.returncode, errors) == (status, b"")


def test_ctrl_c_while_spacy_is_imported_prints_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "spacy.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    ours = subprocess.run(PROGRAM, capture_output=True, check=False)
    assert (ours.returncode, ours.stderr) == (130, b"")
    library = [sys.executable, "-c", "import spacy_tgif"]
    assert b"KeyboardInterrupt" in subprocess.run(library, capture_output=True, check=False).stderr


def test_importing_the_package_changes_nothing_in_the_process():
    state = "dict(os.environ), [signal.getsignal(n) for n in (signal.SIGINT, signal.SIGTERM)]"
    steps = [
        "import os, signal, spacy_transformers",
        f"before = {state}",
        "import spacy_tgif.cli.main",
    ]
    script = "; ".join([*steps, f"assert before == ({state})"])
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
