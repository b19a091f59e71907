"""Int8 encoders that take long to make, kept in the user's cache for all processes to share."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import cached_assets_path
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from spacy_tgif.errors import InputError
from spacy_tgif.files.replacing import replacing
from spacy_tgif.models.shim import FORMAT_VERSION

_Encoder = tuple[dict[str, Any], dict[str, Any]]  # Its arrays, and its description as JSON values.


def cached_encoder(key: str, make: Callable[[], _Encoder]) -> _Encoder:
    """Only one process calls `make`, and the others wait for its result."""
    try:
        file = cached_assets_path("spacy_tgif", "encoders", str(FORMAT_VERSION)) / key
        if encoder := _read(file):
            return encoder
        with FileLock(file.with_name("lock")):
            return _read(file) or _write(file, make())
    except (OSError, SafetensorError) as error:
        raise InputError(
            f"cannot keep the converted encoder in the cache ({error}); free half a gigabyte "
            "there, or name another folder in the variable HF_ASSETS_CACHE"
        ) from error


def _read(file: Path) -> _Encoder | None:
    with suppress(FileNotFoundError, SafetensorError), safe_open(file, "numpy") as stored:
        arrays = {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
        return arrays, json.loads(stored.metadata()["described"])
    return None


def _write(file: Path, encoder: _Encoder) -> _Encoder:
    for unfinished in file.parent.glob(".*"):  # A conversion was killed.
        unfinished.unlink()
    with replacing(file) as partial:
        save_file(encoder[0], partial, {"described": json.dumps(encoder[1])})
    return encoder
