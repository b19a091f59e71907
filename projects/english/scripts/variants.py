"""Write the corpus: the treebank as it is, and the parser's files with variants of their sentences.

python scripts/variants.py DATA.tsv ASSETS OUTPUT
"""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import typer
from augmentation.english import EnglishVariants, corrected

from spacy_tgif.files.replacing import replacing
from spacy_tgif.training.data.assets import read_assets
from spacy_tgif.training.data.splits import treebank_and_split
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences


def write_corpus(data: Path, assets: Path, output: Path) -> None:
    """A file that is named after no split is silver."""
    with replacing(output) as corpus:
        for name in ("treebank", "gold", "silver"):
            (corpus / name).mkdir(parents=True)
        for file in [asset.fetch() for asset in read_assets(data, assets)]:
            _, split = treebank_and_split(file)
            if split:
                shutil.copyfile(file, corpus / "treebank" / file.name)
            if split in ("train", None):
                text = "".join(format_sentences(with_variants(read_sentences(file))))
                (corpus / ("gold" if split else "silver") / file.name).write_bytes(text.encode())


def with_variants(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """The variants come last, each in a paragraph of its own."""
    make_variants, random = EnglishVariants(), Random(0)
    variants: list[Sentence] = []
    for sentence in map(corrected, sentences):
        variants += make_variants(sentence, random)
        yield sentence
    for variant in variants:
        variant.comments.insert(0, "# newpar")
    yield from variants


if __name__ == "__main__":
    typer.run(write_corpus)
