"""Hashed features of characters and tokens. Saved weights depend on every detail here."""

import struct
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.lang.spelling import folded
from spacy_tgif.segmentation.addresses import in_address

CHARACTER_FEATURES = 6
TOKEN_FEATURES = 7

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_LETTER, _DIGIT, _OTHER = range(3)
_LONGEST_FORM = 48


def character_features(clusters: Sequence[str]) -> NDArray[np.int64]:
    """(character, feature): itself, its class, two n-grams, its word, and being in an address."""
    described = np.array([_describe(cluster[:8]) for cluster in clusters], dtype=np.uint64)
    letters, classes, kinds = described.T
    padded = np.pad(letters, 1)
    bigrams = letters * _MULTIPLIER + padded[2:]
    trigrams = bigrams * _MULTIPLIER + padded[:-2]
    addresses = in_address(clusters).astype(np.uint64)
    runs = _run_hashes(letters, kinds)
    return _salted(np.stack([letters, classes, bigrams, trigrams, runs, addresses], axis=1))


def token_features(forms: Sequence[str]) -> NDArray[np.int64]:
    """(token, feature): its form, its shape, and its affixes."""
    half = _LONGEST_FORM // 2
    short = (f if len(f) <= _LONGEST_FORM else f[:half] + f[-half:] for f in forms)
    hashes = np.frombuffer(b"".join(map(_token_hashes, short)), dtype=np.uint64)
    return _salted(hashes.reshape(-1, TOKEN_FEATURES))


@lru_cache(maxsize=16_384)
def _describe(cluster: str) -> tuple[int, int, int]:
    category = unicodedata.category(cluster[0])
    # Letters without case pass for small ones, since a treebank may have none of them.
    category = "Ll" if category == "Lo" else category
    kind = {"L": _LETTER, "N": _DIGIT}.get(category[0], _OTHER)
    return _hash("0" if category == "Nd" else cluster.lower()), _hash(category), kind


def _run_hashes(letters: NDArray[np.uint64], kinds: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """For each character, a hash of the whole run of letters or digits that it is in."""
    opens_run = np.ones(len(kinds), dtype=bool)
    opens_run[1:] = (kinds[1:] != kinds[:-1]) | (kinds[1:] == _OTHER)
    starts = np.flatnonzero(opens_run)
    run = np.cumsum(opens_run) - 1
    position = (np.arange(len(kinds)) - starts[run]).astype(np.uint64)
    return np.add.reduceat(letters * _MULTIPLIER ** (position + np.uint64(1)), starts)[run]


@lru_cache(maxsize=65_536)
def _token_hashes(form: str) -> bytes:
    """Packed, since a cache of tuples would take twice the memory."""
    key = folded(form)
    shape = "".join(unicodedata.category(char) for char in form[:1] + form[-2:])
    parts = (key, shape, key[:2], key[-1:], key[-2:], key[-3:], key[-5:])
    return struct.pack(f"={TOKEN_FEATURES}Q", *map(_hash, parts))


def _hash(text: str) -> int:
    return crc32(text.encode())


def _salted(hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
    """Non-negative hashes that differ between features, which share one table."""
    salts = np.arange(1, hashes.shape[1] + 1, dtype=np.uint64) * _MULTIPLIER
    mixed = (hashes + salts) * _MULTIPLIER
    return (((mixed ^ (mixed >> np.uint64(32))) * _MULTIPLIER) >> np.uint64(33)).astype(np.int64)
