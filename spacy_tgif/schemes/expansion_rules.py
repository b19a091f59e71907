# ruff: noqa: RUF001
"""Each language's rules for multi-word tokens that the lexicon lacks (TGIF, section 4.3).

A rule is a regular expression and its replacement, in which spaces part the words. They rewrite
the lower-cased token in turn, so an affix that lies further inside comes later in the list.
A pipeline stores a copy: changing these affects new pipelines only.
"""

Rules = list[tuple[str, str]]

_MODALS = "could|might|must|should|would"
_AUXILIARIES = f"ai|are|ca|did|do|does|had|has|have|is|need|sha|was|were|wo|{_MODALS}"
_ENGLISH: Rules = [  # From the train sets of EWT and GUM.
    (r"^(\S+)(n't|'s|`s|'ll|'d|'ve|'re|'m)$", r"\1 \2"),
    (r"^(\S+)(n't|'d|'ll) ", r"\1 \2 "),
    (r"^(\S+s)'$", r"\1 '"),
    (rf"^({_AUXILIARIES})nt$", r"\1 nt"),
    (rf"^(i|you|s?he|it|we|they|that|there|who|what|{_MODALS})(ll|ve|re|d|m)$", r"\1 \2"),
    (r"^(can|gon|wan|got)(not|na|ta)$", r"\1 \2"),
    (r"^(\S+)s$", r"\1 s"),
]

_FRENCH: Rules = [  # From the train set of Sequoia.
    (r"^au(quel|dit)?$", r"à le\1"),
    (r"^du(quel|dit)?$", r"de le\1"),
    (r"^aux(quels|quelles|dite?s)?$", r"à les\1"),
    (r"^des(quels|quelles|dite?s)?$", r"de les\1"),
]

_ITALIAN_PREPOSITIONS = {"a": "a", "co": "con", "da": "da", "de": "di", "ne": "in", "su": "su"}
_ITALIAN_PRONOUN = "gli|l[oaie]|[mtscv]i|ne"
_ITALIAN: Rules = [  # From the dev set of ISDT.
    *((f"^{fused}l$", f"{alone} il") for fused, alone in _ITALIAN_PREPOSITIONS.items()),
    *(
        (f"^{fused}(?:l(l[oae'])|(i|gli))$", rf"{alone} \1\2")
        for fused, alone in _ITALIAN_PREPOSITIONS.items()
    ),
    (rf"^(\S{{2,}}?)({_ITALIAN_PRONOUN})$", r"\1 \2"),
    (r"^(\S+?(?:r|ndo))(glie|[mtscv]e) (?=l|ne)", r"\1 \2 "),
]

_SPANISH_PRONOUN = "me|te|se|nos|l[oae]s?"
_SPANISH: Rules = [  # From the dev set of GSD. A verb drops the accent that its pronouns gave it.
    (rf"^(\S{{2,}}?)({_SPANISH_PRONOUN}|(?<=[aei]r)os)$", r"\1 \2"),
    (r"^(\S*[áéíóú]\S*?|\S+r)(me|te|se|nos) (?=l)", r"\1 \2 "),
    *(
        (rf"^(\S*){stressed}(?=\S* )", rf"\1{plain}")
        for stressed, plain in zip(("á", "é", "(?<![eo])í", "ó", "ú"), "aeiou", strict=True)
    ),
]

_PORTUGUESE_PRONOUN = "me|te|se|vos|lhes?|[ln]?[oa]s?"
_PORTUGUESE_FUTURE = "ei|ás?|emos|ão|ia[sm]?|íamos"
_PORTUGUESE: Rules = [  # From the train set of Bosque.
    (rf"^(\S+r)-({_PORTUGUESE_PRONOUN})-({_PORTUGUESE_FUTURE})$", r"\1\3 \2"),
    (rf"^(\S+)-({_PORTUGUESE_PRONOUN})$", r"\1 \2"),
    (r"^(\S+)-se ", r"\1 se "),
]

_GERMAN_HOSTS = "auf|durch|für|hinter|über|um|unter|vor"
_GERMAN: Rules = [  # From UD's guidelines: the contractions that a small treebank lacks.
    (rf"^({_GERMAN_HOSTS})s$", r"\1 das"),
    (r"^(hinter|über|unter|vor)m$", r"\1 dem"),
]

_CZECH: Rules = [  # From the dev set of FicTree.
    (r"^a(by(?:ch|s|chom|ste)?)$", r"aby \1"),
    (r"^kdy(by(?:ch|s|chom|ste)?)$", r"když \1"),
    (r"^(s[ei])s$", r"jsi \1"),
    (r"^(o|na|za|pro)č$", r"\1 co"),
    (r"^(\S+)s$", r"\1 jsi"),
]

