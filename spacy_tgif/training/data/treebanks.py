"""The treebank files of a run: found or fetched, and verified."""

import hashlib
import re
import urllib.request
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import srsly

from spacy_tgif.errors import InputError
from spacy_tgif.text.replacing import replacing
from spacy_tgif.training.data.splits import treebank_and_split
from spacy_tgif.training.settings import Settings

ALL_LANGUAGES = "mul"
_UD_NAME = re.compile(r"[a-z]+_\w+-ud-")


@dataclass(frozen=True)
class Asset:
    """An entry of project.yml's assets, at `assets/<edition>/<treebank>/<file>`."""

    path: Path
    url: str
    checksum: str | None

    @property
    def edition(self) -> str:
        return self.path.parts[-3]


def treebank_files(settings: Settings, downloads: Path) -> dict[str, list[Path]]:
    """Return the files of each of the run's languages, fetching into `downloads` if need be."""
    listed = read_assets(settings.project / "project.yml", downloads)
    local, edition, verify = settings.local, settings.edition, settings.checksums == "verify"
    if settings.lang != ALL_LANGUAGES:
        languages = [settings.lang]
    else:
        present = local_languages(Path(local)) if local else languages_of(a.path for a in listed)
        languages = settings.languages or present
    files = {}
    for lang in languages:
        assets = [asset for asset in listed if asset.path.name.startswith(f"{lang}_")]
        if local:
            found = find_treebanks(Path(local), assets, lang, edition, verify=verify)
            files[lang] = choose(found, settings.treebanks)
        else:
            files[lang] = fetch_treebanks(assets, lang, edition, settings.treebanks)
    return files


def read_assets(project: Path, downloads: Path) -> list[Asset]:
    config: Any = srsly.read_yaml(project)
    return [Asset(downloads / a["dest"], a["url"], a.get("checksum")) for a in config["assets"]]


def fetch_treebanks(
    assets: list[Asset], lang: str, edition: str, names: Sequence[str] = ()
) -> list[Path]:
    """`spacy project assets` reports success after a bad download, so this checks for itself."""
    wanted = [asset for asset in assets if asset.edition == edition] or assets
    if not wanted:
        raise InputError(
            f"project.yml lists no treebank for the language {lang!r}; "
            "name a folder that has one with --local FOLDER"
        )
    if len({asset.edition for asset in wanted}) > 1:
        editions = " or ".join(sorted({asset.edition for asset in wanted}))
        raise InputError(f"project.yml has no edition {edition!r}; use {editions}")
    files = choose([asset.path for asset in wanted], names)
    for asset in (asset for asset in wanted if asset.path in files):
        if not asset.path.exists():
            _download(asset)
        if asset.checksum and _checksum(asset.path) != asset.checksum:
            raise InputError(f"{asset.path}: wrong checksum; delete the file to fetch it again")
    return files


def find_treebanks(
    folder: Path, assets: list[Asset], lang: str, edition: str, *, verify: bool
) -> list[Path]:
    """The language's files in `folder`, which may be a file. Those in project.yml must match it."""
    editions = {asset.checksum: asset.edition for asset in assets}
    listed = {asset.path.name for asset in assets if asset.checksum}
    found = {path: editions.get(_checksum(path)) for path in _local_files(folder, lang)}
    for path, its_edition in found.items():
        if verify and path.name in listed and its_edition is None:
            raise InputError(
                f"{path}: the checksum is not that of a release in project.yml; replace the "
                "file, or use it as it is with --checksums ignore"
            )
    if edition not in found.values():
        return list(found)
    return [path for path, its_edition in found.items() if its_edition in (edition, None)]


def local_languages(folder: Path) -> list[str]:
    return languages_of(path for path in folder.rglob("*_*.conllu") if treebank_and_split(path)[1])


def choose(files: list[Path], names: Sequence[str]) -> list[Path]:
    """One language's files of the treebanks with these names (`ewt`); with no names, all."""
    own_names = [treebank_and_split(path)[0].partition("_")[2] for path in files]
    chosen = [path for path, name in zip(files, own_names, strict=True) if name in names]
    if names and not chosen:
        raise InputError(
            f"--treebanks names no treebank of {files[0].name}'s language; "
            f"add {' or '.join(sorted(set(own_names)))}"
        )
    return chosen or files


def languages_of(files: Iterable[Path]) -> list[str]:
    return sorted({path.name.partition("_")[0] for path in files})


def _local_files(place: Path, lang: str) -> list[Path]:
    """Files named as UD names them, at any depth; or else the folder's own."""
    if place.is_file():
        return [place]
    named = [path for path in place.rglob(f"{lang}_*.conllu") if treebank_and_split(path)[1]]
    own = [path for path in place.glob("*.conllu") if not _UD_NAME.match(path.name)]
    if not named and not own:
        raise InputError(
            f"{place}: no files named like {lang}_NAME-ud-train.conllu or train.conllu in here; "
            "give a folder that has some, or one CoNLL-U file"
        )
    return sorted(named or own)


def _checksum(path: Path) -> str:
    return hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()


def _download(asset: Asset) -> None:
    asset.path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with urllib.request.urlopen(asset.url, timeout=60) as source, replacing(asset.path) as path:
            path.write_bytes(source.read())
    except OSError as error:
        raise InputError(
            f"cannot download {asset.url} ({error}); save it as {asset.path}, "
            "or name a folder that has it with --local FOLDER"
        ) from error
