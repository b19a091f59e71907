"""New sentences for a teacher to label, which a masked language model makes from old ones."""

from typing import Any

import regex
import torch
from torch import Tensor
from torch.nn.attention import sdpa_kernel

from spacy_tgif.errors import InputError
from spacy_tgif.models.pretrained import load_masked_lm
from spacy_tgif.models.torch.graph_scorer import IMPOSSIBLE
from spacy_tgif.models.torch.packing import shared_rows
from spacy_tgif.models.torch.pretrained_encoder import ATTENTION
from spacy_tgif.training.distillation.batches import Batch

_FIXED, _STARTS_WORD, _CONTINUES_WORD = range(3)
_LETTERS = regex.compile(r"(\u2581?)[\p{L}\p{M}]+")
_CANDIDATES = 64


class Resampler:
    """Each time that a passage is read, a `share` of its pieces of letters are drawn again.

    The changes add up, so the corpus drifts away from its own words while it keeps their
    boundaries and its punctuation. With the chance `restart`, a passage goes back to its original.
    """

    def __init__(
        self, name: str, text: Tensor, *, share: float, restart: float, temperature: float
    ) -> None:
        model, tokenizer = load_masked_lm(name, {})
        if not hasattr(model, "lm_head") or tokenizer.mask_token_id is None:
            raise InputError(f"{name}: cannot resample text; give a masked model of XLM-R's kind")
        half = torch.float16 if text.is_cuda else torch.float32
        self._model, self._mask = model.to(text.device, half).eval(), tokenizer.mask_token_id
        pieces = tokenizer.convert_ids_to_tokens(range(model.config.vocab_size))
        self._kinds = text.new_tensor([_kind(piece or "") for piece in pieces])
        # The last place takes the writes of the pieces that have no origin, whose index is -1.
        self._text = torch.cat([text, text[:1]])
        self._share, self._restart, self._temperature = share, restart, temperature

    @torch.no_grad()
    def __call__(self, batch: Batch) -> Batch:
        has_origin = batch.origins >= 0
        restarts = torch.rand(batch.owners.numel(), device=has_origin.device) < self._restart
        goes_on = has_origin & ~restarts[batch.owners]
        pieces = torch.where(goes_on, self._text[batch.origins], batch.pieces).flatten()
        # Neighbours that are drawn together, each blind to the other, make no words.
        is_turn = (batch.positions + torch.randint(2, ())) % 2 == 0
        is_free = (has_origin & is_turn).flatten() & (self._kinds[pieces] != _FIXED)
        # A fixed number of them, so that nothing waits for the GPU to count.
        chosen = (torch.rand_like(pieces, dtype=torch.float) * is_free).topk(
            int(self._share * len(pieces)), sorted=False
        )[1]
        old = pieces[chosen]
        masked = pieces.index_put((chosen,), torch.where(is_free[chosen], self._mask, old))
        new = self._draw(masked.view_as(batch.pieces), batch, chosen, self._kinds[old])
        pieces[chosen] = torch.where(is_free[chosen], new, old)
        # Through the text, so that overlapping windows agree.
        self._text[batch.origins.flatten()] = pieces
        return batch._replace(
            pieces=torch.where(has_origin, self._text[batch.origins], batch.pieces)
        )

    def _draw(self, masked: Tensor, batch: Batch, chosen: Tensor, kinds: Tensor) -> Tensor:
        inputs: Any = shared_rows(masked, batch.owners, batch.positions, self._model.dtype)
        with sdpa_kernel(ATTENTION):
            hidden = self._model.base_model(**inputs).last_hidden_state
        logits = self._model.lm_head(hidden.flatten(0, 1)[chosen])
        best, pieces = logits.masked_fill_(self._kinds != kinds[:, None], IMPOSSIBLE).topk(
            min(_CANDIDATES, logits.shape[1]), sorted=False
        )
        noise = torch.empty_like(best, dtype=torch.float).exponential_().log()
        return pieces.gather(1, (best / self._temperature - noise).argmax(1, keepdim=True))[:, 0]


def _kind(piece: str) -> int:
    letters = _LETTERS.fullmatch(piece)
    return _FIXED if not letters else _STARTS_WORD if letters[1] else _CONTINUES_WORD
