"""Treebank files gathered into one train, one dev and one test file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from spacy_tgif.errors import InputError
from spacy_tgif.files.replacing import replacing
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences

SPLITS = ("train", "dev", "test")
Splits = dict[str, list[Sentence]]

# Large treebanks have several train files: cs_pdt-ud-train-c.conllu.
_FILE_NAME = re.compile(r"(.*?)(?:-ud)?(?:^|[-_.])(train|dev|test)(?:-[a-z]+)?\.conllu(?:\.\w+)?")
_LONGEST_RUN = 10


def treebank_and_split(path: Path) -> tuple[str, str | None]:
    named = _FILE_NAME.fullmatch(path.name)
    return (named[1], named[2]) if named else (path.name, None)


def make_splits(files: Mapping[Path, list[Sentence]], max_words: int | None) -> Splits:
    """Join one language's treebanks. `max_words` caps train, and an eighth of it dev."""
    treebanks: dict[str, Splits] = defaultdict(lambda: defaultdict(list))
    for path, sentences in files.items():
        treebank, split = treebank_and_split(path)
        _append(treebanks[treebank][split or "train"], sentences)
    for name, splits in treebanks.items():
        _complete(splits, name)
        if max_words:
            splits["train"] = sample_words(splits["train"], max_words / len(treebanks))
            splits["dev"] = sample_words(splits["dev"], max_words / len(treebanks) / 8)
    joined = join(treebanks.values())
    for split in SPLITS:
        if not joined[split]:
            raise InputError(
                f"{min(files)}: no sentences are left for the {split} split; give three sentences "
                "or more, in a file that does not have `test` in its name"
            )
    return joined


def join(parts: Iterable[Splits]) -> Splits:
    joined: Splits = {split: [] for split in SPLITS}
    for part in parts:
        for split in SPLITS:
            _append(joined[split], part[split])
    return joined


def write_splits(splits: Splits, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for split, sentences in splits.items():
        text = "".join(format_sentences(sentences))
        with replacing(output / f"{split}.conllu") as partial:
            partial.write_text(text, encoding="utf-8", newline="\n")


def _append(sentences: list[Sentence], more: list[Sentence]) -> None:
    if sentences and more and not more[0].starts_paragraph:
        more[0].comments.insert(0, "# newdoc")
    sentences += more


def _complete(splits: Splits, name: str) -> None:
    """Make the missing splits. Nothing is ever taken from test."""
    if splits["dev"] and not splits["train"]:
        print(f"{name} has no train file: training on its dev file")
        splits["train"], splits["dev"] = splits["dev"], []
    missing = [split for split in SPLITS[1:] if splits["train"] and not splits[split]]
    if missing:
        runs = _runs(splits["train"])
        splits["train"] = []
        held_out = dict(enumerate(missing, start=1))
        for number, run in enumerate(runs):
            splits[held_out.get(number % 10, "train")] += run
        print(f"{name}: a tenth of the sentences is held out as {' and another as '.join(missing)}")


def sample_words(sentences: list[Sentence], words: float) -> list[Sentence]:
    """About `words` words, from all over the treebank, whose genres may come one by one."""
    share = words / max(1, sum(len(sentence.words) for sentence in sentences))
    kept: list[Sentence] = []
    owed = 0.0
    for run in _runs(sentences):
        size = sum(len(sentence.words) for sentence in run)
        if owed >= 0:
            kept += run
            owed -= size
        owed += share * size
    return kept


def _runs(sentences: list[Sentence]) -> list[list[Sentence]]:
    """Neighbours stay together, as the sentence splitter learns from running text."""
    size = max(1, min(_LONGEST_RUN, len(sentences) // 50))
    return [sentences[start : start + size] for start in range(0, len(sentences), size)]
