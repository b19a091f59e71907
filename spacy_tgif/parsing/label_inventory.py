"""Everything that the parser learns from a treebank besides weights."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from spacy_tgif.errors import InputError
from spacy_tgif.lang.spelling import folded
from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.ud.sentence import UNSET, Row, Sentence


@dataclass
class LabelInventory:
    """`inner_tags` has LEMMA, UPOS, XPOS and FEATS for the later words of multi-word tokens.

    spaCy tags Tokens, so this is all there is for a word that shares one (Portuguese "à").
    """

    basic: list[str]
    enhanced: list[str]
    lexicaliser: Lexicaliser
    inner_tags: dict[str, Sequence[str]]

    @classmethod
    def learn(
        cls,
        sentences: Sequence[Sentence],
        labels_of: Callable[[Sentence, Lexicaliser], Iterable[str]],
        *,
        min_count: int,
        head_side: bool,
    ) -> "LabelInventory":
        words = [word for sentence in sentences for word in sentence.words]
        if not any(sentence.has_graph for sentence in sentences):
            raise InputError(
                "the training data has no enhanced graphs: its DEPS column is empty; "
                "use a treebank with enhanced dependencies"
            )
        lexicaliser = Lexicaliser.learn(sentences, head_side=head_side)
        counts = Counter(label for each in sentences for label in labels_of(each, lexicaliser))
        enhanced = {label for label, count in counts.items() if count >= min_count}
        basic = {word.deprel for word in words} - {UNSET}
        # With these two, every edge has a label that it may take.
        always = {"root", "dep"}
        return cls(
            sorted(basic | always), sorted(enhanced | always), lexicaliser, _inner_tags(sentences)
        )

    def tag_inner_word(self, word: Row) -> None:
        unknown = (word.form, "X", UNSET, UNSET)
        word.lemma, word.upos, word.xpos, word.feats = self.inner_tags.get(
            folded(word.form), unknown
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "basic": self.basic,
            "enhanced": self.enhanced,
            "cue_lemmas": self.lexicaliser.lemmas,
            "attested": sorted(self.lexicaliser.attested),
            "inner_tags": self.inner_tags,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], *, head_side: bool) -> "LabelInventory":
        lexicaliser = Lexicaliser(stored["cue_lemmas"], set(stored["attested"]), head_side)
        return cls(stored["basic"], stored["enhanced"], lexicaliser, stored["inner_tags"])


def _inner_tags(sentences: Sequence[Sentence]) -> dict[str, Sequence[str]]:
    counts: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for sentence in sentences:
        for token in sentence.multiword_tokens:
            for word in sentence.words[token.first : token.last]:
                counts[folded(word.form)][word.lemma, word.upos, word.xpos, word.feats] += 1
    return {form: tags.most_common(1)[0][0] for form, tags in sorted(counts.items())}
