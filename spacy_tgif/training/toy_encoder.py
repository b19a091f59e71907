"""A tiny untrained encoder, so that the demo and the tests need no download."""

from collections.abc import Iterable
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

_SPECIAL = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}


def make_toy_encoder(words: Iterable[str], output: Path) -> None:
    """XLM-R's architecture and kind of vocabulary, with random weights."""
    import transformers  # noqa: PLC0415

    tokenizer = Tokenizer(models.Unigram())
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    trainer = trainers.UnigramTrainer(
        vocab_size=1000,
        special_tokens=list(_SPECIAL.values()),
        unk_token=_SPECIAL["unk_token"],
        show_progress=False,
    )
    tokenizer.train_from_iterator(words, trainer)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **_SPECIAL).save_pretrained(
        output
    )
    config = transformers.AutoConfig.for_model(
        "xlm-roberta",
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=128,
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(output)
