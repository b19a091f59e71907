"""Reading a treebank against searching it, and one file against a hundred. Times are the CPU's.

Usage: python benchmarks/search.py TREEBANK
"""

import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from spacy.vocab import Vocab

from spacy_tgif import EnhancedMatcher, read_conllu
from spacy_tgif.cli.main import main as spacy_tgif
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.writer import format_sentences

PATTERN = "{pos:VERB}=verb >/nsubj.*/ {}=who >obj {}=what"
FILES, SENTENCES_IN_A_FILE = 100, 5


def seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def time_the_matcher(path: str) -> None:
    """Reading and matching alternate, so that a change in the machine's load affects both."""
    vocab = Vocab()
    matcher = EnhancedMatcher(vocab)
    matcher.add("clause", [PATTERN])
    matches, matching, start = 0, 0.0, time.process_time()
    for doc in read_conllu(path, vocab):
        before = time.process_time()
        matches += len(matcher(doc))
        matching += time.process_time() - before
    both = time.process_time() - start
    print(f"read_conllu: {both - matching:.2f} s")
    print(f"read_conllu and EnhancedMatcher, {matches} matches: {both:.2f} s")


def time_the_command(path: str, folder: Path) -> None:
    def search(source: object) -> float:
        return seconds(lambda: spacy_tgif(["search", PATTERN, str(source), "-o", f"{folder}/hits"]))

    print(f"spacy-tgif search: {search(path):.2f} s")
    blocks = list(format_sentences(islice(read_sentences(path), FILES * SENTENCES_IN_A_FILE)))
    (folder / "one.conllu").write_text("".join(blocks), encoding="utf8")
    (folder / "many").mkdir()
    for number in range(FILES):
        own = "".join(blocks[number::FILES])
        (folder / "many" / f"{number}.conllu").write_text(own, encoding="utf8")
    print(f"{len(blocks)} sentences in one file: {search(folder / 'one.conllu'):.2f} s")
    print(f"the same in {FILES} files: {search(folder / 'many'):.2f} s")


def main(path: str) -> None:
    time_the_matcher(path)
    with tempfile.TemporaryDirectory() as folder:
        time_the_command(path, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
