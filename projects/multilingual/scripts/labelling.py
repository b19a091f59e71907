"""Write a model-labelled corpus for each language that has text and no treebank.

python scripts/labelling.py TEXTS.tsv ASSETS LANGUAGE_RUNS LARGE_RUN OUTPUT

Its small components and its lists of labels are learnt from that.
"""

import re
from collections import Counter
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
from spacy_tgif.lang.spelling import plain
from spacy_tgif.lemmas.finder import LISTED
from spacy_tgif.lemmas.word_list import word_list
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.training.assembly import assemble
from spacy_tgif.training.data.assets import read_assets
from spacy_tgif.training.encoders.compression import compress
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.ud.sentence import UNSET, Row, Sentence
from spacy_tgif.ud.writer import format_sentences

_VERBAL = frozenset({"AUX", "VERB"})
# Patterns for a tag and a feature that the model brings along from other languages.
_LACKING = {
    "bg": r"(?!PRON)\w+ Case=|\w+ (Animacy=|VerbForm=Inf|Case=(?!(Nom|Acc|Dat)$))",
    "et": r"\w+ (Animacy|Aspect|Definite|Gender)\b",
}
_VERB_ENDINGS = {"bg": tuple("\u0430\u044f\u043c"), "et": ("ma",)}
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


def _labelled(files: list[Path], stages: list[Path], lang: str) -> list[Sentence]:
    nlp = assemble(stages, lang)
    compress(nlp, None, 0)
    with TemporaryDirectory() as folder:
        nlp.to_disk(folder)
        nlp = spacy.load(folder)
    nlp.get_pipe("tgif_tokenizer").take_lists(lang)  # type: ignore[attr-defined]
    lines = (line for file in files for line in read_lines(file) if line.strip())
    sentences = [sentence for doc in nlp.pipe(lines) for sentence in sentences_of(doc)]
    correct([word for sentence in sentences for word in sentence.words], lang)
    for sentence in sentences:
        sentence.comments.clear()
        enhance(sentence, profile_for(lang))
    return sentences


def correct(words: list[Row], lang: str) -> None:
    """Take away the features that the language lacks, and give the word list's lemmas.

    That list knows no tags, so a lemma counts only for verbs or only for other words. A word
    without one teaches the lemmatizer nothing, which is better than something wrong.
    """
    for word in words:
        pairs = word.feats.split("|")
        kept = (pair for pair in pairs if not re.match(_LACKING[lang], f"{word.upos} {pair}"))
        word.lemma, word.xpos, word.feats = _listed(word, lang), UNSET, "|".join(kept) or UNSET
    uses = Counter((word.lemma, word.upos in _VERBAL) for word in words)
    for word in (word for word in words if word.upos in LISTED):
        is_verb = word.upos in _VERBAL
        is_rarer = uses[word.lemma, is_verb] < uses[word.lemma, not is_verb]
        if is_rarer or (is_verb and not word.lemma.endswith(_VERB_ENDINGS[lang])):
            word.lemma = word.form.lower() if word.upos in ("DET", "PRON") else UNSET


def _listed(word: Row, lang: str) -> str:
    form, listed = plain(word.form).lower(), word_list(lang)
    if not listed or word.upos not in LISTED or not any(map(str.isalpha, form)):
        return form
    lemma = next(iter(listed.lemmas(form, word.upos)), UNSET)
    return lemma.capitalize() if word.upos == "PROPN" else lemma


if __name__ == "__main__":
    typer.run(write_labelled)
