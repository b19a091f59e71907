"""Score a pipeline's lemmas on the inflected words that its training data lacks.

python benchmarks/unseen_lemmas.py TRAIN.conllu TREEBANK.conllu... [--model NAME] [--show-errors]

The text is raw. A verb, noun or adjective counts if its gold lemma is not its form, if the
training file lacks that form, and if the pipeline has its token and UPOS right. Case is ignored,
and so are words that the treebank marks as typos or abbreviations.
"""

from pathlib import Path

import spacy
import typer

from spacy_tgif.doc.conversion import gold_doc
from spacy_tgif.ud.paragraphs import paragraphs
from spacy_tgif.ud.reader import read_sentences


def main(
    train: Path, treebanks: list[Path], model: str = "spacy_tgif", show_errors: bool = False
) -> None:
    nlp = spacy.load(model)
    seen = {word.form.lower() for sentence in read_sentences(train) for word in sentence.words}
    for treebank in treebanks:
        golds = [gold_doc(nlp.vocab, each) for each in paragraphs(read_sentences(treebank))]
        right = total = 0
        for gold, doc in zip(golds, nlp.pipe(each.text for each in golds), strict=True):
            found = {(token.idx, token.text, token.pos_): token.lemma_ for token in doc}
            for token in gold:
                lemma = found.get((token.idx, token.text, token.pos_))
                is_inflected = token.lemma_.lower() not in ("", token.lower_)
                # The lemma of a misspelt or shortened word is a correction.
                is_standard = not {"Typo", "Abbr"} & token.morph.to_dict().keys()
                is_open = token.pos_ in ("ADJ", "NOUN", "VERB")
                if lemma and is_open and is_inflected and is_standard and token.lower_ not in seen:
                    total += 1
                    right += (is_right := lemma.lower() == token.lemma_.lower())
                    if show_errors and not is_right:
                        print(f"  {token.text} ({token.pos_}): {lemma}, not {token.lemma_}")
        print(f"{treebank.name}: {right} of {total}, {100 * right / total:.1f}%")


if __name__ == "__main__":
    typer.run(main)
