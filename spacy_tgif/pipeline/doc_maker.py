"""`nlp.tokenizer` for pipelines with `tgif_tokenizer`, so that `make_doc` gives real tokens."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry

from spacy_tgif.doc.stages import set_stage
from spacy_tgif.doc.words import build_doc
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.special_cases import Attributes, Rules, SpecialCases
from spacy_tgif.pipeline.stored_files import require_cfg

DOC_MAKER = "spacy_tgif.Tokenizer.v1"


class DocMaker(DummyTokenizer):
    """Has no weights: spaCy trains and saves only pipes, so it calls theirs, even if disabled."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.vocab = nlp.vocab
        self.rules = {}

    @property
    def rules(self) -> Rules:
        """The special cases, as spaCy's own tokenizer has them. Assign to replace them all."""
        return self._special_cases.rules

    @rules.setter
    def rules(self, rules: Mapping[str, Iterable[Attributes]]) -> None:
        self._special_cases = SpecialCases()
        for string, substrings in rules.items():
            self.add_special_case(string, substrings)

    def add_special_case(self, string: str, substrings: Iterable[Attributes]) -> None:
        """Always cut `string` into these tokens, each a dict with ORTH and perhaps NORM."""
        self._special_cases.add(string, substrings)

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
        is_expanded = expander is not None and expander.reads_forms
        if expander is not None and is_expanded:
            spans = expander.expand_spans(text, spans)
        spans, norms = self._special_cases.apply(text, spans)
        doc = build_doc(self.vocab, text, spans)
        if not is_expanded:
            doc = expand_early(self.nlp, set_stage(doc, "tokens"))
        for token in doc if norms else ():
            token.norm_ = norms.get(token.idx, token.norm_)
        return doc

    def to_bytes(self, **_: Any) -> bytes:
        return srsly.msgpack_dumps(self._special_cases.named()) if self.rules else b""

    def from_bytes(self, data: bytes, **_: Any) -> "DocMaker":
        stored: Any = srsly.msgpack_loads(data) if data else {}
        self.rules = stored
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        if self.rules:
            Path(path).write_bytes(self.to_bytes())
        else:
            Path(path).unlink(missing_ok=True)

    def from_disk(self, path: str | Path, **_: Any) -> "DocMaker":
        # This is our only part in loading the whole folder, spaCy's own components included.
        for name in self.nlp.component_names:
            require_cfg(Path(path).with_name(name))
        return self.from_bytes(Path(path).read_bytes() if Path(path).is_file() else b"")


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
    """Make the `nlp.tokenizer` that calls `tgif_tokenizer` and `tgif_mwt`."""
    return DocMaker


def install_doc_maker(nlp: Language) -> None:
    if not isinstance(nlp.tokenizer, DocMaker):
        nlp.tokenizer = DocMaker(nlp)
    nlp.config["nlp"]["tokenizer"] = {"@tokenizers": DOC_MAKER}
