"""Time and peak memory for a million characters, against a tenth of them.

Usage: python benchmarks/long_documents.py TEXT_FILE [--no-breaks]
"""

import resource
import sys
import time
from pathlib import Path

import spacy


def main(path: str, *options: str) -> None:
    text = Path(path).read_text(encoding="utf8")
    if "--no-breaks" in options:
        text = " ".join(text.split())
    text *= 1 + 1_000_000 // len(text)
    nlp = spacy.load("spacy_tgif")
    nlp(text[:2000])
    for length in (100_000, 1_000_000):
        start = time.perf_counter()
        words = len(nlp(text[:length])._.enhanced_graph.nodes)
        seconds = time.perf_counter() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts kilobytes.
        print(f"{length} characters, {words} words: {seconds:.1f} s, peak {peak:.2f} GB")


if __name__ == "__main__":
    main(*sys.argv[1:])
