"""Write the corpora of the multilingual run, from the train and dev files of UD treebanks.

python scripts/corpora.py DATA.tsv ASSETS OUTPUT
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import typer
from mending import mend, mend_for_parser

from spacy_tgif.enhancer.learning import complete
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import read_lines
from spacy_tgif.files.replacing import replacing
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
_CODES = {"no": "nb"}  # Where UD's differs from spaCy's.
_HAS_TAGS = "en_"  # The others' XPOS are thousands of tags, which repeat their features.
_LONGEST_SENTENCE = 200
_HELD_OUT_WORDS, _MOST_HELD_OUT = 1500, 0.1
_WORDS_IN_MIXTURE = 8000  # From each file, for the small components that read any language.
_LEAST_JOINED_SHARE = 0.02  # With fewer tokens that lack a space, the text was tokenised already.


class _Parts(NamedTuple):
    """One file's share of each corpus, as CoNLL-U."""

    train: str
    dev: str
    mixture: str
    parser_train: str
    parser_dev: str
    is_spaced: bool


def write_corpora(data: Path, assets: Path, output: Path) -> None:
    """Write a folder for each language, one for `mul`, and one with a file for each treebank.

    The parser's sentences get all of UD's enhancements. A slice of each treebank is held out.
    """
    texts: dict[Path, list[str]] = defaultdict(list)
    for file in [asset.fetch() for asset in read_assets(data, assets)]:
        name, parts = _name(file), _prepare(file)
        texts[Path(BY_TREEBANK, "train", name)].append(parts.parser_train)
        if parts.parser_dev:
            texts[Path(BY_TREEBANK, "dev", name)].append(parts.parser_dev)
        if name.startswith(_ONLY_FOR_THE_PARSER):
            continue
        for folder, text in ((language_of(file), parts.train), (ALL_LANGUAGES, parts.mixture)):
            texts[Path(folder, "train.conllu")].append(text)
            texts[Path(folder, SPACED)].append(text if parts.is_spaced else "")
            texts[Path(folder, "dev.conllu")].append(parts.dev)
    with replacing(output) as corpus:
        for path, own_texts in texts.items():
            (corpus / path).parent.mkdir(parents=True, exist_ok=True)
            (corpus / path).write_bytes("".join(own_texts).encode())


def languages_in(corpus: Path) -> list[str]:
    return sorted({folder.name for folder in corpus.iterdir()} - {BY_TREEBANK, ALL_LANGUAGES})


def language_of(file: Path) -> str:
    return _name(file).partition("_")[0]


def _name(file: Path) -> str:
    """Return the file's name, which starts with spaCy's code for its language."""
    code, rest = file.name.split("_", 1)
    return f"{_CODES.get(code, code)}_{rest}"


def _prepare(file: Path) -> _Parts:
    name, sentences = _name(file), list(_usable_sentences(file))
    mend(name, sentences)
    for_parser = deepcopy(sentences)
    mend_for_parser(name, for_parser)
    if not name.startswith(_HAS_TAGS):
        for node in (node for sentence in for_parser for node in sentence.nodes):
            node.xpos = UNSET
    complete(for_parser, profile_for(name))
    tokens = [token for sentence in sentences for token in sentence.tokens()]
    is_spaced = sum(not token.space_after for token in tokens) >= _LEAST_JOINED_SHARE * len(tokens)
    has_dev = ("-dev" in name or "-recut" in name) and not name.startswith(_ONLY_FOR_THE_PARSER)
    size = min(_HELD_OUT_WORDS, _MOST_HELD_OUT * len(tokens))
    held_out = set(map(id, sample_words(sentences, size) if has_dev else ()))
    train, dev, parser_train, parser_dev = (
        [own for own, old in zip(part, sentences, strict=True) if (id(old) in held_out) == is_dev]
        for part in (sentences, for_parser)
        for is_dev in (False, True)
    )
    mixture = sample_words(train, _WORDS_IN_MIXTURE)
    return _Parts(
        _text(train), _text(dev), _text(mixture), _text(parser_train), _text(parser_dev), is_spaced
    )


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
