"""Reading a treebank, against reading and searching it.

Usage: python benchmarks/search.py TREEBANK
"""

import sys
import time

from spacy.vocab import Vocab

from spacy_tgif import EnhancedMatcher, read_conllu

PATTERN = "{pos:VERB}=verb >/nsubj.*/ {}=who >obj {}=what"


def main(path: str) -> None:
    vocab = Vocab()
    matcher = EnhancedMatcher(vocab)
    matcher.add("clause", [PATTERN])
    start = time.perf_counter()
    sentences = sum(1 for _ in read_conllu(path, vocab))
    middle = time.perf_counter()
    matches = sum(len(matcher(doc)) for doc in read_conllu(path, vocab))
    end = time.perf_counter()
    print(f"read {sentences} sentences: {middle - start:.1f} s")
    print(f"read and found {matches} matches: {end - middle:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
