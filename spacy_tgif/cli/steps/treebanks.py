"""Fetch or find a language's treebanks, verify them, and join them by split."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_tgif.cli.steps.variables import boolean, count, optional
from spacy_tgif.errors import InputError
from spacy_tgif.training.data import treebanks
from spacy_tgif.training.data.splits import NoGraphsError, Splits, join, read_splits, write_splits

_ALL_LANGUAGES = "mul"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--lang", required=True)
    parser.add_argument("--edition", required=True)
    parser.add_argument("--local", required=True)
    parser.add_argument("--checksums", choices=["verify", "ignore"], required=True)
    parser.add_argument("--languages", type=_names, default=[])
    parser.add_argument("--treebanks", type=_names, default=[])
    parser.add_argument("--max-words", type=optional(count))
    parser.add_argument("--basic-trees", type=boolean, default=False)


def run(arguments: Namespace) -> None:
    if arguments.lang != _ALL_LANGUAGES:
        splits = _read(arguments.lang, arguments)
    elif arguments.languages:
        splits = join(_read(lang, arguments) for lang in arguments.languages)
    else:
        splits = _read_all(arguments)
    write_splits(splits, arguments.output)


def _read_all(arguments: Namespace) -> Splits:
    if arguments.local:
        languages = treebanks.local_languages(Path(arguments.local))
    else:
        languages = treebanks.listed_languages(arguments.project)
    parts = []
    for lang in languages:
        try:
            parts.append(_read(lang, arguments))
        except NoGraphsError as error:
            print(f"Leaving out {lang}. {error}")
    if not parts:
        raise InputError(
            f"{arguments.local}: no treebank with enhanced graphs is in here; "
            "name the files like LANG_NAME-ud-train.conllu"
        )
    return join(parts)


def _read(lang: str, arguments: Namespace) -> Splits:
    assets, edition = treebanks.read_assets(arguments.project, lang), arguments.edition
    if arguments.local:
        verify = arguments.checksums == "verify"
        files = treebanks.find_treebanks(
            Path(arguments.local), assets, lang, edition, verify=verify
        )
        files = treebanks.choose(files, arguments.treebanks)
    else:
        files = treebanks.fetch_treebanks(assets, lang, edition, arguments.treebanks)
    print(*files, sep="\n")
    return read_splits(files, basic_trees=arguments.basic_trees, max_words=arguments.max_words)


def _names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()
