"""The treebank files of a run: found or fetched, verified, and gathered by split."""

import hashlib
import shutil
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import srsly

from spacy_tgif.errors import InputError
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences

SPLITS = ("train", "dev", "test")


@dataclass(frozen=True)
class Asset:
    """An entry of project.yml's assets, at `assets/<edition>/<treebank>/<file>`."""

    path: Path
    url: str
    checksum: str

    @property
    def edition(self) -> str:
        return self.path.parts[-3]


def read_assets(project: Path, lang: str) -> list[Asset]:
    config: Any = srsly.read_yaml(project)
    assets = [Asset(project.parent / a["dest"], a["url"], a["checksum"]) for a in config["assets"]]
    return [asset for asset in assets if asset.path.name.startswith(f"{lang}_")]


def fetch_treebanks(assets: list[Asset], lang: str, edition: str) -> list[Path]:
    """`spacy project assets` reports success after a bad download, so this checks for itself."""
    wanted = [asset for asset in assets if asset.edition == edition] or assets
    if not wanted:
        raise InputError(
            f"project.yml lists no treebank for the language {lang!r}; "
            "name a folder that has one with --vars.local FOLDER"
        )
    if len({asset.edition for asset in wanted}) > 1:
        editions = " or ".join(sorted({asset.edition for asset in wanted}))
        raise InputError(f"project.yml has no edition {edition!r}; use {editions}")
    for asset in wanted:
        if not asset.path.exists():
            _download(asset)
        if _checksum(asset.path) != asset.checksum:
            raise InputError(f"{asset.path}: wrong checksum; delete the file to fetch it again")
    return [asset.path for asset in wanted]


def find_treebanks(
    folder: Path, assets: list[Asset], lang: str, edition: str, *, verify: bool
) -> list[Path]:
    """The language's files under `folder`. Those that project.yml lists must match it."""
    editions = {asset.checksum: asset.edition for asset in assets}
    listed = {asset.path.name for asset in assets}
    found = {
        path: editions.get(_checksum(path))
        for path in sorted(folder.rglob(f"{lang}_*-ud-*.conllu"))
    }
    if not found:
        raise InputError(f"{folder}: no files named like {lang}_NAME-ud-train.conllu in here")
    for path, its_edition in found.items():
        if verify and path.name in listed and its_edition is None:
            raise InputError(
                f"{path}: the checksum is not that of a release in project.yml; replace the "
                "file, or use it as it is with --vars.checksums ignore"
            )
    if edition not in found.values():
        return list(found)
    return [path for path, its_edition in found.items() if its_edition in (edition, None)]


def gather(files: list[Path], output: Path) -> None:
    """Check every file, and write train.conllu, dev.conllu and test.conllu."""
    output.mkdir(parents=True, exist_ok=True)
    for split in SPLITS:
        own = [path for path in files if path.name.endswith(f"-{split}.conllu")]
        if not own:
            raise InputError(f"{files[0].parent}: no file ends in -ud-{split}.conllu; add one")
        sentences: list[Sentence] = []
        for path in own:
            treebank = list(read_sentences(path))
            if not any(word.deps for sentence in treebank for word in sentence.words):
                raise InputError(
                    f"{path}: the DEPS column is empty; use a treebank with enhanced dependencies"
                )
            if sentences and not treebank[0].starts_paragraph:
                treebank[0].comments.insert(0, "# newdoc")
            sentences += treebank
        text = "".join(format_sentences(sentences))
        (output / f"{split}.conllu").write_text(text, encoding="utf-8", newline="\n")


def _checksum(path: Path) -> str:
    return hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()


def _download(asset: Asset) -> None:
    asset.path.parent.mkdir(parents=True, exist_ok=True)
    partial = asset.path.with_suffix(".part")
    try:
        with urllib.request.urlopen(asset.url, timeout=60) as response, partial.open("wb") as file:
            shutil.copyfileobj(response, file)
    except OSError as error:
        raise InputError(
            f"cannot download {asset.url} ({error}); save it as {asset.path}, "
            "or name a folder that has it with --vars.local FOLDER"
        ) from error
    partial.replace(asset.path)
