"""A run's first step: its treebanks become the train, dev and test files of its corpus."""

from pathlib import Path

import srsly
from filelock import FileLock

from spacy_tgif.enhancer.enhance import enhance
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.errors import InputError
from spacy_tgif.training.data.columns import read_trees, use_basic_trees
from spacy_tgif.training.data.splits import SPLITS, Splits, join, make_splits, write_splits
from spacy_tgif.training.data.treebanks import ALL_LANGUAGES, treebank_files
from spacy_tgif.training.fingerprints import Fingerprint, contents
from spacy_tgif.training.settings import Settings
from spacy_tgif.ud.sentence import Sentence

DATA_RECORD = "data.json"


class _NoGraphsError(InputError):
    pass


def join_treebanks(settings: Settings, output: Path, downloads: Path) -> None:
    """Write the corpus and a record of it to `output`, unless they are there already."""
    files = treebank_files(settings, downloads)
    sources = [[path.name, contents(path)] for own in files.values() for path in own]
    inputs = settings.model_dump(include={"lang", "max_words", "basic_trees", "enhance"})
    fingerprint = Fingerprint(inputs | {"files": sources})
    output.mkdir(parents=True, exist_ok=True)
    with FileLock(output / ".lock"):
        is_whole = all((output / f"{split}.conllu").exists() for split in SPLITS)
        if is_whole and fingerprint.is_finished(output) and not settings.force:
            return
        origins: dict[str, str] = {}
        splits = _read_languages(files, settings, origins)
        sizes = {
            split: {"sentences": len(own), "words": sum(len(each.words) for each in own)}
            for split, own in splits.items()
        }
        with fingerprint.finishing(output):
            write_splits(splits, output)
            srsly.write_json(output / DATA_RECORD, {"graphs": origins} | sizes)


def _read_languages(
    files: dict[str, list[Path]], settings: Settings, origins: dict[str, str]
) -> Splits:
    """Join the languages' splits, and note in `origins` where each file's graphs came from."""
    parts = []
    for lang, paths in files.items():
        print(*paths, sep="\n")
        treebanks = {path: read_trees(path) for path in paths}
        try:
            origins |= {
                p.name: _give_graphs(own, p, lang, settings) for p, own in treebanks.items()
            }
            parts.append(make_splits(treebanks, settings.max_words))
        except _NoGraphsError as error:
            if not _takes_all_languages(settings):
                raise
            print(f"Leaving out {lang}. {error}")
    if not parts:
        raise InputError(
            f"{settings.local}: no treebank with enhanced graphs is in here; "
            "name the files like LANG_NAME-ud-train.conllu, or add --enhance"
        )
    return join(parts)


def _give_graphs(sentences: list[Sentence], path: Path, lang: str, settings: Settings) -> str:
    """Give a file's sentences graphs if none has one, and return where its graphs came from."""
    if any(sentence.has_graph for sentence in sentences):
        return "treebank"
    if settings.basic_trees:
        use_basic_trees(sentences)
        return "basic trees"
    if settings.enhance is False or (not settings.enhance and _takes_all_languages(settings)):
        raise _NoGraphsError(
            f"{path}: the DEPS column is empty, so there are no enhanced graphs to learn; to make "
            "them by rules, add --enhance, or to learn the basic trees, add --basic-trees"
        )
    print(f"{path}: the DEPS column is empty, so the graphs are made from its trees by rules")
    profile = profile_for(lang)
    for sentence in sentences:
        enhance(sentence, profile)
    return "rules"


def _takes_all_languages(settings: Settings) -> bool:
    return settings.lang == ALL_LANGUAGES and not settings.languages
