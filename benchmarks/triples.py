"""Write the triples of CaRB's sentences for its scorer, and time them against the parsing.

python benchmarks/triples.py CaRB/dev.tsv triples.tsv [--model NAME]

The input is CaRB's gold file, or any file with a tokenised sentence at the start of each line.
A row of the output has the sentence, relation, subject and object: the layout of the gold file.
"""

import time
from pathlib import Path

import spacy
import typer
from spacy.tokens import Doc
from spacy.util import minibatch

_BATCH_SIZE = 64


def main(sentences: Path, output: Path, model: str = "spacy_tgif") -> None:
    lines = sentences.read_text(encoding="utf-8-sig").splitlines()
    texts = list(dict.fromkeys(line.split("\t")[0].strip() for line in lines if line.strip()))
    nlp = spacy.load(model)
    _ = nlp("The first text loads the models.")._.enhanced_graph.triples
    rows, parsing, reading = [], 0.0, 0.0
    # The two take turns, so that a machine's changing speed affects them alike.
    for batch in minibatch(texts, _BATCH_SIZE):
        start = time.process_time()
        docs = list(nlp.pipe(_one_sentence(nlp, text.split()) for text in batch))
        parsed = time.process_time()
        for text, doc in zip(batch, docs, strict=True):
            triples = doc._.enhanced_graph.triples  # This builds the facts too.
            rows += [(text, each.relation, each.subject, each.object) for each in triples]
        parsing += parsed - start
        reading += time.process_time() - parsed
    table = "".join("\t".join(filter(None, row)) + "\n" for row in rows)
    output.write_text(table, encoding="utf-8")
    print(f"{len(texts)} sentences, {len(rows)} triples")
    print(f"parsing: {parsing:.2f} s")
    print(f"facts and triples: {reading:.2f} s, or {reading / parsing:.0%} more")


def _one_sentence(nlp: spacy.Language, words: list[str]) -> Doc:
    return Doc(nlp.vocab, words=words, sent_starts=[at == 0 for at in range(len(words))])


if __name__ == "__main__":
    typer.run(main)
