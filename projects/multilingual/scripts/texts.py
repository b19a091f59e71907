"""Write what the small size learns from: the treebanks, and unlabelled text cut into words.

python scripts/texts.py TEXTS.tsv ASSETS CORPUS GENERIC_RUN LANGUAGE_RUNS OUTPUT
"""

import shutil
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import typer
from corpora import BY_TREEBANK, language_of
from languages import NEIGHBOURS
from spacy.language import Language

from spacy_tgif.doc.conversion import unparsed_sentences
from spacy_tgif.doc.words import Words, words_of
from spacy_tgif.files.lines import read_lines
from spacy_tgif.files.replacing import replacing
from spacy_tgif.training.assembly import assemble
from spacy_tgif.training.data.assets import read_assets
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences

_STOPS = (".", "!", "?", "\u061f")
_LONGEST_SENTENCE = 120


def write_texts(
    texts: Path, assets: Path, corpus: Path, generic: Path, runs: Path, output: Path
) -> None:
    """A language that has no tokenizer of its own takes its neighbour's, or the generic one."""
    with replacing(output) as folder:
        shutil.copytree(corpus / BY_TREEBANK / "train", folder)
        for file in [asset.fetch() for asset in read_assets(texts, assets)]:
            lang = language_of(file)
            places = (runs / NEIGHBOURS.get(lang, lang), generic)
            stages = [
                next(filter(Path.exists, (run / stage / TRAINED for run in places)))
                for stage in ("tokenizer", "mwt")
            ]
            nlp = assemble(stages, lang)
            for _, component in nlp.pipeline:
                component.take_lists(lang)  # type: ignore[attr-defined]
            text = "".join(format_sentences(_sentences(nlp, file)))
            (folder / f"{file.stem}.conllu").write_bytes(text.encode())


def _sentences(nlp: Language, file: Path) -> Iterator[Sentence]:
    for doc in nlp.pipe(line for line in read_lines(file) if line.strip()):
        words = words_of(doc)
        for sentence in unparsed_sentences(doc, words, _ranges(words)):
            if len(sentence.words) <= _LONGEST_SENTENCE:
                sentence.comments.clear()  # Without paragraphs, a passage spans several lines.
                yield sentence


def _ranges(words: Words) -> list[range]:
    """A rule serves here, since where sentences start is learnt from the teacher alone."""
    starts = [
        word
        for word, (before, form) in enumerate(pairwise(words.forms), start=1)
        if before in _STOPS and words.starts[word] > words.ends[word - 1] and not form[0].islower()
    ]
    return [range(*bounds) for bounds in pairwise([0, *starts, len(words)])]


if __name__ == "__main__":
    typer.run(write_texts)
