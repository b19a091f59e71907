"""Web and mail addresses. Saved tokenizers have this as a feature, so it must not change."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# Matches start only where a chunk does, which keeps the search linear.
_ADDRESS = re.compile(
    r"(?<![^ ])[^\w ]{0,3}("
    r"(?:https?://|ftp://|mailto:|www\.)[^ ]*[\w/]"
    r"|[\w.+'-]{1,64}@[\w.-]*\w"
    r"|[\w.-]{1,64}\.(?:com|org|net|edu|gov|info|io|uk)\b(?:/[^ ]*[\w/])?)",
    re.IGNORECASE,
)


def in_address(clusters: Sequence[str]) -> NDArray[np.bool_]:
    inside = np.zeros(len(clusters), dtype=bool)
    for address in _ADDRESS.finditer("".join(cluster[0] for cluster in clusters)):
        inside[address.start(1) : address.end(1)] = True
    return inside


def has_address(chunk: str) -> bool:
    return _ADDRESS.search(chunk) is not None
