"""The sequence-to-sequence model of the lemmatizer and of the expander."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.util import registry
from thinc.api import Model

from spacy_tgif.models.shim import ModuleShim, no_backprop, shim_of
from spacy_tgif.models.torch.batching import length_groups
from spacy_tgif.models.torch.rewriter import Rewriter
from spacy_tgif.models.torch.symbols import Source

REWRITER = "rewriter"
_LONGEST = 48  # Longer strings are addresses and the like, which no rewriting would improve.

RewriterModel = Model[Sequence[Source], list[str | None]]


@registry.architectures("spacy_tgif.CharacterSeq2Seq.v1")
def build_rewriter(embedding_size: int, hidden_size: int, dropout: float) -> RewriterModel:
    """Build an LSTM encoder and decoder with attention, which rewrites one string into another.

    It can copy from its input, so it keeps characters that it never saw. `initialize` takes sources
    and targets.
    """
    shim = ModuleShim(
        Rewriter, embedding_size=embedding_size, hidden_size=hidden_size, dropout=dropout
    )
    return Model(REWRITER, _rewrite, init=_init, shims=[shim])


@registry.architectures("spacy_tgif.Seq2SeqExpander.v1")
def build_expander(classifier: Model[Any, Any], rewriter: RewriterModel) -> Model[Any, Any]:
    """Build a model for `tgif_mwt`: `classifier` picks tokens, and `rewriter` splits them."""
    return Model(
        "seq2seq_expander",
        _classify,
        init=_init_classifier,
        layers=[classifier, rewriter],
        refs={REWRITER: rewriter},
    )


def learn_rewriting(model: RewriterModel, targets: Mapping[Source, str]) -> float:
    """Accumulate gradients, and return the loss."""
    pairs = [pair for pair in targets.items() if max(len(pair[0].text), len(pair[1])) <= _LONGEST]
    total = 0.0
    for group in _groups([source for source, _ in pairs]):
        loss = shim_of(model).run(*zip(*(pairs[i] for i in group), strict=True), is_train=True)
        loss.backward()
        total += loss.item()
    return total


def _rewrite(model: RewriterModel, sources: Sequence[Source], is_train: bool) -> Any:
    short = list({source: None for source in sources if len(source.text) <= _LONGEST})
    outputs: dict[Source, str | None] = {}
    for group in _groups(short):
        batch = [short[index] for index in group]
        outputs.update(zip(batch, shim_of(model).run(batch, is_train=False), strict=True))
    return [outputs.get(source) for source in sources], no_backprop


def _groups(sources: Sequence[Source]) -> list[list[int]]:
    return list(length_groups([len(source.text) + 1 for source in sources], least=384, most=4096))


def _init(model: RewriterModel, X: Any = None, Y: Any = None) -> None:
    characters = {each for text in (*(source.text for source in X), *Y) for each in text}
    tags = {tag for source in X for tag in source.tags}
    shim_of(model).build(characters=sorted(characters), tags=sorted(tags))


def _classify(model: Model[Any, Any], inputs: Any, is_train: bool) -> Any:
    return model.layers[0](inputs, is_train)


def _init_classifier(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X, Y=Y)
