"""Writing a file or a folder so that it takes its name only once it is whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: Path, within: Path | None = None) -> Iterator[Path]:
    """Yield an unused path beside `target` or `within` a folder, for a new file or folder.

    When the block ends, that becomes `target`. If the block raises, it is removed, and whatever
    was at `target` stays. The folder that holds `target` must exist.
    """
    target = target.resolve()  # A symbolic link goes on pointing at the result.
    partial = (within or target.parent) / f".{target.name}.{os.getpid()}.part"
    _remove(partial)  # A killed process may have had the same id.
    try:
        yield partial
        if target.exists() and target.is_dir() == partial.is_dir():
            shutil.copymode(target, partial)
        if target.is_dir() and partial.is_dir():
            _swap_folders(partial, target)
        else:
            partial.replace(target)
    finally:
        _remove(partial)


def _swap_folders(new: Path, target: Path) -> None:
    """A rename cannot replace a folder, so the old one steps aside until the new one is there."""
    old = new.with_suffix(".old")
    _remove(old)
    try:
        target.rename(old)
        new.rename(target)
    finally:
        if target.exists():
            _remove(old)
        else:
            old.rename(target)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink(missing_ok=True)
