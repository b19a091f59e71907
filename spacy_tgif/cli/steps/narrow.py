"""The step that narrows an encoder."""

from pathlib import Path
from typing import Annotated

from typer import Option

from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.training.encoders.narrowing import narrow_encoders
from spacy_tgif.ud.paragraphs import paragraphs
from spacy_tgif.ud.reader import read_sentences

_SAMPLE_WORDS = 40_000


def narrow(
    model: str,
    output: Path,
    treebank: Annotated[str, Option(help="Where to sample the activations.")],
    units: Annotated[int, Option(min=1, help="The units of each feed-forward layer.")],
) -> None:
    """Narrow a trained pipeline's encoder. Training it further wins back what that costs."""
    nlp = PipelineOptions(model).load()
    forms = [
        [word.form for sentence in paragraph for word in sentence.words]
        for paragraph in paragraphs(read_sentences(treebank))
    ]
    step = 1 + sum(map(len, forms)) // _SAMPLE_WORDS
    narrow_encoders(nlp, forms[::step], units)
    nlp.to_disk(output)
