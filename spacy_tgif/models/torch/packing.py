"""Several sequences of pieces in one call of a Hugging Face encoder, with little padding."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from spacy_tgif.models.torch.word_pieces import PIECE_MASK, TYPE_SHIFT

# These take explicit positions and a mask for each pair of pieces, so sequences can share a row.
BERT_KINDS = frozenset({"bert", "camembert", "roberta", "xlm-roberta"})
# A piece's matrix products take about as long as attention takes for so many pairs of pieces.
_PAIRS_IN_A_PIECE = 2500


class Packed(NamedTuple):
    inputs: dict[str, Tensor]
    starts: list[int]  # Where each sequence begins, in the rows laid end to end.


def pack(sequences: Sequence[Sequence[int]], padding: int, encoder: Any) -> Packed:
    """The encoder's arguments. Each sequence is read as if it were alone."""
    lengths = [len(sequence) for sequence in sequences]
    shares_rows = encoder.config.model_type in BERT_KINDS
    places = fill_rows(lengths) if shares_rows else [(row, 0) for row in range(len(lengths))]
    height = 1 + max(row for row, _ in places)
    width = max(column + length for (_, column), length in zip(places, lengths, strict=True))
    starts = [row * width + column for row, column in places]
    config = encoder.config
    first = first_position(config.model_type, config.pad_token_id) if shares_rows else 0
    pieces, owners, positions = ([filler] * (height * width) for filler in (padding, -1, 0))
    for index, (start, sequence) in enumerate(zip(starts, sequences, strict=True)):
        own = slice(start, start + len(sequence))
        pieces[own] = sequence
        owners[own] = [index] * len(sequence)
        positions[own] = range(first, first + len(sequence))
    ids, owner, position = torch.tensor([pieces, owners, positions], device=encoder.device).view(
        3, height, width
    )
    if not shares_rows:
        return Packed({"input_ids": ids, "attention_mask": (owner >= 0).long()}, starts)
    return Packed(_shared_rows(ids, owner, position), starts)


def _shared_rows(pieces: Tensor, owners: Tensor, positions: Tensor) -> dict[str, Tensor]:
    """The arguments of one of `BERT_KINDS`, in which a piece sees only those of its own owner.

    All three are (row, piece).
    """
    is_seen = owners[:, None, :, None] == owners[:, None, None, :]
    return {
        "input_ids": pieces & PIECE_MASK,
        "token_type_ids": pieces >> TYPE_SHIFT,
        "attention_mask": torch.where(is_seen, 0.0, -torch.inf),
        "position_ids": positions,
    }


def first_position(kind: str, padding: int) -> int:
    """Of `BERT_KINDS`, all but BERT number their positions from just past the padding's id."""
    return 0 if kind == "bert" else padding + 1


def fill_rows(lengths: Sequence[int]) -> list[tuple[int, int]]:
    """A row and a column for each sequence. Fewer rows need less padding, but more attention."""
    most = sum(lengths) // max(lengths)
    counts = sorted({max(1, most * share // 6) for share in (1, 2, 3, 4, 6)})
    return min((_fill(lengths, rows) for rows in counts), key=lambda layout: layout[0])[1]


def _fill(lengths: Sequence[int], rows: int) -> tuple[int, list[tuple[int, int]]]:
    """Return the cost and the places, with the longest first and each into the emptiest row."""
    filled, places = [0] * rows, {}
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        row = filled.index(min(filled))
        places[index] = (row, filled[row])
        filled[row] += lengths[index]
    cost = rows * max(filled) * (_PAIRS_IN_A_PIECE + max(filled))
    return cost, [places[index] for index in range(len(lengths))]
