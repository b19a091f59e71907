"""How many edges differ between `nlp.pipe` and single calls, on a treebank's raw text.

Usage: python benchmarks/batch_independence.py TREEBANK
"""

import sys
import time

import spacy
from spacy.tokens import Doc

from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import read_sentences


def edges(docs: list[Doc]) -> set[tuple[object, ...]]:
    graphs = enumerate(doc._.enhanced_graph for doc in docs)
    return {(number, edge) for number, graph in graphs for edge in graph.edges}


def main(path: str) -> None:
    texts = [raw_text(paragraph) for paragraph in paragraphs(read_sentences(path))]
    nlp = spacy.load("spacy_tgif")
    start = time.perf_counter()
    docs = list(nlp.pipe(texts))
    print(f"nlp.pipe: {sum(map(len, docs)) / (time.perf_counter() - start):.0f} words/s")
    batched, single = edges(docs), edges([nlp(text) for text in texts])
    print(f"{len(batched - single)} of {len(batched)} edges differ")


if __name__ == "__main__":
    main(*sys.argv[1:])
