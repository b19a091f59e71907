"""What a language's `words.toml` may say. A list of words is one string, with spaces between them.

A trained tokenizer or expander stores a copy of what it uses, so a change to its lists reaches
only the shipped pipelines and new ones.
"""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

WordList = Annotated[frozenset[str], BeforeValidator(str.split)]
# A title stands before a name, and something always follows a leading abbreviation. One of
# numbering is also a word, and so is an abbreviation only before a number.
AbbreviationKind = Literal["title", "leading", "numbering", "other"]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Tokens(_Section):
    clitics: str = ""  # A regular expression that ignores case, in which each match is one token.
    takes_spacys_abbreviations: bool = False  # Beside those that are listed here.


class Contractions(_Section):
    """Multi-word tokens that a treebank's lexicon lacks (TGIF, section 4.3).

    A rule is a regular expression and its replacement, in which spaces part the words. They rewrite
    the lower-cased token in turn, so an affix that lies further inside comes later in the list.
    """

    rules: list[tuple[str, str]] = []
    sure: str | None = None  # The tokens that are surely multi-word ones, however rare they are.
    whole: str | None = None  # Those that only look like them.


class Sentences(_Section):
    openers: WordList = frozenset()  # With their capital they start a sentence, and no name.
    capitalised: WordList = frozenset()  # Those of them that always have it.
    dangling: WordList = frozenset()  # No heading ends in one of these.
    speech: WordList = frozenset()  # Verbs that say who spoke a quotation.
    reports: WordList = frozenset()  # After such a verb, these report something else: "said that".
    possessives: WordList = frozenset()  # Clitics inside a speaker's name: "Ann's son said".


class Tags(_Section):
    verbs: dict[str, re.Pattern[str]] = {}  # Features, with the start of the forms that have them.
    spacy_has_other_labels: bool = False  # Its noun chunker for the language does not read UD's.


class Objects(_Section):
    """A `marker` that looks like a preposition, and often only marks an object: "vio a Ada"."""

    marker: str = ""
    needs_article: bool = False  # Or else a negation, or an adjective: "du lait", "pas de lait".
    verbs: WordList = frozenset()  # Those after which it is a real preposition.
    nouns: WordList = frozenset()  # And those before which it is: "a los diez años".


class Convention(_Section):
    """A way of the language's main treebank, which the shipped parser could not learn from it.

    The patterns match the start of "relation UPOS lemma features". A `word` under such a `head`
    gets the `label`, `unless` it has such a dependent. With `takes`, the word takes the head's
    place and those of its dependents, and the head gets the label. An `aux` or `cop` becomes AUX.
    """

    word: re.Pattern[str]
    head: re.Pattern[str] = re.compile("")
    unless: re.Pattern[str] | None = None
    label: str
    takes: re.Pattern[str] | None = None


class Lemmas(_Section):
    """`corrections` has, by part of speech, lemmas with the forms that the dictionary lacks."""

    perfect_clitics: WordList = frozenset()  # Auxiliaries that may be either of two verbs: "'s".
    perfect: str = ""  # Their lemma in a perfect.
    perfect_cues: WordList = frozenset()  # Words that show one, however they are tagged.
    word_list: str = ""  # simplemma's code for the list that checks the guesses.
    capital_nouns: bool = False  # Whether that list spells nouns with a capital.
    participle_prefix: str = ""  # Another prefix takes its place: "gezogen", "hinterzogen".
    negative_prefix: str = ""  # A negated verb has the lemma of the plain one.
    participles: list[tuple[str, str]] = []  # Rules from one that is tagged ADJ to its verb.
    part_marks: str = ""  # What treebanks put between a lemma's parts, and dictionaries do not.
    unwritten: str = ""  # What they put into lemmas and text leaves out, such as Arabic vowels.
    corrections: dict[str, dict[str, WordList]] = {}


class LanguageWords(_Section):
    """Abbreviations are in lower case, and without their last stop.

    A language whose treebanks make that stop a token of its own needs none.
    """

    macrolanguage: str | None = None  # Its code in UD and in the identifier, if that differs.
    abbreviations: dict[AbbreviationKind, WordList] = {}
    tokens: Tokens = Tokens()
    contractions: Contractions = Contractions()
    sentences: Sentences = Sentences()
    tags: Tags = Tags()
    objects: Objects = Objects()
    conventions: list[Convention] = []
    lemmas: Lemmas = Lemmas()

    def abbreviation_kinds(self) -> dict[str, str]:
        """Return the kind of each abbreviation, with its full stop."""
        lists = self.abbreviations.items()
        return {f"{stem}.": kind for kind, stems in lists for stem in sorted(stems)}
