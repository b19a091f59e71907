"""Whether a stop ends a sentence, after an abbreviation or inside quoted speech."""

from collections.abc import Iterator, Sequence

from spacy_tgif.segmentation.abbreviations import StopCues, is_initial, leads_on

# What a cue adds to the logit that a sentence starts at a word.
CERTAIN, LIKELY = 100.0, 6.0

_QUOTES = frozenset("\"'\u201c\u201d\u2019\u00ab\u00bb")
_OPENING_QUOTES = frozenset('"\u201c\u2018\u00ab')
_LONGEST_ABBREVIATION = 3
_LONGEST_SPEAKER = 4
_LONGEST_QUOTATION = 60


def punctuation_cues(
    forms: Sequence[str], is_joined: Sequence[bool], cues: StopCues
) -> Iterator[tuple[int, float]]:
    """Yield words that follow a doubtful stop, each with what to add to its logit."""
    for word, before in enumerate(forms[:-1], start=1):
        if before[-1] == "." and before[0].isalpha():
            yield word, -_abbreviation_goes_on(before, forms[word], cues)
        elif before in _QUOTES and word > 1 and is_joined[word - 2]:
            is_closing = forms[word - 2][-1] in "!?," and not is_joined[word - 1]
            yield word, -_quotation_goes_on(forms, word, cues) if is_closing else 0.0


def plain_stops(forms: Sequence[str], is_joined: Sequence[bool], cues: StopCues) -> list[int]:
    """Return the capitalised words that follow a word of some length, its stop and a space."""
    return [
        word
        for word in range(2, len(forms))
        if forms[word - 1] in (".", "!", "?")
        and is_joined[word - 2]
        and not is_joined[word - 1]
        and forms[word][0].isupper()
        and forms[word - 2].isalpha()
        and len(forms[word - 2]) > _LONGEST_ABBREVIATION
        and f"{forms[word - 2].lower()}." not in cues.abbreviations
    ]


def _quotation_goes_on(forms: Sequence[str], word: int, cues: StopCues) -> float:
    """Return how surely the sentence goes on at `word`, which follows a closing quote."""
    if _is_speech_tag(forms[word : word + _LONGEST_SPEAKER + 3], cues):
        is_named = _is_introduced(forms[max(word - _LONGEST_QUOTATION, 0) : word - 1], cues)
        return 0.0 if is_named and not forms[word].islower() else CERTAIN
    return -LIKELY if forms[word - 2] != "," and forms[word] in cues.words.openers else 0.0


def _abbreviation_goes_on(form: str, following: str, cues: StopCues) -> float:
    """Return how surely the sentence goes on after a word that ends in a stop."""
    is_numbered = following[0].isdigit() and cues.abbreviations.get(form.lower()) == "numbering"
    if is_numbered or leads_on(cues, form, following):
        return CERTAIN
    if is_initial(form):
        return -LIKELY if following in cues.words.openers else 2 * LIKELY
    # One that the list lacks, such as a user's special case, may well be a title.
    is_unlisted = form.lower() not in cues.abbreviations
    is_title = form.istitle() and is_unlisted and following not in cues.words.openers
    return LIKELY if is_title or following[0].isdigit() or following[0].islower() else 0.0


def _is_speech_tag(forms: Sequence[str], cues: StopCues) -> bool:
    """Return whether the words after a quotation say who spoke it."""
    if forms[0].islower():
        return True
    if not forms[0][0].isupper():
        return False
    for index, form in enumerate(forms[1 : _LONGEST_SPEAKER + 1], start=1):
        after = forms[index + 1] if index + 1 < len(forms) else "."
        if form in cues.words.speech:
            # "He" would have no capital in a tag, unless a spelling checker gave it one.
            if forms[0] in cues.words.openers and forms[0] not in cues.words.capitalised:
                return after == "."
            return after != ":" and after not in cues.words.reports
        if not form[0].isalpha() and form.lower() not in (*cues.words.possessives, "-"):
            break
    return False


def _is_introduced(forms: Sequence[str], cues: StopCues) -> bool:
    """Return whether the quotation that these words end in follows its verb: 'Ann asked, "...'."""
    opening = max((i for i, form in enumerate(forms) if form in _OPENING_QUOTES), default=0)
    before = [form for form in forms[max(opening - 2, 0) : opening] if form not in (",", ":")]
    return bool(before) and before[-1] in cues.words.speech
