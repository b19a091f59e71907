"""Passages laid out in rows: their windows for the encoder, and their sentences for the parser."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL
from spacy_tgif.models.torch.packing import fill_rows, first_position
from spacy_tgif.models.torch.word_encoder import WordEncoder
from spacy_tgif.models.torch.word_pieces import TYPE_SHIFT
from spacy_tgif.text.windows import windows
from spacy_tgif.training.distillation.table import Table

_Integers = NDArray[np.int64]

RECASINGS: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    # Title Case leaves short words alone, and what follows an apostrophe.
    "title": lambda form: form[0].upper() + form[1:] if len(form) > 3 else form,
}
_ALIGNMENT = 8  # Attention kernels copy a mask whose rows are not a multiple of this.


class Batch(NamedTuple):
    """Words are numbered through the batch. Column 0 of the parser's rows is the root."""

    pieces: Tensor  # (row, piece)
    owners: Tensor  # (row, piece): the window, or -1 for padding
    positions: Tensor  # (row, piece)
    origins: Tensor  # (row, piece): the piece's index in `BatchMaker.text`, or -1 if it has none
    places: Tensor  # (word,): its last piece, in the rows laid end to end
    follows_word: Tensor  # (word,): False for the first of a passage
    nodes: Tensor  # (parser's row, column): 1 + the word, or 0 for the root and for padding
    sentences: Tensor  # (parser's row, column): the sentence, or -1 for the root and for padding
    cells: Tensor  # (word, 2): its row and column for the parser


class Answers(NamedTuple):
    """A choice is gold, (word,), or a teacher's probabilities, (word, option)."""

    choices: dict[str, Tensor]  # For each of the network's outputs.
    edges: Tensor  # (edge, 2): the word and the head's column, for the "enhanced" labels
    edge_weights: Tensor  # (edge,)
    basic_heads: Tensor  # (word,): the head's column, for the "basic" labels