_FINNISH_HOSTS = {
    "ett": "että",
    "ell": "jos",
    "joll": "jos",
    "jott": "jotta",
    "kosk": "koska",
    "miks": "miksi",
    "mutt": "mutta",
    "vaikk": "vaikka",
    "ehk": "ehkä",
}
_FINNISH: Rules = [  # From the dev set of TDT: a conjunction or adverb, and the negative verb.
    (f"^{fused}((?:ei|en|et|emme|ette|eivät)(?:kö|pä|hän|kä)?)$", rf"{alone} \1")
    for fused, alone in _FINNISH_HOSTS.items()
]

_POLISH_NOUNS = (  # With "łem", these are nouns in the instrumental, and no past tense.
    r"(|u|od|po|prze|przy|roz|wy|współu)dzia|(|o|po|wy)strza|(|ka|za|cha)wa|(|na|o|u|za)pa"
    r"|cia|sza|cwa|kana|materia|sygna|kapita|genera|admira|kardyna|idea|fina|rytua|potencja"
    r"|orygina|trybuna|arsena|minera|kryszta|karnawa|krymina|peda|rega|mora|nabia|area|ty|py"
    r"|micha|rafa|bogumi"
)
_POLISH: Rules = [  # From UD's guidelines: the mobile endings of "być", the conditional, and "ń".
    (r"^(\S*?(?:ł[aoy]?|li|by|że|ś?my))(śmy|ście|m|ś)$", r"\1 \2"),
    (r"^(\S+[^aeiouyąę])(em|eś)$", r"\1 \2"),
    (r"^(\S+)(śmy|ście)$", r"\1 \2"),
    (r"^(\S+(?:ł[aoy]?|li))by\b", r"\1 by"),
    (r"^(do|dla|na|nade|o|ode|po|pode|przeze|we|za|ze)ń$", r"\1 ń"),
]

_ARABIC_PRONOUN = "هما|كما|ها|هم|هن|كم|كن|نا|ني|ه|ك"
_ARABIC: Rules = [  # From UD's guidelines: conjunction, preposition or future, stem, pronoun.
    (r"^([وف])(\S{2,})$", r"\1 \2"),
    (r"(^|^\S )لل(\S+)$", r"\1ل ال\2"),
    (r"(^|^\S )([بك])(ال\S{2,})$", r"\1\2 \3"),
    (r"(^|^\S )س([يتن]\S{2,})$", r"\1س \2"),
    (rf"(^|^\S )([بل])({_ARABIC_PRONOUN})$", r"\1\2 \3"),
    (rf"(^| )(?!ال)(\S{{2,}}?)({_ARABIC_PRONOUN})$", r"\1\2 \3"),
    (r"(^| )(عل|إل|لد)ي (?=\S+$)", r"\1\2ى "),
    (r"^([بلك])(\S{2,})$", r"\1 \2"),
    (r"^(\S+)ي$", r"\1 ي"),
]

# Tamil writes a vowel after a consonant as a sign on it, or not at all if the vowel is "a".
# Once the words are parted, the vowel stands alone and the consonant takes a virama.
_TAMIL_SIGNS = {"அ": "", "ஆ": "ா", "இ": "ி", "உ": "ு", "ஏ": "ே", "ஒ": "ொ", "ஓ": "ோ"}


def _tamil(vowel: str, rest: str, *, last: bool) -> tuple[str, str]:
    """Parts a word that starts with `vowel` from the first, which it ends or `last` not."""
    after = "$" if last else "(?= )"
    return rf"^(\S+?[க-ஹ]){_TAMIL_SIGNS[vowel]}({rest}){after}", rf"\1் {vowel}\2"


