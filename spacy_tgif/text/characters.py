"""A paragraph as the tokenizer reads it."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.text.paragraphs import paragraph_spans
from spacy_tgif.text.spelling import graphemes, plain

_CHUNK = re.compile(r"\S+")


@dataclass(frozen=True)
class Characters:
    """Plainly spelt grapheme clusters, with one " " standing for each run of whitespace.

    `clusters[i]` is the text between `offsets[i]` and `offsets[i + 1]`.
    """

    clusters: list[str]
    offsets: NDArray[np.int64]


def read_characters(text: str) -> list[Characters]:
    """The characters of each paragraph of `text` that has any."""
    paragraphs = []
    for start, end in paragraph_spans(text):
        clusters: list[str] = []
        offsets: list[int] = []
        for chunk in _CHUNK.finditer(text, start, end):
            offset = chunk.start()
            for cluster in graphemes(chunk.group()):
                clusters.append(cluster if cluster.isascii() else plain(cluster))
                offsets.append(offset)
                offset += len(cluster)
            clusters.append(" ")
            offsets.append(offset)
        if clusters:
            paragraphs.append(Characters(clusters[:-1], np.array(offsets)))
    return paragraphs