class BatchMaker:
    """`labels` has the options of each of the network's classifiers.

    With `file_types`, the words of each file have that token type.
    """

    def __init__(
        self,
        table: Table,
        encoder: WordEncoder,
        labels: Mapping[str, Sequence[str]],
        *,
        recasing: Mapping[str, float],
        file_types: Sequence[int] | None = None,
    ) -> None:
        self._table, self._word_pieces = table, encoder.word_pieces
        self._window, self._stride = encoder.window, encoder.stride
        config = encoder.pretrained.config
        self._first_position = first_position(config.model_type, config.pad_token_id)
        self._first_words = np.append(0, table.sentences["length"].cumsum())
        self._first_edges = np.searchsorted(table.extra_edges["word"], range(len(table.words) + 1))
        self._indices = {name: _indices(table.strings, own) for name, own in labels.items()}
        self._casing_shares = [1 - sum(recasing.values()), *recasing.values()]
        self._split_forms([str, *(RECASINGS[name] for name in recasing)])
        self._types = np.array(file_types or [0] * (table.sentences["file"].max() + 1))

    @property
    def text(self) -> Tensor:
        """The pieces of the whole table, as it is written."""
        forms = self._table.words["form"]
        return torch.from_numpy(
            self._pieces[_ranges(self._starts[0, forms], self._sizes[0, forms])]
        )

    def __call__(
        self, passages: Sequence[range], random: np.random.Generator | None = None
    ) -> tuple[Batch, Answers]:
        """With `random`, some passages are recased."""
        sentences = _ranges(*np.array([(own.start, len(own)) for own in passages]).T)
        lengths = self._table.sentences["length"][sentences].astype(np.int64)
        words = _ranges(self._first_words[sentences], lengths)
        sizes = np.diff(self._first_words[[(own.start, own.stop) for own in passages]])[:, 0]
        casings = np.zeros(len(passages), dtype=np.int64)
        if random is not None:
            casings = random.choice(len(self._casing_shares), len(passages), p=self._casing_shares)
        types = self._types[self._table.sentences["file"][sentences]].repeat(lengths)
        encoder_rows = self._encoder_rows(words, sizes, casings.repeat(sizes), types)
        rows, first_columns = np.array(fill_rows(lengths.tolist())).T
        cells = np.column_stack([rows.repeat(lengths), _ranges(first_columns + 1, lengths)])
        nodes = np.zeros(cells.max(axis=0) + 1, dtype=np.int64)
        nodes[tuple(cells.T)] = np.arange(1, len(words) + 1)
        owners = np.append(-1, np.arange(len(lengths)).repeat(lengths))[nodes]
        follows_word = _ranges(np.zeros_like(sizes), sizes) > 0
        arrays = (*encoder_rows, follows_word, nodes, owners, cells)
        answers = self._answers(words, first_columns.repeat(lengths), cells, nodes.shape[1])
        return Batch(*map(torch.from_numpy, arrays)), answers

    def _split_forms(self, spellings: Sequence[Callable[[str], str]]) -> None:
        """Each form's pieces, in each casing."""
        table = self._table
        forms = np.unique(table.words["form"])
        split = [
            self._word_pieces(spell(table.strings[form]))
            for form in forms.tolist()
            for spell in spellings
        ]
        self._pieces = np.array([piece for own in split for piece in own], dtype=np.int64)
        sizes = np.array([len(own) for own in split])
        self._starts, self._sizes = np.zeros((2, len(spellings), len(table.strings)), np.int64)
        self._starts[:, forms] = (sizes.cumsum() - sizes).reshape(len(forms), -1).T
        self._sizes[:, forms] = sizes.reshape(len(forms), -1).T
        self._first_pieces = np.append(0, self._sizes[0, table.words["form"]].cumsum())

    def _encoder_rows(
        self, words: _Integers, passage_sizes: _Integers, casings: _Integers, types: _Integers
    ) -> tuple[_Integers, ...]:
        forms = self._table.words["form"][words]
        sizes = self._sizes[casings, forms]
        stream = self._pieces[_ranges(self._starts[casings, forms], sizes)]
        stream |= types.repeat(sizes) << TYPE_SHIFT
        sources = np.where(casings.repeat(sizes), -1, _ranges(self._first_pieces[words], sizes))
        ends = sizes.cumsum()
        starts, stops, kept_starts, kept_stops = np.array(
            [
                [first + bound for bound in window]
                for first, last in pairwise([0, *ends[passage_sizes.cumsum() - 1].tolist()])
                for window in windows(last - first, size=self._window, stride=self._stride)
            ]
        ).T
        lengths = stops - starts + 2
        rows, columns = np.array(fill_rows(lengths.tolist())).T
        width = -(-(columns + lengths).max() // _ALIGNMENT) * _ALIGNMENT
        firsts = rows * width + columns
        fillers = (self._word_pieces.padding, -1, 0, -1)
        pieces, owners, positions, origins = np.outer(
            fillers, np.ones((rows.max() + 1) * width, int)
        )
        whole, inner = _ranges(firsts, lengths), _ranges(firsts + 1, lengths - 2)
        read = _ranges(starts, lengths - 2)
        pieces[inner], origins[inner] = stream[read], sources[read]
        pieces[firsts], pieces[firsts + lengths - 1] = (
            self._word_pieces.start,
            self._word_pieces.end,
        )
        owners[whole] = np.arange(len(lengths)).repeat(lengths)
        positions[whole] = _ranges(np.full(len(lengths), self._first_position), lengths)
        places = _ranges(firsts + 1 + kept_starts - starts, kept_stops - kept_starts)[ends - 1]
        return *(each.reshape(-1, width) for each in (pieces, owners, positions, origins)), places

    def _answers(
        self, words: _Integers, offsets: _Integers, cells: _Integers, columns: int
    ) -> Answers:
        """A word's sentence begins just after the column that `offsets` has for it."""
        gold, indices = self._table.words[words], self._indices
        counts = self._first_edges[words + 1] - self._first_edges[words]
        extra = self._table.extra_edges[_ranges(self._first_edges[words], counts)]
        every_word = np.arange(len(words))
        dependents = np.append(every_word, every_word.repeat(counts))
        heads = np.append(gold["tree_head"], extra["head"])
        heads = np.where(heads, heads + offsets[dependents], 0)
        is_extra = np.zeros((len(words), columns), dtype=bool)
        is_extra[dependents[len(words) :], heads[len(words) :]] = True
        choices: dict[str, Any] = {
            "starts": cells[:, 1] == offsets + 1,
            "basic arcs": np.where(gold["head"], gold["head"] + offsets, 0),
            "tree arcs": heads[: len(words)],
            "extra arcs": is_extra,
            "basic": indices["basic"][gold["label"]],
            "enhanced": indices["enhanced"][np.append(gold["tree_label"], extra["label"])],
            **{name: indices[name][gold[name]] for name in ("tag", "bundle")},
        }
        tensors = {name: torch.from_numpy(own) for name, own in choices.items()}
        edges = torch.from_numpy(np.column_stack([dependents, heads]))
        return Answers(tensors, edges, torch.ones(len(edges)), tensors["basic arcs"])


def _indices(strings: Sequence[str], labels: Sequence[str]) -> _Integers:
    index = {label: position for position, label in enumerate(labels)}
    return np.array([index.get(string, UNKNOWN_LABEL) for string in strings])


def _ranges(starts: NDArray[Any], lengths: NDArray[Any]) -> _Integers:
    """The numbers of several ranges, one after another."""
    return np.arange(lengths.sum()) + (starts - lengths.cumsum() + lengths).repeat(lengths)
