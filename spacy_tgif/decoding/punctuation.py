"""Stops that do not end a sentence: those of abbreviations, and those inside quoted speech."""

from collections.abc import Iterator, Sequence

from spacy_tgif.text.abbreviations import NUMBERING, abbreviations_of, leads_on

# What a cue adds to the logit that a sentence starts at a word.
CERTAIN, LIKELY = 100.0, 6.0

# Titles and scholarly abbreviations are much the same in other languages.
_ABBREVIATIONS = abbreviations_of("en")
_QUOTES = frozenset("\"'\u201c\u201d\u2019\u00ab\u00bb")
_LONGEST_SPEAKER = 4
_SPEECH = frozenset(
    """
    added adds admitted agreed announced answered answers argued asked asks barked begged bellowed
    blurted called calls cheered complained continued cried cries declared demanded echoed
    exclaimed exclaims explained explains gasped giggled groaned growled grumbled hissed howled
    inquired insisted interrupted joked laughed moaned mumbled murmured muttered ordered pleaded
    protested queried remarked repeated replied replies responded retorted roared said says
    screamed screams shouted shouts shrieked sighed snapped snarled sobbed squealed stammered
    suggested teased thought told tweeted urged wailed warned whined whispered whispers wondered
    wonders writes wrote yelled yells yelped
    """.split()  # noqa: SIM905
)
# With a capital, these start a sentence of their own.
_NO_NAMES = frozenset("A An And But He It No Nobody She So That The Then They This We You".split())  # noqa: SIM905


def punctuation_cues(
    forms: Sequence[str], is_joined: Sequence[bool]
) -> Iterator[tuple[int, float]]:
    """Yield words that follow a false stop, each with what to add to its logit."""
    for word, before in enumerate(forms[:-1], start=1):
        if before[-1] == "." and before[0].isalpha():
            yield word, -_abbreviation_goes_on(before, forms[word])
        elif before in _QUOTES and word > 1 and is_joined[word - 2]:
            is_closing = forms[word - 2][-1] in "!?," and not is_joined[word - 1]
            if is_closing and _is_speech_tag(forms[word : word + _LONGEST_SPEAKER + 3]):
                yield word, -CERTAIN


def _abbreviation_goes_on(form: str, following: str) -> float:
    """Return how surely the sentence goes on after a word that ends in a stop."""
    is_numbered = following[0].isdigit() and _ABBREVIATIONS.get(form.lower()) == NUMBERING
    if is_numbered or leads_on(_ABBREVIATIONS, form):
        return CERTAIN
    if len(form) == 2 and form.isupper():
        return -LIKELY if following in _NO_NAMES or following == "I" else 2 * LIKELY
    return LIKELY if following[0].isdigit() or following[0].islower() else 0.0


def _is_speech_tag(forms: Sequence[str]) -> bool:
    """Return whether the words after a quotation say who spoke it."""
    if forms[0].islower():
        return True
    if forms[0] in _NO_NAMES or not forms[0][0].isupper():
        return False
    for index, form in enumerate(forms[1 : _LONGEST_SPEAKER + 1], start=1):
        if form in _SPEECH:
            # Otherwise it reports something else: 'Ann said that...', 'Ann said: "...'.
            return not {"that", ":", "if", "whether"} & set(forms[index + 1 : index + 2])
        if not form[0].isalpha() and form.lower() not in ("'s", "\u2019s", "-"):
            break
    return False
