"""Which system words correspond to which gold words, as the CoNLL 2018 shared task defines it."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple

from spacy_tgif.errors import InputError
from spacy_tgif.ud.sentence import Sentence


class _Word(NamedTuple):
    """`start` and `end` are its token's."""

    start: int
    end: int
    form: str
    in_multiword: bool


class Segmentation:
    """Where sentences, tokens and words lie in the text, spaces not counted."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences: list[tuple[int, int]] = []
        self.tokens: list[tuple[int, int]] = []
        self.words: list[_Word] = []
        forms = []
        end = 0
        for sentence in sentences:
            sentence_start = end
            for token in sentence.tokens():
                form = "".join(char for char in token.form if unicodedata.category(char) != "Zs")
                start, end = end, end + len(form)
                forms.append(form)
                self.tokens.append((start, end))
                words = sentence.forms_of(token) if token.last > token.first else (form,)
                self.words += [_Word(start, end, word.lower(), len(words) > 1) for word in words]
            self.sentences.append((sentence_start, end))
        self.text = "".join(forms)


def align_words(gold: Segmentation, system: Segmentation) -> dict[int, int]:
    """The index of the gold word for each system word that has one."""
    if gold.text != system.text:
        same = len(commonprefix([gold.text, system.text]))
        number = 1 + sum(end <= same for _, end in gold.sentences)
        raise InputError(
            f"the texts differ in gold sentence {number}: gold has {gold.text[same:][:20]!r} "
            f"where the system has {system.text[same:][:20]!r}; parse the gold file's own text"
        )
    aligned = {}
    golds, systems = gold.words, system.words
    g = s = 0
    while g < len(golds) and s < len(systems):
        if golds[g].in_multiword or systems[s].in_multiword:
            gold_range, system_range = _multiword_region(golds, systems, g, s)
            for left, right in _common_subsequence(
                [golds[index].form for index in gold_range],
                [systems[index].form for index in system_range],
            ):
                aligned[system_range[right]] = gold_range[left]
            g, s = gold_range.stop, system_range.stop
        elif golds[g][:2] == systems[s][:2]:
            aligned[s] = g
            g, s = g + 1, s + 1
        elif golds[g].start <= systems[s].start:
            g += 1
        else:
            s += 1
    return aligned


def _multiword_region(
    golds: Sequence[_Word], systems: Sequence[_Word], g: int, s: int
) -> tuple[range, range]:
    """The words on each side of a run of overlapping multi-word tokens."""
    opener = golds[g] if golds[g].in_multiword else systems[s]
    sides, end = (golds, systems), opener.end
    # An ordinary word that began earlier is not part of the region.
    starts = [
        index + (not side[index].in_multiword and side[index].start < opener.start)
        for side, index in zip(sides, (g, s), strict=True)
    ]
    stops = list(starts)
    while True:
        upcoming = {n: side[stops[n]] for n, side in enumerate(sides) if stops[n] < len(side)}
        if not any(w.start < end if w.in_multiword else w.end <= end for w in upcoming.values()):
            return range(starts[0], stops[0]), range(starts[1], stops[1])
        earliest = min(upcoming, key=lambda n: upcoming[n].start)
        stops[earliest] += 1
        if upcoming[earliest].in_multiword:
            end = max(end, upcoming[earliest].end)


def _common_subsequence(left: list[str], right: list[str]) -> Iterator[tuple[int, int]]:
    longest = [[0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for i in reversed(range(len(left))):
        for j in reversed(range(len(right))):
            paired = longest[i + 1][j + 1] + (left[i] == right[j])
            longest[i][j] = max(paired, longest[i + 1][j], longest[i][j + 1])
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] == right[j]:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1
