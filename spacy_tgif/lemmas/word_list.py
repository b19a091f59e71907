"""A language's forms with their lemmas, from simplemma. It knows no parts of speech."""

from collections.abc import Mapping
from functools import cache, cached_property

from simplemma.strategies.dictionaries import StreamDictionaryFactory

from spacy_tgif.lang.folders import language_words


class WordList:
    """Words are asked and given in lower case. It is read when the first one is asked."""

    def __init__(self, lang: str) -> None:
        self._lang = lang

    @cached_property
    def _lemmas(self) -> Mapping[str, str]:
        return StreamDictionaryFactory().get_dictionary(self._lang)

    def lemmas(self, form: str, *, is_capitalised: bool) -> list[str]:
        """Return the lemmas of both spellings, with that of the likelier one first."""
        spellings = (form.capitalize(), form) if is_capitalised else (form, form.capitalize())
        return [lemma.lower() for each in spellings if (lemma := self._lemmas.get(each))]

    def has_lemma(self, word: str) -> bool:
        return word in self.lemmas(word, is_capitalised=False)


@cache
def word_list(lang: str | None) -> WordList | None:
    return WordList(lang) if lang and language_words(lang).lemmas.has_word_list else None
