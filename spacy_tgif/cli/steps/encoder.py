"""The step that makes an encoder."""

from pathlib import Path

from typer import BadParameter

from spacy_tgif.training.data.corpus import conllu_files
from spacy_tgif.training.encoders.toy_encoder import make_toy_encoder
from spacy_tgif.training.encoders.trimming import trim_encoder
from spacy_tgif.ud.reader import read_sentences


def encoder(
    output: Path,
    corpora: list[str],
    trim: str | None = None,
    pieces: int | None = None,
    layers: int | None = None,
    dropout: float | None = None,
) -> None:
    """Make an encoder for the corpora's words: a copy of the one to trim, or an untrained toy."""
    files = [file for corpus in corpora for file in conllu_files(corpus)]
    words = (word.form for file in files for each in read_sentences(file) for word in each.words)
    if trim is None:
        make_toy_encoder(words, output)
        return
    if pieces is None:
        raise BadParameter("--trim needs --pieces, the size of the trimmed vocabulary")
    settings = {
        "num_hidden_layers": layers,
        "hidden_dropout_prob": dropout,
        "attention_probs_dropout_prob": dropout,
    }
    overrides = {name: value for name, value in settings.items() if value is not None}
    trim_encoder(trim, words, output, pieces=pieces, overrides=overrides)
