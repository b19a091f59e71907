"""`tgif_entities`: the entities that other pipelines recognise, put on this Doc's words."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import spacy
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import filter_spans, minibatch

from spacy_tgif.doc.records import has_records
from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import ANY_LANGUAGE
from spacy_tgif.view import EnhancedGraph

_ANY = ANY_LANGUAGE[-1]


@Language.factory("tgif_entities", default_config={"models": []}, assigns=["doc.ents"])
def make_entities(nlp: Language, name: str, models: list[str]) -> "Entities":
    """Put the entities that other pipelines recognise on this Doc's words.

    - `models`: Their names or paths, one for each language. One whose language is `xx` serves the
      rest. A saved pipeline keeps the names, and not the weights.
    """
    return Entities(models, name)


class Entities(Pipe):
    """Each recogniser reads the text with its own tokenizer and vectors."""

    def __init__(self, models: Sequence[str], name: str = "tgif_entities") -> None:
        self.name, self._by_lang = name, dict[str, Language]()
        for model in models:
            nlp = _recogniser(model)
            if self._by_lang.setdefault(nlp.vocab.lang, nlp) is not nlp:
                raise InputError(f"{model}: is a second recogniser for {nlp.lang!r}; give only one")
        if not models:
            raise InputError(f'{name} needs a recogniser, as in {{"models": ["en_core_web_sm"]}}')

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            langs = [(has_records(doc) and EnhancedGraph(doc).lang) or doc.lang_ for doc in docs]
            for lang in dict.fromkeys(langs):
                own = [doc for doc, each in zip(docs, langs, strict=True) if each == lang and doc]
                if nlp := self._by_lang.get(lang) or self._by_lang.get(_ANY):
                    _copy_entities(nlp, own)
                elif own:
                    message = f"no recogniser is for {lang!r}, so its texts get no entities"
                    warnings.warn(message, stacklevel=1)
            yield from docs


def _copy_entities(nlp: Language, docs: list[Doc]) -> None:
    """An entity that starts or ends inside one of our words takes all of it."""
    with nlp.memory_zone():
        for doc, read in zip(docs, nlp.pipe(doc.text for doc in docs), strict=True):
            spans: Any = (
                doc.char_span(e.start_char, e.end_char, e.label_, e.kb_id_, alignment_mode="expand")
                for e in read.ents
            )
            doc.ents = filter_spans(filter(None, spans))


@cache
def _recogniser(model: str) -> Language:
    try:
        nlp = spacy.load(model)
    except Exception as error:  # Damaged files and other kinds of package fail in any way.
        raise InputError(
            f"{model}: cannot be loaded ({' '.join(str(error).split()).partition('. ')[0]}); "
            f"give a spaCy pipeline's folder, or install it with `spacy download {model}`"
        ) from error
    metas = {name: nlp.get_pipe_meta(name) for name in nlp.pipe_names}
    needed = {name for name, meta in metas.items() if "doc.ents" in meta.assigns}
    if not needed:
        raise InputError(f"{model}: has no component that finds entities; give one with an `ner`")
    if all(metas[name].factory == "ner" for name in needed):  # Rules may need tags and lemmas.
        listened = {
            name
            for name, pipe in nlp.pipeline
            if needed.intersection(getattr(pipe, "listening_components", ()))
        }
        nlp.select_pipes(enable=[*needed, *listened])
    return nlp
