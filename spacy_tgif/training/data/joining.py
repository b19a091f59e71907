"""A run's first step: its treebanks become the train, dev and test files of its corpus."""

from pathlib import Path

import srsly
from filelock import FileLock

from spacy_tgif.enhancer.enhance import enhance
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.errors import InputError
from spacy_tgif.training.data.columns import read_trees, use_basic_trees
from spacy_tgif.training.data.sampling import SOURCE_FILE
from spacy_tgif.training.data.splits import SPLITS, Splits, join, make_splits, write_splits
from spacy_tgif.training.data.treebanks import ALL_LANGUAGES, treebank_files
from spacy_tgif.training.fingerprints import Fingerprint, contents
from spacy_tgif.training.settings import Settings
from spacy_tgif.ud.sentence import Sentence

DATA_RECORD = "data.json"


class _NoGraphsError(InputError):
    pass


def join_treebanks(settings: Settings, run: Path) -> None:
    """Write the corpus and a record of it to the run's folder, unless they are there already."""
    output = run / "corpus"
    files = treebank_files(settings, (settings.project or run) / "assets")
    sources = [[path.name, contents(path)] for own in files.values() for path in own]
    inputs = settings.treebanks.model_dump(include={"max_words", "missing_graphs"})
    fingerprint = Fingerprint(inputs | {"lang": settings.lang, "files": sources})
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
            if settings.lang == ALL_LANGUAGES:
                for path, sentences in treebanks.items():
                    for sentence in sentences:
                        sentence.comments.append(f"# {SOURCE_FILE} = {path.name}")
            parts.append(make_splits(treebanks, settings.treebanks.max_words))
        except _NoGraphsError as error:
            if not _takes_all_languages(settings):
                raise
            print(f"Leaving out {lang}. {error}")
    if not parts:
        raise InputError(
            f"{settings.treebank}: no treebank with enhanced graphs is in here; "
            "name the files like LANG_NAME-ud-train.conllu, or set treebanks.missing_graphs"
        )
    return join(parts)


def _give_graphs(sentences: list[Sentence], path: Path, lang: str, settings: Settings) -> str:
    """Give a file's sentences graphs if none has one, and return where its graphs came from."""
    if any(sentence.has_graph for sentence in sentences):
        return "treebank"
    default = "refuse" if _takes_all_languages(settings) else "rules"
    remedy = settings.treebanks.missing_graphs or default
    if remedy == "trees":
        use_basic_trees(sentences)
        return "basic trees"
    if remedy == "refuse":
        raise _NoGraphsError(
            f"{path}: the DEPS column is empty, so there are no enhanced graphs to learn; set "
            "treebanks.missing_graphs to rules to make them, or to trees to learn the basic trees"
        )
    print(f"{path}: the DEPS column is empty, so the graphs are made from its trees by rules")
    profile = profile_for(lang)
    for sentence in sentences:
        enhance(sentence, profile)
    return "rules"


def _takes_all_languages(settings: Settings) -> bool:
    return settings.lang == ALL_LANGUAGES and not settings.treebanks.languages
