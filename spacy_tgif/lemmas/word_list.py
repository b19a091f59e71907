"""A language's forms with their lemmas, from simplemma. It knows no parts of speech."""

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from simplemma.strategies.dictionaries import StreamDictionaryFactory

from spacy_tgif.lang.folders import language_words

_SHORTEST_STEM = 3
_REMEMBERED = 4096


class WordList:
    """Words are asked and given in lower case. It is read when the first one is asked."""

    def __init__(self, lang: str) -> None:
        self._rules = language_words(lang).lemmas

    @cached_property
    def _lemma(self) -> Callable[[str], str | None]:
        listed = StreamDictionaryFactory().get_dictionary(self._rules.word_list)
        return lru_cache(maxsize=_REMEMBERED)(listed.get)

    def lemmas(self, form: str, upos: str = "") -> list[str]:
        """Return the lemmas that a form may have with this tag, the likeliest first."""
        spellings = [form, form.capitalize()]
        if upos == "PROPN":  # A short one may be any abbreviation.
            spellings = spellings[1:] if len(form) > _SHORTEST_STEM else []
        elif upos == "NOUN" and self._rules.capital_nouns and self._lemma(spellings[1]):
            spellings = spellings[1:]  # In lower case it is another word.
        listed = filter(None, map(self._lemma, spellings))
        found = [lemma.lower().replace("_", "") for lemma in listed]  # It has "goed_keuren".
        return self._with_verbs(found) if found and upos == "VERB" else found

    def has_lemma(self, word: str, *, as_noun: bool = False) -> bool:
        is_capital = as_noun and self._rules.capital_nouns
        return word in self.lemmas(word, "NOUN") if is_capital else self._lemma(word) == word

    def verb_of(self, participle: str) -> str | None:
        """Return the verb of a participle that has an adjective's lemma, as in Czech."""
        verbs = (re.sub(old, new, participle) for old, new in self._rules.participles)
        return next((verb for verb in verbs if verb != participle and self.has_lemma(verb)), None)

    def _with_verbs(self, found: list[str]) -> list[str]:
        """The list takes many participles for adjectives, and gives those as lemmas."""
        lemma = found[0]
        if (further := self._lemma(lemma) or lemma) != lemma:
            return [*found, further.lower()]
        prefix = self._rules.participle_prefix
        for cut in range(2, len(lemma) - _SHORTEST_STEM) if prefix else ():
            stem = lemma[cut:]
            verb = self._lemma(prefix + stem) or prefix
            is_other = not verb.startswith(prefix) and not self.has_lemma(stem)
            if is_other and self.has_lemma(lemma[:cut] + verb):
                return [lemma[:cut] + verb]
        return found


@cache
def word_list(lang: str | None) -> WordList | None:
    return WordList(lang) if lang and language_words(lang).lemmas.word_list else None
