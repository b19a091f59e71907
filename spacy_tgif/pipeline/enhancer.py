"""`tgif_enhancer`: enhanced graphs by rule, from the tokens, tags and UD tree of any pipeline."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from spacy_tgif.doc.boundaries import sentence_ranges
from spacy_tgif.doc.conversion import own_sentences, store_sentences, unparsed_sentences
from spacy_tgif.doc.languages import language_finder
from spacy_tgif.doc.words import Words, words_of
from spacy_tgif.enhancer.checks import check_length, is_ud_label
from spacy_tgif.enhancer.enhance import enhance
from spacy_tgif.enhancer.learning import learn_profile, profile_like
from spacy_tgif.enhancer.profile import Profile, profile_for
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.base import DEFAULTS, GetExamples, Scorer
from spacy_tgif.ud.kinds import parse_kinds
from spacy_tgif.ud.sentence import UNSET, Sentence, stated_language


@Language.factory(
    "tgif_enhancer",
    default_config=DEFAULTS["tgif_enhancer"],
    requires=["token.head", "token.dep"],
    assigns=["doc._.enhanced_graph"],
)
def make_enhancer(
    nlp: Language,
    name: str,
    lang: str | None,
    kinds: list[str] | None,
    without: list[str],
    cautious: bool,
    scorer: Scorer | None,
) -> "Enhancer":
    """Derive graphs from another pipeline's UD trees, by rule.

    - `lang`: The language whose profile to follow, in place of `nlp.lang`.
    - `kinds`: The enhancements to make, or `["all"]`, in place of those that the profile lists.
    - `without`: The enhancements to leave out.
    - `cautious`: Share nothing between conjuncts that look wrongly joined.
    """
    for other, component in nlp.pipeline:
        if nlp.get_pipe_meta(other).factory in ("parser", "beam_parser"):
            _check_labels(name, component.labels)  # type: ignore[attr-defined]
    return Enhancer(name, lang or nlp.vocab.lang, kinds, without, cautious, scorer)


class Enhancer(Pipe):
    """Writes nothing but the graph. It has no weights, and saves only its profile."""

    def __init__(
        self,
        name: str,
        lang: str,
        kinds: Sequence[str] | None,
        without: Sequence[str],
        cautious: bool,
        scorer: Scorer | None,
    ) -> None:
        self.name, self.profile, self.scorer = name, profile_for(lang), scorer
        self._lang, self._cautious = lang, cautious
        self._kinds = None if kinds is None else parse_kinds(kinds, f"{name}: kinds")
        self._without = parse_kinds(without, f"{name}: without")

    def __call__(self, doc: Doc) -> Doc:
        words = words_of(doc)
        if words and not doc.has_annotation("DEP"):
            raise InputError(
                f"{self.name} needs a basic tree, and this Doc has none; put it after a parser, "
                "or use tgif_graph, which parses the text itself"
            )
        sentences = self._trees(doc, words)
        kinds = (self.profile.kinds if self._kinds is None else self._kinds) - self._without
        language_of = language_finder(doc, self._lang)
        for sentence in sentences:
            if not stated_language(sentence.comments):
                sentence.state_language(language_of([word.form for word in sentence.words]))
            check_length(sentence, self.name)
            _check_labels(self.name, (word.deprel for word in sentence.words))
            enhance(sentence, self.profile, kinds, cautious=self._cautious)
        store_sentences(doc, words, sentences)
        return doc

    def initialize(
        self,
        get_examples: GetExamples = tuple,
        *,
        nlp: Language | None = None,
        like: str | None = None,
    ) -> None:
        """Learn conventions from the CoNLL-U file `like`, or else from the examples' graphs."""
        if like is not None:
            self.profile = profile_like([like], self.profile)
            return
        references = (example.reference for example in get_examples())
        gold = [each for doc in references for each in own_sentences(doc, words_of(doc))]
        if any(sentence.has_graph for sentence in gold):
            self.profile = learn_profile(gold, self.profile)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.json_dumps(self.profile.to_json()).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Enhancer":
        self.profile = Profile.from_json(srsly.json_loads(data))
        return self

    def to_disk(self, path: str | PathLike[str], *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / "profile.json").write_bytes(self.to_bytes())

    def from_disk(self, path: str | PathLike[str], *, exclude: Iterable[str] = ()) -> "Enhancer":
        return self.from_bytes((Path(path) / "profile.json").read_bytes())

    def _trees(self, doc: Doc, words: Words) -> list[Sentence]:
        """Return the Doc's sentences with the Tokens' trees, keeping what is stored about them."""
        ranges = sentence_ranges(doc, words)
        sentences = own_sentences(doc, words)
        if [len(sentence.words) for sentence in sentences] != [len(own) for own in ranges]:
            sentences = list(unparsed_sentences(doc, words, ranges))
        for sentence, own in zip(sentences, ranges, strict=True):
            tokens = words.tokens[own.start : own.stop]
            # Words that share a Token have more of a tree than the Token can show.
            if len(set(tokens)) == len(tokens) or not sentence.words[0].is_attached:
                _copy_tree(doc, tokens, sentence)
        return sentences


def _copy_tree(doc: Doc, tokens: list[int], sentence: Sentence) -> None:
    """Give the words their Tokens' heads and labels, with one root and without whitespace."""
    numbers: dict[int, int] = {}
    for number, index in enumerate(tokens, start=1):
        numbers.setdefault(index, number)
    for number, (index, word) in enumerate(zip(tokens, sentence.words, strict=True), start=1):
        token = doc[index]
        word.upos = "X" if word.upos == UNSET else word.upos
        if numbers[index] == number:
            word.head = next((numbers[up.i] for up in token.ancestors if up.i in numbers), 0)
            word.deprel = "dep" if token.dep_ in ("", "ROOT", "root") else token.dep_
        else:
            word.head, word.deprel = numbers[index], "dep"
    tops = [word for word in sentence.words if not word.head]
    root = next((word for word in tops if word.upos in ("VERB", "AUX")), tops[0])
    for word in tops:
        word.head = root.id.word
    root.head, root.deprel = 0, "root"


def _check_labels(name: str, labels: Iterable[str]) -> None:
    if foreign := sorted({label for label in labels if not is_ud_label(label)}):
        raise InputError(
            f"{name} needs a tree with UD's labels, and this pipeline's has others "
            f'({", ".join(foreign[:6])}); use nlp.add_pipe("tgif_graph") instead, which parses '
            "the text itself"
        )
