"""What the encoders over a Hugging Face model share."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from sys import maxsize
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from spacy_tgif.models.torch.batching import length_groups
from spacy_tgif.models.torch.gelu import replace_gelus
from spacy_tgif.models.torch.packing import Packed, pack
from spacy_tgif.models.torch.precision import autocast
from spacy_tgif.models.torch.word_pieces import MARKS_CASE, WordPieces

# Not cuDNN's, which plans afresh for every shape.
ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
_CPU_PIECES, _GPU_PIECES = 2048, 16_384


class Reading(NamedTuple):
    """One pass of the encoder: the vector at `positions[i]` goes to the output's `rows[i]`."""

    pieces: list[int]
    positions: Sequence[int]
    rows: Sequence[int]
    convention: int = 0  # See `WordEncoder`.


class PretrainedEncoder(nn.Module):
    def __init__(
        self,
        *,
        config: dict[str, Any],
        tokenizer: str,
        special_ids: dict[str, int],
        freeze_embeddings: bool,
        mixed_precision: bool,
    ) -> None:
        # Importing these takes seconds, which pipelines without an encoder should not pay.
        from transformers import AutoConfig, AutoModel  # noqa: PLC0415
        from transformers.initialization import no_init_weights  # noqa: PLC0415

        super().__init__()
        with no_init_weights():
            self.pretrained = AutoModel.from_config(
                AutoConfig.for_model(**config), dtype=torch.float32, trust_remote_code=False
            )
        if hasattr(self.pretrained, "pooler"):
            self.pretrained.pooler = None
        replace_gelus(self.pretrained)
        self.pretrained.get_input_embeddings().requires_grad_(not freeze_embeddings)
        self.width: int = self.pretrained.config.hidden_size
        self.depth: int = self.pretrained.config.num_hidden_layers + 1  # With the embeddings.
        self.word_pieces = WordPieces(
            tokenizer=tokenizer, special_ids=special_ids, marks_case=config.get(MARKS_CASE, False)
        )
        self.mixed_precision = mixed_precision

    def read(
        self, readings: Sequence[Reading], row_shape: tuple[int, ...], *, at_once: bool = False
    ) -> Tensor:
        """The rows of all readings. `at_once` takes more of a GPU's memory, and less time."""
        device = self.pretrained.device
        count = sum(len(reading.rows) for reading in readings)
        output = torch.zeros(count, *row_shape, device=device)
        size = _CPU_PIECES if device.type == "cpu" else maxsize if at_once else _GPU_PIECES
        for group in length_groups([len(each.pieces) for each in readings], least=size, most=size):
            batch = [readings[index] for index in group]
            output[[row for each in batch for row in each.rows]] = self._rows(self._layers(batch))
        return output

    def _rows(self, layers: Tensor) -> Tensor:
        """(row, layer, width) -> what the encoder gives for each row."""
        return layers

    def _prepared_for(
        self, batch: Sequence[Reading], packed: Packed
    ) -> AbstractContextManager[Any]:
        return nullcontext()

    def _layers(self, batch: Sequence[Reading]) -> Tensor:
        """(row, layer, width) for the readings' positions."""
        packed = pack([each.pieces for each in batch], self.word_pieces.padding, self.pretrained)
        places = zip(packed.starts, batch, strict=True)
        wanted = packed.inputs["input_ids"].new_tensor(
            [start + position for start, each in places for position in each.positions]
        )
        precision = autocast(wanted.device, enabled=self.mixed_precision, training=self.training)
        with precision, sdpa_kernel(ATTENTION), self._prepared_for(batch, packed):
            layers = self.pretrained(**packed.inputs, output_hidden_states=True).hidden_states
        return torch.stack(
            [each.flatten(0, 1).index_select(0, wanted).float() for each in layers], 1
        )
