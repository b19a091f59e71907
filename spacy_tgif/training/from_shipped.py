"""TGIF's second stage of fine-tuning, with the shipped multilingual pipeline as its first."""

from collections import Counter
from collections.abc import Iterable

from spacy.language import Language

from spacy_tgif.models.pretrained import describe_pretrained, load_pretrained
from spacy_tgif.models.shim import ModuleShim, shims_of
from spacy_tgif.models.torch.pretrained_encoder import PretrainedEncoder
from spacy_tgif.models.torch.storage import WORD_EMBEDDINGS
from spacy_tgif.pipeline.shipped import load_shipped
from spacy_tgif.trained import shipped_languages
from spacy_tgif.training.encoders.trimming import Trimming, trim
from spacy_tgif.training.transfer import copy_component

_ORIGINAL = "FacebookAI/xlm-roberta-base"


def start_from_shipped(nlp: Language, forms: Iterable[str], language: str | None) -> None:
    """Copy the weights of each component that has the shipped one's name and architecture.

    The shipped vocabulary is cut to its own languages. Its embeddings never learnt, so for any
    other language the encoder can take the pieces that `forms` need from the original again.
    """
    shipped = load_shipped("mul", {"components.transformer.model.runtime": "torch"})
    for name, component in nlp.pipeline:
        if name in shipped.pipe_names and not name.endswith(("mwt", "tokenizer", "lemmatizer")):
            copy_component(shipped.get_pipe(name), component)
    if language not in shipped_languages():
        words = Counter(forms)
        for shim in (shim for _, component in nlp.pipeline for shim in shims_of(component)):
            if isinstance(shim.module, PretrainedEncoder):
                _take_pieces_again(shim, words)


def _take_pieces_again(shim: ModuleShim, words: Counter[str]) -> None:
    """Every piece in the words' alphabet is kept, since the language has more than they show."""
    model, tokenizer = load_pretrained(_ORIGINAL, {"num_hidden_layers": 1})
    rows = model.get_input_embeddings().weight.data
    config = shim.cfg["config"] | {"vocab_size": len(rows)}
    weights = shim.module.state_dict() | {WORD_EMBEDDINGS: rows}
    shim.rebuild(weights, **describe_pretrained(model, tokenizer) | {"config": config})
    trim(shim, words, Trimming(len(rows), fill=True))
