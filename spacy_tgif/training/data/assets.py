"""Lists of data files, each with its checksum and its origin."""

import hashlib
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import read_lines
from spacy_tgif.files.replacing import replacing


@dataclass(frozen=True)
class Asset:
    """`origin` is an address, or else says in words how the file was made."""

    path: Path
    checksum: str | None
    origin: str

    def fetch(self) -> Path:
        """Download the file if it is missing, and verify it.

        `spacy project assets` would report success after a bad download.
        """
        if not self.path.exists():
            self._download()
        if self.checksum and checksum_of(self.path) != self.checksum:
            raise InputError(f"{self.path}: wrong checksum; delete the file to fetch it again")
        return self.path

    def _download(self) -> None:
        if " " in self.origin:
            raise InputError(f"{self.path}: no such file; put it there. It is {self.origin}")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with urllib.request.urlopen(self.origin, timeout=60) as source:
                data = source.read()
        except OSError as error:
            raise InputError(
                f"cannot download {self.origin} ({error}); save it as {self.path}"
            ) from error
        with replacing(self.path) as partial:
            partial.write_bytes(data)


def read_assets(listing: Path, folder: Path) -> list[Asset]:
    """A line has a path under `folder`, an MD5 or "-", and an origin, with tabs between them."""
    assets = []
    for number, line in enumerate(read_lines(listing), start=1):
        if line.strip() and not line.startswith("#"):
            if line.count("\t") != 2:
                raise InputError(
                    f"{listing}:{number}: not three columns; "
                    "write a path, a checksum and an origin, with tabs between them"
                )
            path, checksum, origin = line.split("\t")
            assets.append(Asset(folder / path, None if checksum == "-" else checksum, origin))
    return assets


def checksum_of(path: Path) -> str:
    return hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()
