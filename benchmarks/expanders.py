"""The ways of splitting multi-word tokens, from gold tokens, behind one and the same classifier.

Usage: python benchmarks/expanders.py STAGE TREEBANK ...

STAGE is the `mwt/model-last` folder of a run with mwt-seq2seq.cfg. "New" counts the gold
multi-word tokens that the lexicon lacks, and those of them that are split rightly once chosen.
"""

import sys
from typing import Any

import spacy

from spacy_tgif.lang.spelling import folded
from spacy_tgif.models.rewriter import REWRITER
from spacy_tgif.training.data.corpus import Paragraphs
from spacy_tgif.ud.reader import read_sentences

WRITTEN, INDUCED = ["written"], ["suffixes", "prefixes"]
WAYS = {  # What follows the lexicon: which rules, and whether the model.
    "written, induced": (WRITTEN + INDUCED, False),
    "written, induced, seq2seq": (WRITTEN + INDUCED, True),
    "written, seq2seq": (WRITTEN, True),
    "induced": (INDUCED, False),
    "induced, seq2seq": (INDUCED, True),
    "seq2seq": ([], True),
}


def main(stage: str, *treebanks: str) -> None:
    nlp = spacy.load(stage)
    expander: Any = nlp.get_pipe("tgif_mwt")
    learnt, rewriter = expander.cfg["expander"], expander.model.get_ref(REWRITER)
    for treebank in treebanks:
        print(treebank)
        examples = list(Paragraphs(treebank, "tokens")(nlp))
        new = [
            (token.form, sentence.forms_of(token))
            for sentence in read_sentences(treebank)
            for token in sentence.multiword_tokens
            if folded(token.form) not in learnt["lexicon"]
        ]
        for name, (rules, uses_model) in WAYS.items():
            expander.cfg["expander"] = {part: learnt[part] for part in ["lexicon", *rules]}
            expander.model.set_ref(REWRITER, rewriter if uses_model else None)
            score = nlp.evaluate(examples)["mwt_f"]
            splits = expander._split([token for token, _ in new])
            right = sum(split == words for split, (_, words) in zip(splits, new, strict=True))
            print(f"  {name:<28}F1 {100 * score:6.2f}   new {right} of {len(new)}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[2:] else sys.exit(__doc__)
