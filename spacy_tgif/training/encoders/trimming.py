"""A smaller copy of an encoder: fewer layers, and only the pieces that a language needs."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from spacy_tgif.errors import InputError
from spacy_tgif.models.pretrained import SPECIAL_ROLES, load_pretrained
from spacy_tgif.text.spelling import plain


def trim_encoder(
    name: str, words: Iterable[str], output: Path, *, pieces: int, overrides: dict[str, Any]
) -> None:
    """Keep every single character, so that any text encodes, then the commonest pieces.

    `overrides` change the encoder's config, as `num_hidden_layers` does.
    """
    from transformers import PreTrainedTokenizerFast  # noqa: PLC0415

    model, tokenizer = load_pretrained(name, overrides)
    spec = json.loads(tokenizer.backend_tokenizer.to_str())
    kept = trim_vocabulary(spec, Counter(words), pieces, name)
    rows = model.get_input_embeddings().weight.data[kept]
    model.resize_token_embeddings(len(kept)).weight.data.copy_(rows)
    model.save_pretrained(output)
    PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(json.dumps(spec)),
        **{role: getattr(tokenizer, role) for role in SPECIAL_ROLES},
    ).save_pretrained(output)


def trim_vocabulary(spec: dict[str, Any], words: Counter[str], pieces: int, name: str) -> list[int]:
    """Cut a tokenizer's JSON down in place, and return the old id of each piece that stays."""
    if spec["model"]["type"] not in ("Unigram", "WordPiece"):
        raise InputError(
            f"{name}: only vocabularies like XLM-R's and BERT's can be trimmed; keep this one whole"
        )
    spec["padding"] = spec["truncation"] = None
    kept = _choose_pieces(spec, words, pieces)
    _renumber(spec, kept)
    return kept


def _choose_pieces(spec: dict[str, Any], words: Counter[str], limit: int) -> list[int]:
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
