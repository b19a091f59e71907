"""Forms that a language's packaged dictionary lacks or misleads about, by part of speech.

A pipeline stores a copy with its dictionary: changing these affects new pipelines only.
"""

_NOUNS = """
    baddie beastie bestie emoji foodie franchisee freebie goalie indie kiddie mage newbie onesie
    quickie roomie selfie smoothie techie townie veggie wheelie
"""

SUPPLEMENTS: dict[str, dict[str, dict[str, str]]] = {
    "en": {
        "adj": {"eldest": "old", "farther": "far", "farthest": "far", "furthest": "far"},
        "noun": {f"{noun}s": noun for noun in _NOUNS.split()} | {"passersby": "passerby"},
        "verb": {
            form: verb
            for verb, forms in {
                "appall": "appalled appalling",
                "axe": "axed axes axing",
                "bathe": "bathed bathes bathing",
                "premiere": "premiered premiering",
                "putt": "putted",
                "singe": "singed",
                "strike": "stricken",
            }.items()
            for form in forms.split()
        },
    }
}
