"""The treebank files of a run: found or fetched, and verified."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_tgif.errors import InputError
from spacy_tgif.training.data.assets import Asset, checksum_of, read_assets
from spacy_tgif.training.data.splits import treebank_and_split
from spacy_tgif.training.settings import Settings

ALL_LANGUAGES = "mul"
_UD_NAME = re.compile(r"[a-z]+_\w+-ud-")


def treebank_files(settings: Settings, downloads: Path) -> dict[str, list[Path]]:
    """Return the files of each of the run's languages, fetching into `downloads` if need be."""
    listed = read_assets(settings.config_folder / "treebanks.tsv", downloads)
    local, edition, wanted = settings.treebank, settings.edition, settings.treebanks
    if settings.lang != ALL_LANGUAGES:
        languages = [settings.lang]
    else:
        present = local_languages(Path(local)) if local else languages_of(a.path for a in listed)
        languages = wanted.languages or present
    files = {}
    for lang in languages:
        assets = [asset for asset in listed if asset.path.name.startswith(f"{lang}_")]
        if local:
            verify = wanted.checksums == "verify"
            found = find_treebanks(Path(local), assets, lang, edition, verify=verify)
            files[lang] = choose(found, wanted.names)
        else:
            files[lang] = fetch_treebanks(assets, lang, edition, wanted.names)
    return files


def fetch_treebanks(
    assets: list[Asset], lang: str, edition: str, names: Sequence[str] = ()
) -> list[Path]:
    """A language that is listed in one edition only gets that one."""
    wanted = [asset for asset in assets if _edition(asset) == edition] or assets
    if not wanted:
        raise InputError(f"no treebank is listed for the language {lang!r}; give a TREEBANK")
    files = choose([asset.path for asset in wanted], names)
    return [asset.fetch() for asset in wanted if asset.path in files]


def find_treebanks(
    folder: Path, assets: list[Asset], lang: str, edition: str, *, verify: bool
) -> list[Path]:
    """The language's files in `folder`, which may be a file. Listed ones must match the list."""
    editions = {asset.checksum: _edition(asset) for asset in assets}
    listed = {asset.path.name for asset in assets if asset.checksum}
    found = {path: editions.get(checksum_of(path)) for path in _local_files(folder, lang)}
    for path, its_edition in found.items():
        if verify and path.name in listed and its_edition is None:
            raise InputError(
                f"{path}: the checksum is not that of a listed release; replace the "
                "file, or use it as it is with --set treebanks.checksums=ignore"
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
            f"treebanks.names has no treebank of {files[0].name}'s language; "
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


def _edition(asset: Asset) -> str:
    """The list's paths are EDITION/TREEBANK/FILE."""
    return asset.path.parts[-3]
