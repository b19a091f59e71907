"""The questions that the guidelines leave open, and a profile's answers to them."""

from collections.abc import Callable, Mapping

from spacy_tgif.enhancer.draft import Draft, Edge
from spacy_tgif.enhancer.profile import Profile
from spacy_tgif.enhancer.rules import Features, apply_rule
from spacy_tgif.ud.labels import relation_of

YES, NO = "yes", "no"
BARE = "[relation]"  # The guidelines' label without its subtype.
# Ways to spell one part of an edge's label, under placeholders such as "[case]".
Spellings = Mapping[str, Callable[[Draft, Edge], str]]


class Judge:
    """Each question comes with the guidelines' answer, which stands unless a rule says otherwise.

    A question's name starts with its kind of enhancement. The methods are told which edge is
    meant, so that `Observer` can answer from a treebank's graph instead.
    """

    guesses_objects = False  # Behind a relative word that is tagged as a conjunction.

    def __init__(self, profile: Profile, *, cautious: bool = False) -> None:
        self.profile, self.is_cautious = profile, cautious
        self._rules = profile.rules

    def accepts(
        self, question: str, node: int, head: int, usual: bool, features: Features, label: str = ""
    ) -> bool:
        """Say whether the graph has an edge from `head` to `node`, with `label` if one is given."""
        answer = self._answer(question, features)
        return usual if answer is None else answer == YES

    def opens_gap(self, remnants: list[int], features: Features) -> bool:
        """Say whether these remnants hang from an empty node."""
        return self._answer("gapping", features) != NO

    def label(self, question: str, node: int, head: int, usual: str, features: Features) -> str:
        """Return the edge's label, without its marker."""
        answer = self._answer(question, features)
        return relation_of(usual) if answer == BARE else answer or usual

    def spell(
        self,
        question: str,
        draft: Draft,
        node: int,
        edge: Edge,
        spellings: Spellings,
        usual: str,
        features: Features,
    ) -> str:
        """Return the marker or the case in the edge's label."""
        answer = self._answer(question, features)
        if answer is None:
            return usual
        return spellings[answer](draft, edge) if answer in spellings else answer

    def may_depart(self, question: str) -> bool:
        """Say whether the answer may differ from the guidelines', and so is worth asking for."""
        return question in self._rules

    def _answer(self, question: str, features: Features) -> str | None:
        rule = self._rules.get(question)
        return apply_rule(rule, features) if rule else None


class ThoroughJudge(Judge):
    """It keeps the subjects and antecedents that the guidelines give, even if a treebank does not.

    Facts and patterns rely on those edges in every language.
    """

    guesses_objects = True

    def accepts(
        self, question: str, node: int, head: int, usual: bool, features: Features, label: str = ""
    ) -> bool:
        if question == "relative-clauses/stays":
            return usual
        is_needed = (
            (question == "relative-clauses" and features["clause"] in ("acl", "acl:relcl"))
            or question == "relative-clauses/place"
            or (question == "shared-dependents" and features["slot"] == "subject")
            or (question == "control" and features["upos"] == "VERB")
        )
        return (usual and is_needed) or super().accepts(question, node, head, usual, features)
