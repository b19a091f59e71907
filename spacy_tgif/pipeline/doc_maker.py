"""`nlp.tokenizer` for pipelines with `tgif_tokenizer`, so that `make_doc` gives real tokens."""

from collections.abc import Callable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry

from spacy_tgif.doc.stages import token_doc
from spacy_tgif.doc.words import build_doc
from spacy_tgif.errors import InputError

DOC_MAKER = "spacy_tgif.Tokenizer.v1"


class DocMaker(DummyTokenizer):
    """Has no weights: spaCy trains and saves only pipes, so it calls theirs, even if disabled."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.vocab = nlp.vocab

    def __call__(self, text: str) -> Doc:
        tokenizer = next(_components(self.nlp, "tgif_tokenizer"), None)
        if tokenizer is None:
            raise InputError(
                "this pipeline has no tgif_tokenizer component, so it cannot read raw text; "
                "load it without excluding that component, or give it a Doc of words"
            )
        try:
            text.encode()
        except UnicodeEncodeError as error:
            raise InputError(
                f"character {error.start} is a lone surrogate, which a spaCy Doc cannot hold; "
                "decode the text again, or use text.encode(errors='replace').decode()"
            ) from None
        [spans] = tokenizer.token_spans([text])
        expander = next(_components(self.nlp, "tgif_mwt"), None)
        if expander is not None and expander.reads_forms:
            return build_doc(self.vocab, text, expander.expand_spans(text, spans))
        return expand_early(self.nlp, token_doc(self.vocab, text, spans))


def expand_early(nlp: Language, doc: Doc) -> Doc:
    for expander in _components(nlp, "tgif_mwt"):
        # One that listens to a transformer has to wait for its turn as a pipe.
        if not expander.needs_transformer:
            doc = expander(doc)
    return doc


def _components(nlp: Language, factory: str) -> Iterator[Any]:
    return (pipe for name, pipe in nlp.components if nlp.get_pipe_meta(name).factory == factory)


@registry.tokenizers(DOC_MAKER)
def create_doc_maker() -> Callable[[Language], DocMaker]:
    return DocMaker


def install_doc_maker(nlp: Language) -> None:
    nlp.tokenizer = DocMaker(nlp)
    nlp.config["nlp"]["tokenizer"] = {"@tokenizers": DOC_MAKER}
