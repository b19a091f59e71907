"""Whether a corpus run that is killed again and again ends like one that never was.

Usage: python benchmarks/kills.py TREEBANK [SEED]

The treebank's text becomes 200 files of text, JSON Lines and CSV. The exit status is 1 if a file
differs, a process outlives its run, or a run prints a traceback.
"""

import csv
import json
import os
import random
import signal
import sys
import tempfile
import time
from contextlib import chdir, suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from spacy_tgif.corpus.batches import BATCH_CHARACTERS
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import read_sentences

FILES, LARGE_FILES, KILLS = 200, 2, 20
EARLY_SHARE = 0.25  # Of the kills, those that come while the program is starting.
SECONDS_TO_END = 120  # A worker that is still importing notices its parent's end only afterwards.
WAYS = [
    ("parent", signal.SIGKILL),
    ("parent", signal.SIGTERM),
    ("group", signal.SIGINT),
    ("group", signal.SIGKILL),
    ("worker", signal.SIGKILL),
]


def write_corpus(treebank: list[str], rng: random.Random) -> None:
    texts, large = cycle(treebank), rng.sample(range(FILES), LARGE_FILES)
    mean_length = sum(map(len, treebank)) // len(treebank)
    for number in range(FILES):
        count = 3 * BATCH_CHARACTERS // mean_length if number in large else rng.randint(1, 5)
        own, suffix = list(islice(texts, count)), rng.choice(["txt", "jsonl", "csv"])
        path = Path("corpus", str(number // 50), f"{number:03}.{suffix}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf8", newline="") as file:
            if suffix == "csv":
                csv.writer(file).writerows([("id", "text"), *enumerate(own)])
            elif suffix == "jsonl":
                file.writelines(json.dumps({"text": text}) + "\n" for text in own)
            else:
                file.write("\n\n".join(own))


def start(folder: str, processes: int) -> psutil.Popen:
    command = ["spacy-tgif", "parse", "corpus", "--output-dir", folder]
    with open("errors.log", "ab") as log:
        return psutil.Popen(
            [*command, "--processes", str(processes)], stderr=log, start_new_session=True
        )


def count_finished() -> int:
    return len(list(Path("broken").glob("*/*.conllu")))


def kill(run: psutil.Popen, whom: str, number: int) -> None:
    if whom == "worker":
        workers = [each for each in run.children() if "LokyProcess" in " ".join(each.cmdline())]
        (workers or [run])[0].send_signal(number)
    else:
        (os.killpg if whom == "group" else os.kill)(run.pid, number)


def count_survivors(run: psutil.Popen) -> int:
    """Wait for the run's processes to end, and then kill and count those that have not."""
    run.wait()
    deadline = time.monotonic() + SECONDS_TO_END
    while (alive := members_of(run.pid)) and time.monotonic() < deadline:
        time.sleep(0.1)
    for process in alive:
        process.kill()
    return len(alive)


def members_of(session: int) -> list[psutil.Process]:
    members = []
    for process in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            if os.getsid(process.pid) == session and process.status() != psutil.STATUS_ZOMBIE:
                members.append(process)
    return members


def run_and_kill(after_files: int, whom: str, number: int, rng: random.Random) -> tuple[bool, int]:
    """Return whether the kill stopped the run, and how many processes outlived it."""
    is_early = rng.random() < EARLY_SHARE
    run = start("broken", 2 if whom == "worker" else rng.choice([1, 2, 2]))
    busy_seconds = rng.uniform(0.2, 4)
    while run.status() != psutil.STATUS_ZOMBIE and (
        sum(run.cpu_times()[:2]) < busy_seconds if is_early else count_finished() < after_files
    ):
        time.sleep(0.02)
    time.sleep(rng.uniform(0, 0.1))
    kill(run, whom, number)
    survivors = count_survivors(run)
    name = signal.Signals(number).name
    print(f"{name} to the {whom}, {count_finished()} files done: status {run.returncode}")
    return run.returncode != 0, survivors


def contents(folder: str) -> dict[Path, bytes | None]:
    """Hidden files and empty folders count too."""
    found = Path(folder).rglob("*")
    return {p.relative_to(folder): p.read_bytes() if p.is_file() else None for p in found}


def main(path: str, seed: str = "0") -> bool:
    rng = random.Random(seed)
    treebank = [raw_text(paragraph) for paragraph in paragraphs(read_sentences(path))]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_corpus(treebank, rng)
        # The last files are left, so that each kill finds the run at work.
        points = sorted(rng.sample(range(1, FILES - 30), KILLS))
        kills = [run_and_kill(at, *way, rng) for at, way in zip(points, cycle(WAYS))]
        stopped, survivors = map(sum, zip(*kills, strict=True))
        statuses = []
        for output, processes in (("broken", 2), ("unbroken", 1)):
            survivors += count_survivors(run := start(output, processes))
            statuses.append(run.returncode)
        broken, unbroken = contents("broken"), contents("unbroken")
        differing = [n for n in broken | unbroken if broken.get(n, "") != unbroken.get(n, "")]
        finished, log = count_finished(), Path("errors.log").read_text()
    print(log, *differing, sep="\n")
    print(
        f"{stopped} of {KILLS} kills stopped a run; {finished} outputs; {len(differing)} files "
        f"differ; {survivors} processes left behind; {log.count('Traceback')} tracebacks"
    )
    is_complete = (stopped, finished, statuses) == (KILLS, FILES, [0, 0])
    return is_complete and not (differing or survivors or "Traceback" in log)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
