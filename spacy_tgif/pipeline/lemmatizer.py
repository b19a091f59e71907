"""`tgif_lemmatizer`: a form and its tags in, a lemma out (Turku, section 3.3)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_tgif.doc.lemmas import set_lemmas, word_rows
from spacy_tgif.lang.invisible import visible
from spacy_tgif.lang.spelling import canonical, folded
from spacy_tgif.lemmas.dictionary import Dictionary
from spacy_tgif.lemmas.finder import Entry, LemmaFinder
from spacy_tgif.models.rewriter import RewriterModel, learn_rewriting
from spacy_tgif.models.torch.symbols import Source
from spacy_tgif.pipeline.base import DEFAULTS, Component, GetExamples, Scorer
from spacy_tgif.pipeline.dictionaries import load_dictionary
from spacy_tgif.ud.sentence import UNSET, Row

_CACHE_SIZE = 50_000


@Language.factory(
    "tgif_lemmatizer",
    default_config=DEFAULTS["tgif_lemmatizer"],
    requires=["token.pos", "token.morph"],
    assigns=["token.lemma"],
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(
    nlp: Language, name: str, model: RewriterModel, scorer: Scorer | None
) -> "Lemmatizer":
    """Rewrite a form and its tags into a lemma, with a sequence-to-sequence model.

    An input that the treebank has gets its commonest lemma there. The form stays unchanged if the
    model's output is empty or does not end, or if the form has more than 48 characters.
    """
    return Lemmatizer(nlp.vocab, model, name, scorer)


class Lemmatizer(Component):
    """The treebank's own lemmas come first; the model's are cached. On failure the form stands."""

    def __init__(
        self, vocab: Vocab, model: RewriterModel, name: str, scorer: Scorer | None
    ) -> None:
        super().__init__(vocab, model, name, scorer)
        self._counts: Counter[Source] = Counter()
        self._cache: dict[Source, str] = {}
        self._cached_for: object = None
        self._finder: tuple[object, LemmaFinder] | None = None

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        dictionary: str | None = None,
    ) -> None:
        """With a `dictionary`, a real word takes the place of a lemma that the model made up."""
        self.cfg["dictionary"] = load_dictionary(dictionary)
        pairs = Counter(_gold_pairs(get_examples()))
        self._counts = Counter(source for source, _ in pairs.elements())
        rarest_first = reversed(pairs.most_common())
        self.cfg["lexicon"] = {_key(source): lemma for (source, lemma), _ in rarest_first}
        self.model.initialize(X=list(self._counts), Y=[lemma for _, lemma in pairs])

    def predict(self, docs: Iterable[Doc]) -> list[list[str]]:
        sources = [[_source(row) for row in word_rows(doc)] for doc in docs]
        lexicon = self.cfg["lexicon"]
        if self._cached_for is not lexicon or len(self._cache) > _CACHE_SIZE:
            self._cache, self._cached_for = {}, lexicon  # Loading replaces the lexicon.
        cache = self._cache
        new = [s for own in sources for s in own if s not in cache and _key(s) not in lexicon]
        for source, lemma in zip(new, self.model.predict(new), strict=True):
            cache[source] = self._made_real(source, canonical(lemma or source.text))
        return [[lexicon.get(_key(source)) or cache[source] for source in own] for own in sources]

    def _made_real(self, source: Source, lemma: str) -> str:
        if not (dictionary := self.cfg.get("dictionary")):
            return lemma
        if self._finder is None or self._finder[0] is not dictionary:
            entries = (_entry(*each) for each in self.cfg["lexicon"].items())
            self._finder = dictionary, LemmaFinder(entries, Dictionary(dictionary))
        finder, (upos, *features) = self._finder[1], source.tags
        if finder.is_known(folded(lemma), upos):
            return lemma
        real = finder.real_lemma(source.text, upos, "|".join(features))
        return finder.in_case_of(source.text, upos, real) if real else lemma

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[str]]) -> None:
        for doc, lemmas in zip(docs, scores, strict=True):
            set_lemmas(doc, lemmas)

    def finish_update(self, sgd: Any) -> None:
        super().finish_update(sgd)
        self._cache = {}

    def _learn(self, examples: list[Example]) -> float:
        # The model serves new words, which are like the rare ones: so each type counts once.
        pairs = _gold_pairs(examples)
        drawn = {s: lemma for s, lemma in pairs if np.random.random() * self._counts[s] < 1}
        return learn_rewriting(self.model, drawn)


def _gold_pairs(examples: Iterable[Example]) -> Iterator[tuple[Source, str]]:
    rows = (row for example in examples for row in word_rows(example.reference))
    return ((_source(row), row.lemma) for row in rows if row.lemma != UNSET or row.form == UNSET)


def _source(row: Row) -> Source:
    features = () if row.feats == UNSET else row.feats.split("|")
    return Source(visible(row.form), (row.upos, *features))


def _key(source: Source) -> str:
    return "\t".join([source.text, *source.tags])


def _entry(key: str, lemma: str) -> Entry:
    form, upos, *features = key.split("\t")
    return Entry(form, upos, "|".join(features), lemma, 1)
