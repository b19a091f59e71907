"""Write the corpora of the multilingual run, from the train and dev files of UD treebanks.

python scripts/corpora.py DATA.tsv ASSETS OUTPUT
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import typer

from spacy_tgif.enhancer.learning import complete
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.errors import InputError
from spacy_tgif.schemes.expansion import Expander
from spacy_tgif.text.files import read_lines
from spacy_tgif.text.replacing import replacing
from spacy_tgif.training.data.assets import read_assets
from spacy_tgif.training.data.splits import sample_words
from spacy_tgif.training.data.treebanks import ALL_LANGUAGES
from spacy_tgif.ud.reader import parse_sentences
from spacy_tgif.ud.sentence import UNSET, Sentence
from spacy_tgif.ud.writer import format_sentences

BY_TREEBANK = "treebanks"  # The parser's files, since it tells the treebanks apart.
SPACED = "spaced.conllu"  # The part of train.conllu that can teach a tokenizer.

# These cut tokens and spell lemmas otherwise than their language's main treebank.
_ONLY_FOR_THE_PARSER = ("fi_ftb", "fr_parisstories", "fr_rhapsodie", "lt_hse")
_OLD_SPELLING = ("pl_mpdt",)  # It joins words that are now written apart, such as "nie był".
_LONGEST_SENTENCE = 200
_HELD_OUT_WORDS, _MOST_HELD_OUT = 600, 0.1
_WORDS_IN_MIXTURE = 8000  # From each file, for the small components that read any language.
_LEAST_JOINED_SHARE = 0.02  # With fewer tokens that lack a space, the text was tokenised already.


class _Parts(NamedTuple):
    """One file's share of each corpus, as CoNLL-U."""

    train: str
    dev: str
    mixture: str
    is_spaced: bool


def write_corpora(data: Path, assets: Path, output: Path) -> None:
    """Write a folder for each language, one for `mul`, and one with a file for each treebank.

    Every sentence gets all of UD's enhancements. A slice of each dev file stays out of training.
    """
    texts: dict[Path, list[str]] = defaultdict(list)
    for file in [asset.fetch() for asset in read_assets(data, assets)]:
        parts = _prepare(file)
        texts[Path(BY_TREEBANK, "train", file.name)].append(parts.train)
        if file.name.startswith(_ONLY_FOR_THE_PARSER):
            continue
        if parts.dev:
            texts[Path(BY_TREEBANK, "dev", file.name)].append(parts.dev)
        for folder, text in ((_language(file), parts.train), (ALL_LANGUAGES, parts.mixture)):
            texts[Path(folder, "train.conllu")].append(text)
            texts[Path(folder, SPACED)].append(text if parts.is_spaced else "")
            texts[Path(folder, "dev.conllu")].append(parts.dev)
    with replacing(output) as corpus:
        for path, own_texts in texts.items():
            (corpus / path).parent.mkdir(parents=True, exist_ok=True)
            (corpus / path).write_bytes("".join(own_texts).encode())


def languages_in(corpus: Path) -> list[str]:
    return sorted({folder.name for folder in corpus.iterdir()} - {BY_TREEBANK, ALL_LANGUAGES})


def _language(file: Path) -> str:
    return file.name.partition("_")[0]


def _prepare(file: Path) -> _Parts:
    sentences = list(_usable_sentences(file))
    if file.name.startswith(_OLD_SPELLING):
        _write_apart(sentences, Expander.learn([], _language(file)))
    for word in (word for sentence in sentences for word in sentence.words):
        word.feats = word.feats.replace("=yes", "=Yes")  # Old Dutch files have it, against UD.
    complete(sentences, profile_for(_language(file)))
    tokens = [token for sentence in sentences for token in sentence.tokens()]
    is_spaced = sum(not token.space_after for token in tokens) >= _LEAST_JOINED_SHARE * len(tokens)
    dev = []
    if "-ud-dev" in file.name and is_spaced:
        dev = sample_words(sentences, min(_HELD_OUT_WORDS, _MOST_HELD_OUT * len(tokens)))
    held_out = set(map(id, dev))
    train = [sentence for sentence in sentences if id(sentence) not in held_out]
    mixture = sample_words(train, _WORDS_IN_MIXTURE)
    return _Parts(_text(train), _text(dev), _text(mixture), is_spaced)


def _write_apart(sentences: Sequence[Sentence], rules: Expander) -> None:
    """Put a space between joined words, unless today's `rules` make one token of them."""
    for sentence in sentences:
        sentence.comments = [line for line in sentence.comments if not line.startswith("# text =")]
        for token in list(sentence.multiword_tokens):
            if rules.expand(token.form) != sentence.forms_of(token):
                sentence.multiword_tokens.remove(token)
                sentence.words[token.last - 1].misc = token.misc
        for word, after in pairwise(sentence.words):
            if word.form.isalpha() and after.form.isalpha():
                word.misc = UNSET


def _usable_sentences(file: Path) -> Iterator[Sentence]:
    """A few sentences of old releases are no trees, and legal ones can fill a batch alone."""
    for is_text, lines in groupby(read_lines(file), key=bool):
        try:
            sentences = list(parse_sentences(lines, file.name)) if is_text else []
        except InputError as error:
            print(f"Leaving out a sentence: {error}")
        else:
            yield from (each for each in sentences if len(each.words) <= _LONGEST_SENTENCE)


def _text(sentences: Sequence[Sentence]) -> str:
    """It starts a paragraph, so that no passage runs from one file into the next."""
    opening = "# newdoc\n" if sentences and not sentences[0].starts_paragraph else ""
    return opening + "".join(format_sentences(sentences))


if __name__ == "__main__":
    typer.run(write_corpora)
