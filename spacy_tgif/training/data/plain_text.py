"""Unannotated text for pre-training: plain files, or WikiExtractor's output."""

import json
import random
import re
from collections.abc import Iterator
from itertools import islice
from xml.sax.saxutils import unescape

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch, registry

from spacy_tgif.corpus.input_files import expand_folders
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import read_lines
from spacy_tgif.lang.spelling import graphemes

_ARTICLE_TAG = re.compile(r'<doc id=".*>|</doc>')
_QUOTE = {"&quot;": '"'}
_DEV_EVERY = 20
DEV_RUNS = 200
SHUFFLED_RUNS = 20_000
_SAMPLE_CHARACTERS = 500_000


@registry.readers("spacy_tgif.PlainText.v1")
class PlainText:
    """Read a file or a folder of plain text for pre-training, in runs of `length` characters.

    A few runs from the start are held out: `dev` gives those, in place of the shuffled rest.
    """

    def __init__(self, path: str | None, length: int, dev: bool) -> None:
        self.path, self.length, self.dev = path, length, dev

    def __call__(self, nlp: Language) -> Iterator[Example]:
        runs = islice(enumerate(self._runs()), _DEV_EVERY * DEV_RUNS if self.dev else None)
        wanted = (run for number, run in runs if is_held_out(number) == self.dev)
        count = 0
        for pool in minibatch(wanted, SHUFFLED_RUNS):
            if not self.dev:
                random.shuffle(pool)
            count += len(pool)
            for characters in map(graphemes, pool):
                # A Token for each character, or the vocabulary would keep every run.
                doc = Doc(nlp.vocab, characters, [False] * len(characters))
                yield Example(doc, doc)
        if not count:
            raise InputError(
                f"{self.path}: too little text; give more than {self.length} characters"
            )

    def gold(self, nlp: Language) -> Iterator[Example]:
        """Enough to learn an alphabet from."""
        return islice(self(nlp), _SAMPLE_CHARACTERS // self.length)

    def _runs(self) -> Iterator[str]:
        pending: list[str] = []
        for line in read_text(self.path):
            pending += graphemes(" ".join(line.split()) + " ")
            whole = len(pending) - len(pending) % self.length
            for start in range(0, whole, self.length):
                yield "".join(pending[start : start + self.length])
            del pending[:whole]
        if rest := "".join(pending).strip():
            yield rest


def read_text(path: str | None) -> Iterator[str]:
    """Yield the lines that have text, without WikiExtractor's tags, JSON and escapes."""
    if not path:
        raise InputError("no text is given; pass --paths.text FILE_OR_FOLDER")
    for file in expand_folders([path]):
        yield from filter(str.strip, _texts(file.path))


def _texts(path: str) -> Iterator[str]:
    in_article = False
    for number, line in enumerate(read_lines(path), start=1):
        if line.startswith('{"id":'):
            yield unescape(_article(line, f"{path}:{number}"), _QUOTE)
        elif _ARTICLE_TAG.fullmatch(line):
            in_article = line != "</doc>"
        else:
            yield unescape(line, _QUOTE) if in_article else line


def _article(line: str, place: str) -> str:
    try:
        return json.loads(line)["text"].encode(errors="replace").decode()
    except (ValueError, KeyError, AttributeError):
        raise InputError(
            f'{place}: not JSON with a "text" string, as WikiExtractor --json writes; '
            "remove the line, or extract the file again"
        ) from None


def is_held_out(number: int) -> bool:
    return number % _DEV_EVERY == 0 and number < _DEV_EVERY * DEV_RUNS
