"""A tiny untrained encoder, so that the demo and the tests need no download.

python scripts/toy_encoder.py TREEBANK.conllu OUTPUT
"""

from pathlib import Path

import torch
import transformers
import typer
from tokenizers import Tokenizer, models, pre_tokenizers

from spacy_tgif.ud.reader import read_sentences

_SPECIAL = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}


def make_toy_encoder(treebank: Path, output: Path) -> None:
    """XLM-R's architecture and kind of vocabulary, with random weights."""
    # Whole words and their characters: the library's trainer would differ from run to run.
    whole = {"\u2581" + word.form for each in read_sentences(treebank) for word in each.words}
    pieces = [*_SPECIAL.values(), *sorted(whole.union(*whole))]
    unknown = pieces.index(_SPECIAL["unk_token"])
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unknown))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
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


if __name__ == "__main__":
    typer.run(make_toy_encoder)
