"""A smaller copy of an encoder: fewer layers, and only the pieces that a language needs."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer
from torch import nn

from spacy_tgif.errors import InputError
from spacy_tgif.models.pretrained import SPECIAL_ROLES, load_masked_lm, load_pretrained
from spacy_tgif.models.shim import ModuleShim
from spacy_tgif.models.torch.storage import FOUR_BITS, rounded_to_four_bits
from spacy_tgif.models.torch.word_pieces import CASES, MARKS_CASE
from spacy_tgif.text.spelling import plain


def trim_encoder(
    name: str,
    words: Iterable[str],
    output: Path,
    *,
    pieces: int,
    overrides: dict[str, Any],
    fill: bool = False,
    masked_lm: bool = False,
    marks_case: bool = False,
    four_bits: bool = False,
) -> None:
    """Keep every single character, so that any text encodes, then the commonest pieces.

    `overrides` change the encoder's config, as `num_hidden_layers` does. With `fill`, pieces that
    `words` lack take up the remaining room. `masked_lm` keeps the head that predicts pieces.
    `marks_case` is that of `WordPieces`, and `four_bits` rounds the pieces' embeddings now as
    storage will.
    """
    from transformers import PreTrainedTokenizerFast  # noqa: PLC0415

    model, tokenizer = (load_masked_lm if masked_lm else load_pretrained)(name, overrides)
    spec = json.loads(tokenizer.backend_tokenizer.to_str())
    kept = trim_vocabulary(spec, Counter(words), pieces, name, fill=fill)
    rows = model.get_input_embeddings().weight.data[kept]
    biases = model.get_output_embeddings().bias.data[kept] if masked_lm else None
    model.resize_token_embeddings(len(kept), mean_resizing=False)
    model.get_input_embeddings().weight.data.copy_(
        rounded_to_four_bits(rows) if four_bits else rows
    )
    if masked_lm:
        model.get_output_embeddings().bias.data.copy_(biases)
    if marks_case:
        set_token_types(model, len(CASES))
    model.config.update({MARKS_CASE: marks_case, FOUR_BITS: four_bits})
    model.save_pretrained(output)
    roles = (*SPECIAL_ROLES, "mask_token") if masked_lm else SPECIAL_ROLES
    PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(json.dumps(spec)),
        **{role: getattr(tokenizer, role) for role in roles},
    ).save_pretrained(output)


def trim_in_place(
    shim: ModuleShim, words: Counter[str], pieces: int, name: str, *, fill: bool = False
) -> None:
    """Trim the vocabulary of a pipeline's encoder, as `trim_encoder` does a pre-trained one's."""
    spec = json.loads(shim.cfg["tokenizer"])
    kept = trim_vocabulary(spec, words, pieces, name, fill=fill)
    embeddings = shim.module.pretrained.get_input_embeddings().weight
    weights = shim.module.state_dict()
    for key, weight in shim.module.named_parameters():
        if weight is embeddings:
            weights[key] = weights[key][kept]
    shim.rebuild(
        weights,
        config=shim.cfg["config"] | {"vocab_size": len(kept)},
        tokenizer=json.dumps(spec, ensure_ascii=False),
        special_ids={role: kept.index(old) for role, old in shim.cfg["special_ids"].items()},
    )


def set_token_types(model: Any, count: int) -> None:
    """Give a BERT-like model `count` token types, which all start as its first."""
    embeddings = model.base_model.embeddings
    rows = embeddings.token_type_embeddings.weight.data[:1].repeat(count, 1)
    embeddings.token_type_embeddings = nn.Embedding.from_pretrained(rows, freeze=False)
    model.config.type_vocab_size = count


def trim_vocabulary(
    spec: dict[str, Any], words: Counter[str], pieces: int, name: str, *, fill: bool = False
) -> list[int]:
    """Cut a tokenizer's JSON down in place, and return the old id of each piece that stays."""
    if spec["model"]["type"] not in ("Unigram", "WordPiece"):
        raise InputError(
            f"{name}: only vocabularies like XLM-R's and BERT's can be trimmed; keep this one whole"
        )
    spec["padding"] = spec["truncation"] = None
    kept = _choose_pieces(spec, words, pieces, fill)
    _renumber(spec, kept)
    return kept


def _choose_pieces(spec: dict[str, Any], words: Counter[str], limit: int, fill: bool) -> list[int]:
    vocabulary = _texts(spec["model"])
    counts: Counter[int] = Counter()
    encodings = Tokenizer.from_str(json.dumps(spec)).encode_batch(
        list(map(plain, words)), add_special_tokens=False
    )
    for encoding, count in zip(encodings, words.values(), strict=True):
        for piece in encoding.ids:
            counts[piece] += count
    kept = {piece for piece, text in vocabulary.items() if len(text) == 1}
    kept |= {token["id"] for token in spec["added_tokens"] if token["id"] in vocabulary}
    if len(kept) > limit:
        raise InputError(f"{limit} pieces are too few: the characters alone need {len(kept)}")
    commonest = [piece for piece, _ in counts.most_common() if piece not in kept]
    if fill:  # Vocabularies list their pieces from the likeliest down.
        alphabet = {character for piece in counts for character in vocabulary[piece]}
        unseen = sorted(vocabulary.keys() - kept - counts.keys())
        commonest += [piece for piece in unseen if alphabet.issuperset(vocabulary[piece])]
    return sorted([*kept, *commonest[: limit - len(kept)]])


def _texts(model: dict[str, Any]) -> dict[int, str]:
    """Each piece's characters, without the mark of one that continues a word."""
    if model["type"] == "Unigram":
        return {piece: text for piece, (text, _) in enumerate(model["vocab"])}
    mark = model["continuing_subword_prefix"]
    return {piece: text.removeprefix(mark) or text for text, piece in model["vocab"].items()}


def _renumber(spec: dict[str, Any], kept: list[int]) -> None:
    new_id = {old: new for new, old in enumerate(kept)}
    model = spec["model"]
    if model["type"] == "Unigram":
        model["vocab"] = [model["vocab"][old] for old in kept]
        model["unk_id"] = new_id[model["unk_id"]]
    else:
        model["vocab"] = {
            text: new_id[old] for text, old in model["vocab"].items() if old in new_id
        }
    added = spec["added_tokens"]
    spec["added_tokens"] = [{**t, "id": new_id[t["id"]]} for t in added if t["id"] in new_id]
    spec["post_processor"] = None  # The encoder adds its own start and end pieces.
