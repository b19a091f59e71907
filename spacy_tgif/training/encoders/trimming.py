"""A smaller vocabulary for an encoder: only the pieces that its languages need."""

import json
from collections import Counter
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from spacy_tgif.errors import InputError
from spacy_tgif.lang.spelling import plain
from spacy_tgif.models.adapted_shim import refuse_adapters
from spacy_tgif.models.shim import ModuleShim
from spacy_tgif.models.torch.packing import BERT_KINDS
from spacy_tgif.models.torch.storage import FOUR_BITS, rounded_to_four_bits
from spacy_tgif.models.torch.word_pieces import CASES, MARKS_CASE

_TOKEN_TYPES = "pretrained.embeddings.token_type_embeddings.weight"


class Trimming(NamedTuple):
    pieces: int  # The most that stay.
    fill: bool = False  # Pieces that the words lack take up the room that is left.
    marks_case: bool = False  # As in `WordPieces`.
    four_bits: bool = False  # The embeddings are rounded now, as storage will round them.


def trim(shim: ModuleShim, words: Counter[str], trimming: Trimming) -> None:
    """Keep every single character, so that any text encodes, and then the commonest pieces."""
    refuse_adapters(shim, "trimmed")
    spec, config = json.loads(shim.cfg["tokenizer"]), dict(shim.cfg["config"])
    kept = _trim_vocabulary(spec, words, trimming)
    config["vocab_size"] = len(kept)
    embeddings = shim.module.pretrained.get_input_embeddings().weight
    rows = embeddings.data[kept]
    if trimming.four_bits or trimming.marks_case:
        _refuse_other_kinds(config["model_type"])
    if trimming.four_bits:
        rows, config[FOUR_BITS] = rounded_to_four_bits(rows), True
    weights = shim.module.state_dict()
    weights |= {key: rows for key, own in shim.module.named_parameters() if own is embeddings}
    if trimming.marks_case and not config.get(MARKS_CASE):
        weights[_TOKEN_TYPES] = weights[_TOKEN_TYPES][:1].repeat(len(CASES), 1)
        config |= {MARKS_CASE: True, "type_vocab_size": len(CASES)}
    shim.rebuild(
        weights,
        config=config,
        tokenizer=json.dumps(spec, ensure_ascii=False),
        special_ids={role: kept.index(old) for role, old in shim.cfg["special_ids"].items()},
    )


def _refuse_other_kinds(kind: str) -> None:
    if kind not in BERT_KINDS:
        raise InputError(f"four_bits and marks_case do not serve a {kind} encoder; leave them out")


def _trim_vocabulary(spec: dict[str, Any], words: Counter[str], trimming: Trimming) -> list[int]:
    """Cut a tokenizer's JSON down in place, and return the old id of each piece that stays."""
    if (kind := spec["model"]["type"]) not in ("Unigram", "WordPiece"):
        raise InputError(
            f"the encoder's vocabulary is {kind}, and only those like XLM-R's and BERT's can be "
            "trimmed; keep this one whole"
        )
    spec["padding"] = spec["truncation"] = None
    kept = _choose_pieces(spec, words, trimming.pieces, trimming.fill)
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
