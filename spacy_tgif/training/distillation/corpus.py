"""The files of a run, read into one table by all of the machine's cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Literal, NamedTuple

from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.schemes.lexicalisation import Lexicaliser
from spacy_tgif.training.data.columns import check_trees
from spacy_tgif.training.data.corpus import conllu_files
from spacy_tgif.training.distillation.table import Table
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence

Augmenter = Callable[[Iterable[Sentence]], Iterator[Sentence]]
Role = Literal["gold", "silver", "dev"]

_BYTES_WORTH_PROCESSES = 5_000_000


class File(NamedTuple):
    """In a folder of gold or dev files, each is named `LANGUAGE_TREEBANK...`, as UD names them."""

    path: Path
    role: Role
    language: str


@dataclass
class Corpus:
    """`inventories` has each language's lexicons; the labels themselves are in the table."""

    files: list[File]
    table: Table
    inventories: dict[str, LabelInventory]

    def indices(self, role: Role, language: str | None = None) -> list[int]:
        return [
            index
            for index, file in enumerate(self.files)
            if file.role == role and language in (None, file.language)
        ]


def read_corpus(train: str, dev: str, silver: str | None, augmenter: Augmenter | None) -> Corpus:
    """Silver data is taken to be in the first language of `train`."""
    files = [*_files(train, "gold"), *_files(dev, "dev")]
    if silver:
        files += [File(path, "silver", files[0].language) for path in conllu_files(silver)]
    gold: dict[str, list[Path]] = {}
    for file in files:
        if file.role == "gold":
            gold.setdefault(file.language, []).append(file.path)
    with workers_for([file.path for file in files]) as pool:
        inventories = dict(zip(gold, pool.map(_learn_lexicons, gold.values()), strict=True))
        first = inventories[files[0].language]
        tables = [
            pool.submit(
                _encode,
                file.path,
                inventories.get(file.language, first).lexicaliser,
                None if file.role == "dev" else augmenter,
            )
            for file in files
        ]
        return Corpus(files, Table.join([table.result() for table in tables]), inventories)


def _files(place: str, role: Role) -> list[File]:
    is_folder = Path(place).is_dir()
    paths = conllu_files(place)
    return [File(path, role, path.name.partition("_")[0] if is_folder else "") for path in paths]


def workers_for(files: Sequence[Path]) -> Executor:
    """Processes take seconds to start, so small files get none."""
    if sum(file.stat().st_size for file in files) < _BYTES_WORTH_PROCESSES:
        return ThreadPoolExecutor(1)
    return ProcessPoolExecutor(min(len(files), os.cpu_count() or 1), get_context("spawn"))


def _read(path: Path) -> list[Sentence]:
    sentences = list(read_sentences(path))
    check_trees(sentences, path)
    return sentences


def _learn_lexicons(paths: Sequence[Path]) -> LabelInventory:
    sentences = [sentence for path in paths for sentence in _read(path)]
    return LabelInventory.learn(sentences, lambda *_: (), min_count=1, head_side=False)


def _encode(path: Path, lexicaliser: Lexicaliser, augmenter: Augmenter | None) -> Table:
    sentences = _read(path)
    return Table.encode(augmenter(sentences) if augmenter else sentences, lexicaliser)
