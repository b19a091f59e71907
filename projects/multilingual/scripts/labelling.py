"""Write a model-labelled corpus for each language that has text and no treebank.

python scripts/labelling.py TEXTS.tsv ASSETS LANGUAGE_RUNS LARGE_RUN OUTPUT

Its small components and its lists of labels are learnt from that.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import typer
from corpora import BY_TREEBANK, SPACED, language_of
from languages import NEIGHBOURS

from spacy_tgif.doc.conversion import sentences_of
from spacy_tgif.enhancer.enhance import enhance
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.files.lines import read_lines
from spacy_tgif.files.replacing import replacing
from spacy_tgif.lemmas.word_list import word_list
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.training.assembly import assemble
from spacy_tgif.training.data.assets import read_assets
from spacy_tgif.training.encoders.compression import compress
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.ud.sentence import UNSET, Row, Sentence
from spacy_tgif.ud.writer import format_sentences

_INFLECTED = frozenset({"ADJ", "AUX", "DET", "NOUN", "PRON", "VERB"})
_HELD_OUT = 30  # One sentence in so many.


def write_labelled(
    texts: Path, assets: Path, runs: Path, large: Path, output: Path, gpu: int = -1
) -> None:
    """The output is laid out as the treebanks' corpus is."""
    use_gpu(gpu)
    files = [asset.fetch() for asset in read_assets(texts, assets)]
    with replacing(output) as folder:
        (folder / BY_TREEBANK / "train").mkdir(parents=True)
        for lang in sorted({*map(language_of, files)} & NEIGHBOURS.keys()):
            stages = [runs / NEIGHBOURS[lang] / "tokenizer" / TRAINED, large / "parser" / TRAINED]
            own = [file for file in files if language_of(file) == lang]
            blocks = list(format_sentences(_labelled(own, stages, lang)))
            dev = "".join(blocks[::_HELD_OUT]).encode()
            del blocks[::_HELD_OUT]
            (folder / lang).mkdir()
            (folder / lang / "dev.conllu").write_bytes(dev)
            for name in (f"{lang}/train.conllu", f"{lang}/{SPACED}", _parser_file(lang)):
                (folder / name).write_bytes("".join(blocks).encode())


def _parser_file(lang: str) -> str:
    return f"{BY_TREEBANK}/train/{lang}_text.conllu"


def _labelled(files: list[Path], stages: list[Path], lang: str) -> Iterator[Sentence]:
    nlp = assemble(stages, lang)
    compress(nlp, None, 0)
    with TemporaryDirectory() as folder:
        nlp.to_disk(folder)
        nlp = spacy.load(folder)
    nlp.get_pipe("tgif_tokenizer").take_lists(lang)  # type: ignore[attr-defined]
    for doc in nlp.pipe(line for file in files for line in read_lines(file) if line.strip()):
        for sentence in sentences_of(doc):
            sentence.comments.clear()
            for word in sentence.words:
                word.lemma, word.xpos = listed_lemma(word, lang), UNSET
            enhance(sentence, profile_for(lang))
            yield sentence


def listed_lemma(word: Row, lang: str) -> str:
    """A word that the list lacks gets none, so that the lemmatizer learns nothing wrong of it."""
    form, listed = word.form.lower(), word_list(lang)
    if word.upos == "PROPN":
        lemmas = [lemma.capitalize() for lemma in listed.lemmas(form, "PROPN")] if listed else []
    elif word.upos in _INFLECTED:
        lemmas = listed.lemmas(form, word.upos) if listed else []
    else:
        lemmas = [form]
    return next(iter(lemmas), UNSET)


if __name__ == "__main__":
    typer.run(write_labelled)
