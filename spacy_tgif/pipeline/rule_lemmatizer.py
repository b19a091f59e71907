"""`tgif_rule_lemmatizer`: lemmas from the treebank, a dictionary and suffix rules."""

import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, islice, pairwise
from pathlib import Path
from sys import intern
from typing import Any

import numpy as np
import srsly
from spacy.attrs import LEMMA, MORPH, POS
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_tgif.doc.columns import ud_features
from spacy_tgif.doc.lemmas import word_rows
from spacy_tgif.doc.words import words_of
from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import language_words
from spacy_tgif.lang.spelling import folded
from spacy_tgif.lemmas.auxiliaries import is_perfect
from spacy_tgif.lemmas.dictionary import Dictionary
from spacy_tgif.lemmas.finder import Entry, LemmaFinder
from spacy_tgif.pipeline.base import DEFAULTS, GetExamples, Scorer
from spacy_tgif.pipeline.dictionaries import load_dictionary, write_licence
from spacy_tgif.pipeline.garbage import paused_collection
from spacy_tgif.segmentation.memo import Memo
from spacy_tgif.ud.sentence import UNSET, Row

_FORMAT_VERSION = 1
_FILE = "tables.json.xz"
_LONGEST_CLAUSE_START = 6  # Words that may stand between an auxiliary and its verb.
_LEAST_MARGIN = 20  # Of the words in names that keep a capital, over those that do not.
_COMMON = 3

_Word = tuple[str, int, int]  # A form, with the IDs of its UPOS and its features.


@Language.factory(
    "tgif_rule_lemmatizer",
    default_config=DEFAULTS["tgif_rule_lemmatizer"],
    requires=["token.pos", "token.morph"],
    assigns=["token.lemma"],
    default_score_weights={"lemma_acc": 1.0},
)
def make_rule_lemmatizer(nlp: Language, name: str, scorer: Scorer | None) -> "RuleLemmatizer":
    """Find a lemma from a word's form and tags, by the treebank, a dictionary and suffix rules.

    It has no weights, and learns when it is initialized.
    """
    return RuleLemmatizer(nlp.vocab, name, scorer)


class _Lemmas(Memo[_Word, tuple[str, bool]]):
    """Each word's lemma, and whether its neighbours may change that."""

    @paused_collection()
    def __init__(self, vocab: Vocab, tables: dict[str, Any]) -> None:
        rows = (line.split("\t") for line in tables["entries"].split("\n") if line)
        # Tags and lemmas recur, and the finder keeps them.
        entries = (
            Entry(form, intern(upos), intern(feats), intern(lemma), int(times))
            for form, upos, feats, lemma, times in rows
        )
        self.finder = LemmaFinder(entries, Dictionary(tables["dictionary"]), tables["language"])
        self.listed = language_words(tables["language"]).lemmas
        self.in_names: dict[str, list[str]] = tables["in_names"]
        self._vocab = vocab

    def spelt_out(self, word: _Word) -> tuple[str, str, str]:
        form, upos, morph = word
        strings = self._vocab.strings
        return form, strings[upos] or UNSET, ud_features(strings[morph]) or UNSET

    def compute(self, key: _Word) -> tuple[str, bool]:
        form, upos, feats = self.spelt_out(key)
        is_open = self.is_clitic(form, upos) or self.may_be_in_name(form, upos) or upos == "X"
        return self.finder.lemma(form, upos, feats), is_open

    def is_clitic(self, form: str, upos: str) -> bool:
        return upos in ("AUX", "VERB") and folded(form) in self.listed.perfect_clitics

    def may_be_in_name(self, form: str, upos: str) -> bool:
        return form.istitle() and form not in self.in_names.get(upos, (form,))

    def in_context(self, words: Sequence[_Word], index: int, lemma: str) -> str:
        form, upos, feats = self.spelt_out(words[index])
        before = self.spelt_out(words[index - 1])[2] if index else UNSET
        following = map(self.spelt_out, words[index + 1 : index + 1 + _LONGEST_CLAUSE_START])
        if self.is_clitic(form, upos):
            is_question = "PronType=Int" in before
            found = is_perfect(self.listed, following, is_question=is_question)
            return self.listed.perfect if found else lemma
        if upos == "X":
            # UD gives no lemma to the second part of a word that a stray space has broken.
            return UNSET if feats == UNSET and "Typo=Yes" in before else lemma
        is_in_name = any(tag == "PROPN" for _, tag, _ in islice(following, 1))
        return lemma[0].upper() + lemma[1:] if is_in_name else lemma


