"""`tgif_router`: each text goes to the shipped pipeline of its language."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_tgif.doc.stages import supersede
from spacy_tgif.errors import InputError
from spacy_tgif.lang.identification import Identifier, language_name
from spacy_tgif.pipeline.shipped import load_shipped, served_languages

_CHARACTERS_SHOWN = 40


class Pipelines(dict[str | None, Language]):
    """Pipelines by language, each loaded when it is first asked for."""

    entities: Pipe | None = None  # What finds the entities in all their Docs.

    def __init__(self, load: Callable[[Any], Language]) -> None:
        super().__init__()
        self._load = load

    def __missing__(self, lang: str | None) -> Language:
        nlp = self[lang] = self._load(lang)
        return nlp


def why_unserved(lang: str, option: str) -> str:
    """`option` shows how the user names a language, with {} for its code."""
    return (
        f"this text seems to be in {language_name(lang)}, which no shipped pipeline reads; "
        f"parse it less accurately with {option.format('mul')}, or if it is in another "
        f"language, name that, as in {option.format('en')}"
    )


@Language.factory("tgif_router", default_config={"size": "small"}, retokenizes=True)
def make_router(nlp: Language, name: str, size: str) -> "Router":
    """Replace each Doc with the one that the shipped pipeline of its language makes.

    It is the only component of `load(lang="auto")`.

    - `size`: The size of those pipelines.
    """
    return Router(name, size)


class Router(Pipe):
    def __init__(self, name: str, size: str) -> None:
        self.name, self._served = name, served_languages(size)
        self.pipelines = Pipelines(partial(load_shipped, size=size))

    def __call__(self, doc: Doc) -> Doc:
        [lang] = Identifier(self._served)([doc.text])
        if lang not in self._served:
            raise _unserved(doc, lang)
        return supersede(doc, self.pipelines[lang](doc.text))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        identifier = Identifier(self._served)
        for docs in minibatch(stream, batch_size):
            routed = list(zip(identifier([doc.text for doc in docs]), docs, strict=True))
            parsed = {
                lang: self.pipelines[lang].pipe([doc.text for own, doc in routed if own == lang])
                for lang in {lang for lang, _ in routed}.intersection(self._served)
            }
            for lang, doc in routed:
                if lang in parsed:
                    yield supersede(doc, next(parsed[lang]))
                else:
                    self.get_error_handler()(self.name, self, [doc], _unserved(doc, lang))

    @contextmanager
    def memory_zone(self, mem: Any = None) -> Iterator[None]:
        with ExitStack() as zones:
            for nlp in self.pipelines.values():
                zones.enter_context(nlp.memory_zone())
            yield


def _unserved(doc: Doc, lang: str) -> InputError:
    return InputError(f"{doc.text[:_CHARACTERS_SHOWN]!r}: {why_unserved(lang, 'lang={!r}')}")
