"""Fetch or find a language's treebanks, verify them, and join them by split."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_tgif.training.treebanks import fetch_treebanks, find_treebanks, gather, read_assets


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--lang", required=True)
    parser.add_argument("--edition", required=True)
    parser.add_argument("--local", required=True)
    parser.add_argument("--checksums", choices=["verify", "ignore"], required=True)


def run(arguments: Namespace) -> None:
    lang, edition = arguments.lang, arguments.edition
    assets = read_assets(arguments.project, lang)
    if arguments.local:
        verify = arguments.checksums == "verify"
        files = find_treebanks(Path(arguments.local), assets, lang, edition, verify=verify)
    else:
        files = fetch_treebanks(assets, lang, edition)
    gather(files, arguments.output)
    print(*files, sep="\n")