_TAMIL: Rules = [  # From the train set of TTB, with four endings from dev.
    (r"^([அஇ](?:ந்(?=ந)|ப்(?=ப)|ச்(?=ச)|க்(?=க)|த்(?=த)|ம்(?=ம)|வ்(?=வ)))(\S+[^்ே]|\S+[லன]்)$", r"\1 \2"),
    (r"^(\S*[\d-])([ஆஇஉ]\S+)$", r"\1 \2"),
    _tamil("இ", "லிருந்து", last=True),
    _tamil("இ", "ருக்கும்", last=True),
    (r"^(\S+)(ப்பட(?:ும்)?)$", r"\1 \2"),
    _tamil("உ", "ம்", last=True),
    _tamil("ஆ", "க(?:[கசதப]்)?|ன|னது|னதால்|கியதால்|று|வது|ம்", last=True),
    _tamil("ஏ", "யே|", last=True),
    _tamil("ஓ", "டு|", last=True),
    _tamil("உ", r"ள்ள\S*|டன்|ள்", last=True),
    _tamil("இ", r"ரு(?:ந்த|க்க|ப்ப)\S*|ல்லை|டம்", last=True),
    _tamil("ஒ", r"ட்டி", last=True),
    _tamil("அ", "டுத்து|ன்று|ற்ற", last=True),
    _tamil("ஆ", "கவ்|னால்", last=False),
    (r"^(\S+[க-ஹ])ும் (ஆன|ஏ)$", r"\1் உம் \2"),
    _tamil("உ", "ள்ளத்|டன்", last=False),
    _tamil("இ", "ருப்பத்|ருந்தத்|ருந்தால்|லிருந்த்|டம்", last=False),
    (r"^(\S+ப்)(பட்ட்) (?=உள்ள|இரு)", r"\1 \2 "),
    (r"^(\S+த்)(தக்க\S*)$", r"\1 \2"),
]

RULES: dict[str, Rules] = {
    "ar": _ARABIC,
    "cs": _CZECH,
    "de": _GERMAN,
    "en": _ENGLISH,
    "es": _SPANISH,
    "fi": _FINNISH,
    "fr": _FRENCH,
    "it": _ITALIAN,
    "pl": _POLISH,
    "pt": _PORTUGUESE,
    "ta": _TAMIL,
}

# The tokens that are surely multi-word ones, however seldom a treebank has them.
SURE: dict[str, str] = {
    "cs": r"(a|kdy)by(ch|s|chom|ste)?",
    "de": rf"({_GERMAN_HOSTS})s|(hinter|über|unter|vor)m|im|zu[mr]|vom|beim|ins|ans",
    "en": (
        r"[a-z]+(n't|'ll|'ve|'re|'m|'d)+"
        rf"|({_AUXILIARIES})nt|(i|you|we|they|who|{_MODALS})ve|(you|they|what)re"
        r"|(you|they|it|that|there)(ll|d)|(s?he|that|there|here|what|who|where|how)'?s"
    ),
    "es": (
        rf"\w*(á|[iy]é)ndo({_SPANISH_PRONOUN})+|\w*[áéíóú]\w*((me|te|se|nos)l[oa]s?|[ae]me|ate)"
        r"|\w{3,}([aei]r(se|l[oae]s?)|[ai]rnos)|(?!alarme|desarme|gendarme)\w{3,}arme"
        rf"|(dar|ver|ser|ir|oír|leer|usar|unir|hacer|tener|poner|decir)({_SPANISH_PRONOUN})"
    ),
    "fi": r"(ett|jott|mutt|miks|vaikk)(ei|en|et|emme|ette|eivät)(kö)?|ellei(vät)?|jollei",
    "fr": r"au|aux|(au|du)quel|(aux|des)quel(le)?s",
    "it": (
        r"((?!(gir|ghi|mir)andol)[a-z]{2,}[ae]ndo|dando|far|dar|dir|aver|esser)"
        rf"({_ITALIAN_PRONOUN})"
        r"|([a-z]{2,}([aei]r|[ae]ndo)|far|dar|dir)(glie|[mtscv]e)(l[oaie]|ne)"
        r"|[a-z]{2,}[aei]r(l[oaie]|gli)"
        r"|(?!(s|s?com|(ri)?ap)[cp]arsi|(risp|all|gend|dis)armi)[a-z]{2,}[ai]r([mscv]i|ne)"
    ),
    "pl": (
        r"\w{2,}((li|ły)(śmy|ście)|ł[ae]ś|(ł[aoy]?|li)by(m|ś|śmy|ście)?)"
        r"|(a|że|gdy|jak|choć)?by(m|ś|śmy|ście)"
        rf"|(?!\w*(sy|dzia)łam)\w+[aęiy]łam|(?!({_POLISH_NOUNS})łem$)\w+[aąiy]łem"
        r"|\w*(szed|sz|nalaz|jad|siad|pad|nios|wioz|mog|ciek|bieg)ł[ae]m"
    ),
    "pt": rf"\w{{2,}}-({_PORTUGUESE_PRONOUN})|\w+r-({_PORTUGUESE_PRONOUN})-({_PORTUGUESE_FUTURE})",
}

# Common words that only look like multi-word tokens.
WHOLE: dict[str, str] = {"pl": "jestem jesteś jesteśmy jesteście tyłem"}
