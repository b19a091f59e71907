"""`tgif_router`: each text goes to the shipped pipeline of its language."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_tgif.doc.stages import supersede
from spacy_tgif.errors import InputError
from spacy_tgif.lang.identification import Identifier, language_name
from spacy_tgif.pipeline.shipped import load_shipped, served_languages

_CHARACTERS_SHOWN = 40

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)


class Pipelines(dict[str | None, Language]):
    """Pipelines by language, each loaded when it is first asked for."""

    def __init__(self, load: Callable[[Any], Language], loaded: Any = ()) -> None:
        super().__init__(loaded)
        self._load = load

    def __missing__(self, lang: str | None) -> Language:
        nlp = self[lang] = self._load(lang)
        return nlp

    @contextmanager
    def memory_zone(self) -> Iterator[None]:
        with ExitStack() as zones:
            for nlp in self.values():
                zones.enter_context(nlp.memory_zone())
            yield


def in_groups(
    keys: Sequence[_Key], items: Sequence[_Item], run: Callable[[_Key, list[_Item]], Iterable[Doc]]
) -> Iterator[Doc]:
    """Run the items of each key together, and yield the results in the items' order."""
    results = {
        key: iter(run(key, [item for own, item in zip(keys, items, strict=True) if own == key]))
        for key in dict.fromkeys(keys)
    }
    return (next(results[key]) for key in keys)


def why_unserved(lang: str, option: str) -> str:
    """`option` shows how the user names a language, with {} for its code."""
    return (
        f"this text seems to be in {language_name(lang)}, which no shipped pipeline reads; "
        f"parse it less accurately with {option.format('mul')}, or if it is in another "
        f"language, name that, as in {option.format('en')}"
    )


@Language.factory("tgif_router", default_config={"size": "small"}, retokenizes=True)
def make_router(nlp: Language, name: str, size: str) -> "Router":
    """Make the component that replaces each Doc with the one of its language's pipeline."""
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
            texts = [doc.text for doc in docs]
            langs = identifier(texts)
            for doc, lang, new in zip(
                docs, langs, in_groups(langs, texts, self._parse), strict=True
            ):
                if lang in self._served:
                    yield supersede(doc, new)
                else:
                    self.get_error_handler()(self.name, self, [doc], _unserved(doc, lang))

    def memory_zone(self, mem: Any = None) -> Any:
        return self.pipelines.memory_zone()

    def _parse(self, lang: str, texts: list[str]) -> Iterable[Any]:
        return self.pipelines[lang].pipe(texts) if lang in self._served else texts


def _unserved(doc: Doc, lang: str) -> InputError:
    return InputError(f"{doc.text[:_CHARACTERS_SHOWN]!r}: {why_unserved(lang, 'lang={!r}')}")
