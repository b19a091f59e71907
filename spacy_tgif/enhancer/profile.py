"""Profiles: a treebank's conventions and a language's word lists, as data."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from spacy_tgif.enhancer.register import Register
from spacy_tgif.enhancer.rules import Rule
from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import ENHANCER, read_data
from spacy_tgif.ud.kinds import ALL_KINDS, Kind

_FORMAT = 1


@dataclass(frozen=True)
class Profile:
    """A treebank's conventions, and a few word lists for its language. The defaults are UD's.

    These are written, and are not complete:

    - `sources`: The treebank files to count.
    - `subject_control`: Verbs such as "promise", whose subject controls despite an object.
    - `oblique_control`: Verbs with the adposition of their controller, such as "demander à".

    These are counted, except that the first two are written where the sources have no graphs:

    - `kinds`: The enhancements of which the treebank has at least 15% of the guidelines' edges.
    - `rules`: For each of the enhancer's choices, a small decision tree of the cases where the
      treebank departs from the guidelines.
    - `relative_words`: Lemmas that open a relative clause. One that the treebank tags as a
      conjunction must be written in.
    - `contractions`: The adposition in a token such as "du", for parsers that leave it whole.
    - `nouns_have_case`: Whether labels show case. It is false where only pronouns have one.
    - `register`: The labels that UD has registered for the language.
    """

    kinds: frozenset[Kind] = ALL_KINDS
    rules: dict[str, Rule] = field(default_factory=dict)
    relative_words: frozenset[str] = frozenset()
    subject_control: frozenset[str] = frozenset()
    oblique_control: frozenset[str] = frozenset()
    contractions: dict[str, str] = field(default_factory=dict)
    nouns_have_case: bool = True
    sources: tuple[str, ...] = ()
    register: Register = field(default_factory=Register)

    def written_part(self) -> "Profile":
        """Return the lists that no treebank marks, and that a profile's author therefore writes."""
        return Profile(subject_control=self.subject_control, oblique_control=self.oblique_control)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": _FORMAT,
            "sources": list(self.sources),
            "kinds": [kind.value for kind in Kind if kind in self.kinds],
            "nouns_have_case": self.nouns_have_case,
            "relative_words": sorted(self.relative_words),
            "subject_control": sorted(self.subject_control),
            "oblique_control": sorted(self.oblique_control),
            "contractions": dict(sorted(self.contractions.items())),
            "rules": self.rules,
            "register": self.register.to_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Profile":
        if data["format"] > _FORMAT:
            raise InputError(
                f"the enhancer's profile has format {data['format']}, and this release reads "
                f"up to {_FORMAT}; upgrade spacy_tgif"
            )
        return cls(
            frozenset(map(Kind, data["kinds"])),
            data["rules"],
            frozenset(data["relative_words"]),
            frozenset(data["subject_control"]),
            frozenset(data["oblique_control"]),
            data["contractions"],
            data["nouns_have_case"],
            tuple(data["sources"]),
            Register.from_json(data.get("register", {})),
        )


@cache
def profile_for(lang: str | None) -> Profile:
    """Return the language's bundled profile, or the guidelines' defaults if it has none."""
    data = read_data(lang, ENHANCER)
    return Profile.from_json(data) if data else Profile()