class RuleLemmatizer(Pipe):
    """It has no weights: `initialize` is all its training. It can stand before the parser."""

    def __init__(self, vocab: Vocab, name: str, scorer: Scorer | None) -> None:
        self.vocab, self.name, self.scorer = vocab, name, scorer
        self._stored = b""  # The tables stay compressed: those of many languages take tens of MB.
        self._lemmas: _Lemmas | None = None

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        language: str | None = None,
        dictionary: str | None = None,
    ) -> None:
        """`language` picks the word lists, in place of `nlp.lang`.

        `dictionary` is a language of spacy-lookups-data, or a JSON file with the same tables:
        `{"lemma_index": {"noun": ["leaf"]}, "lemma_exc": {"noun": {"leaves": ["leaf"]}},
        "lexeme_prob": {"leaf": -11.5}}`. Only the first is required, and the last has natural
        logarithms. The pipeline stores what it needs of them.
        """
        rows = [row for example in get_examples() for row in word_rows(example.reference)]
        in_names, others = _part_names(rows)
        counts = Counter((r.form, r.upos, r.feats, r.lemma) for r in others if r.lemma != UNSET)
        entries = ("\t".join([*entry, str(times)]) for entry, times in sorted(counts.items()))
        tables = {
            "format": _FORMAT_VERSION,
            "language": language or (nlp.lang if nlp else None),
            "entries": "\n".join(entries),
            "in_names": in_names,
            "dictionary": load_dictionary(dictionary),
        }
        self._stored, self._lemmas = lzma.compress(srsly.json_dumps(tables).encode()), None

    def __call__(self, doc: Doc) -> Doc:
        if self._lemmas is None:
            if (tables := _unpacked(self._stored)) is None:
                raise ValueError(
                    f"{self.name} has no lemmas yet: load a trained one, or initialize it"
                )
            self._lemmas = _Lemmas(self.vocab, tables)
        table, known = words_of(doc), self._lemmas
        columns = doc.to_array([POS, MORPH])[table.tokens].T.tolist()
        words: list[_Word] = list(zip(table.forms, *columns, strict=True))
        found = [known[word] for word in words]
        lemmas = [
            known.in_context(words, index, lemma) if is_open else lemma
            for index, (lemma, is_open) in enumerate(found)
        ]
        column: Any = doc.to_array(LEMMA)
        hashes = np.array(list(map(self.vocab.strings.add, lemmas)), dtype=np.uint64)
        # Backwards, since a Token that carries several words takes the lemma of the first.
        column[table.tokens[::-1]] = hashes[::-1]
        return doc.from_array([LEMMA], column)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._stored

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "RuleLemmatizer":
        tables = _unpacked(data)
        if tables and tables["format"] > _FORMAT_VERSION:
            raise InputError(
                f"{self.name} is stored in format {tables['format']}, and this release reads "
                f"up to format {_FORMAT_VERSION}; upgrade spacy_tgif"
            )
        self._stored, self._lemmas = data, None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _FILE).write_bytes(self.to_bytes())
        tables = _unpacked(self._stored)
        write_licence(tables["dictionary"] if tables else {}, Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "RuleLemmatizer":
        return self.from_bytes(Path(path, _FILE).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return RuleLemmatizer, (self.vocab, self.name, self.scorer), {"_stored": self._stored}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._stored = state["_stored"]


def _unpacked(stored: bytes) -> Any:
    return srsly.json_loads(lzma.decompress(stored)) if stored else None


def _part_names(rows: list[Row]) -> tuple[dict[str, list[str]], list[Row]]:
    """Find the parts of speech that keep their capital before a name, as "New" does in "New York".

    Return each with the words that are exceptions, and the rows whose lemmas owe nothing to this.
    """
    in_name = [
        row.form.istitle() and row.upos != "PROPN" and after.upos == "PROPN"
        for row, after in pairwise([*rows, *rows[:1]])
    ]
    margins: dict[str, Counter[str]] = defaultdict(Counter)
    for row in compress(rows, in_name):
        margins[row.upos][row.form] += 1 if row.lemma[0].isupper() else -1
    keeping = {
        upos: sorted(-own) for upos, own in sorted(margins.items()) if own.total() >= _LEAST_MARGIN
    }
    forms = Counter(row.form for row in rows)
    return keeping, [
        row
        for row, is_in in zip(rows, in_name, strict=True)
        # A common word that is never in lower case has its capital by right.
        if not (is_in and row.upos in keeping)
        or (forms[row.form] >= _COMMON and not forms[row.form.lower()])
    ]
