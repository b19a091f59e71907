"""Whether a stop ends a sentence, after an abbreviation or inside quoted speech."""

from collections.abc import Iterator, Sequence

from spacy_tgif.text.abbreviation_lists import LISTS, NUMBERING
from spacy_tgif.text.abbreviations import OPENERS, abbreviations_of, is_initial, leads_on

# What a cue adds to the logit that a sentence starts at a word.
CERTAIN, LIKELY = 100.0, 6.0

# Titles and scholarly abbreviations are much the same in other languages.
_ABBREVIATIONS = abbreviations_of("en")
_ANY_ABBREVIATION = frozenset().union(*map(abbreviations_of, LISTS))
_QUOTES = frozenset("\"'\u201c\u201d\u2019\u00ab\u00bb")
_OPENING_QUOTES = frozenset('"\u201c\u2018\u00ab')
# After a verb of speech, these report something else: 'Ann said that...', 'Ann said: "...'.
_REPORTS = frozenset({":", "he", "if", "it", "she", "that", "they", "we", "whether"})
_LONGEST_ABBREVIATION = 3
_LONGEST_SPEAKER = 4
_LONGEST_QUOTATION = 60
_SPEECH = frozenset(
    """
    acknowledged added adds admitted advised agreed announced answered answers argued asked asks
    asserted barked bawled beamed begged bellowed blurted boasted boomed breathed cackled called
    calls cautioned challenged chanted cheered chimed chirped chuckled coaxed commanded commented
    complained conceded concluded confessed continued cooed countered cried cries croaked cursed
    declared demanded demands drawled echoed enquired exclaimed exclaims explained explains fumed
    gasped giggled grinned groaned growled grumbled grunted gushed hissed hollered howled huffed
    implored inquired insisted insists instructed interrupted jeered joked lamented laughed laughs
    moaned mocked mumbled murmured mused muttered mutters noted objected observed offered ordered
    panted persisted pleaded pressed proclaimed promised prompted protested queried questioned
    quipped rasped recalled recalls remarked reminded repeated replied replies responded responds
    retorted roared said says scoffed scolded screamed screams screeched shouted shouts shrieked
    sighed sighs snapped snaps snarled sneered snickered snorted sobbed spat spluttered sputtered
    squeaked squealed stammered stated stuttered suggested swore taunted teased tells texted thinks
    thought thundered told tweeted urged ventured wailed warned wept whimpered whined whispered
    whispers whooped wondered wonders writes wrote yelled yells yelped
    """.split()  # noqa: SIM905
)


def punctuation_cues(
    forms: Sequence[str], is_joined: Sequence[bool]
) -> Iterator[tuple[int, float]]:
    """Yield words that follow a doubtful stop, each with what to add to its logit."""
    for word, before in enumerate(forms[:-1], start=1):
        if before[-1] == "." and before[0].isalpha():
            yield word, -_abbreviation_goes_on(before, forms[word])
        elif before in _QUOTES and word > 1 and is_joined[word - 2]:
            is_closing = forms[word - 2][-1] in "!?," and not is_joined[word - 1]
            yield word, -_quotation_goes_on(forms, word) if is_closing else 0.0


def plain_stops(forms: Sequence[str], is_joined: Sequence[bool]) -> list[int]:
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
        and f"{forms[word - 2].lower()}." not in _ANY_ABBREVIATION
    ]


def _quotation_goes_on(forms: Sequence[str], word: int) -> float:
    """Return how surely the sentence goes on at `word`, which follows a closing quote."""
    if _is_speech_tag(forms[word : word + _LONGEST_SPEAKER + 3]):
        is_named = _is_introduced(forms[max(word - _LONGEST_QUOTATION, 0) : word - 1])
        return 0.0 if is_named and not forms[word].islower() else CERTAIN
    return -LIKELY if forms[word - 2] != "," and forms[word] in OPENERS else 0.0


def _abbreviation_goes_on(form: str, following: str) -> float:
    """Return how surely the sentence goes on after a word that ends in a stop."""
    is_numbered = following[0].isdigit() and _ABBREVIATIONS.get(form.lower()) == NUMBERING
    if is_numbered or leads_on(_ABBREVIATIONS, form, following):
        return CERTAIN
    if is_initial(form):
        return -LIKELY if following in OPENERS else 2 * LIKELY
    # One that the list lacks, such as a user's special case, may well be a title.
    is_title = form.istitle() and form.lower() not in _ABBREVIATIONS and following not in OPENERS
    return LIKELY if is_title or following[0].isdigit() or following[0].islower() else 0.0


def _is_speech_tag(forms: Sequence[str]) -> bool:
    """Return whether the words after a quotation say who spoke it."""
    if forms[0].islower():
        return True
    if not forms[0][0].isupper():
        return False
    for index, form in enumerate(forms[1 : _LONGEST_SPEAKER + 1], start=1):
        after = forms[index + 1] if index + 1 < len(forms) else "."
        if form in _SPEECH:
            # "He" would have no capital in a tag, unless a spelling checker gave it one.
            if forms[0] in OPENERS and forms[0] != "I":
                return after == "."
            return after not in _REPORTS
        if not form[0].isalpha() and form.lower() not in ("'s", "\u2019s", "-"):
            break
    return False


def _is_introduced(forms: Sequence[str]) -> bool:
    """Return whether the quotation that these words end in follows its verb: 'Ann asked, "...'."""
    opening = max((i for i, form in enumerate(forms) if form in _OPENING_QUOTES), default=0)
    before = [form for form in forms[max(opening - 2, 0) : opening] if form not in (",", ":")]
    return bool(before) and before[-1] in _SPEECH
