"""Clitics that are tokens of their own, which a treebank of written prose is too small to show.

A pipeline's tokenizer stores a copy: changing these affects only the tokens of new pipelines.
"""

_FRENCH_PRONOUN = "je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|les?|la|lui|leur|y|en"
_BEFORE_ES = "geht|gibt|gab|ging|ist|war|wär|wird|hat|hab|macht|tut|wenn|wie|ob|ich|du|man"

# Each is a regular expression that ignores case, in which every match is one token.
CLITICS = {
    "de": rf"(?<=\b(?:{_BEFORE_ES}))'s\b",
    "fr": (
        # These only look as if they had one: "Aix-en-Provence".
        r"\brendez-vous\b|(?<![\w-])(?-i:\p{Lu}\p{L}*(?:-\p{L}+)*-\p{Lu}\p{Ll}+)(?![\w-])"
        rf"|(?<=\p{{L}})(?:-t)?-(?:{_FRENCH_PRONOUN})(?=(?:-(?:{_FRENCH_PRONOUN}))?(?![\w'-]))"
    ),
}
