"""Profiles learnt from treebanks, and treebanks completed with the kinds that they lack."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

from spacy_tgif.enhancer.checks import check_tree
from spacy_tgif.enhancer.draft import Draft
from spacy_tgif.enhancer.enhance import extend, redraw
from spacy_tgif.enhancer.judge import Judge
from spacy_tgif.enhancer.observer import Observer
from spacy_tgif.enhancer.profile import Profile
from spacy_tgif.enhancer.relatives import clauses_above, opens
from spacy_tgif.enhancer.rules import learn_rule
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import display_name
from spacy_tgif.lang.spelling import folded
from spacy_tgif.ud.kinds import ALL_KINDS, Kind
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import UNSET, Sentence, features_of

# A treebank has a kind of enhancement if it has this share of the edges that the guidelines give.
_LEAST_SHARE = 0.15


def learn_profile(sentences: Sequence[Sentence], base: Profile | None = None) -> Profile:
    """Count a treebank's conventions. Its trees give word lists, and its graphs give rules.

    The word lists of `base` carry over. A kind that the treebank has no occasion for counts as
    present, and follows the guidelines.
    """
    base = base or Profile()
    profile = replace(
        base.written_part(),
        relative_words=base.relative_words | _relative_words(sentences),
        contractions=base.contractions | _contractions(sentences),
        nouns_have_case=_nouns_have_case(sentences),
    )
    observer = _observe(sentences, profile)
    kinds = _kinds_seen(observer)
    lacking = {kind.value for kind in ALL_KINDS - kinds}
    rules = {
        question: rule
        for question, examples in sorted(observer.examples.items())
        if question.partition("/")[0] not in lacking and (rule := learn_rule(examples))
    }
    return replace(profile, kinds=kinds, rules=rules)


def profile_like(paths: Iterable[str], base: Profile, encoding: str = "utf-8") -> Profile:
    """Count the conventions of CoNLL-U files, each of which must have graphs."""
    sentences = []
    for path in paths:
        own = list(read_sentences(path, encoding))
        if not any(sentence.has_graph for sentence in own):
            raise InputError(
                f"{display_name(path)}: DEPS is empty, so there are no conventions to learn; "
                "give a treebank with enhanced graphs, or only a language"
            )
        for sentence in own:
            check_tree(sentence, display_name(path))
        sentences += own
    return learn_profile(sentences, base)


def kinds_in(sentences: Iterable[Sentence], profile: Profile) -> frozenset[Kind]:
    """Return the kinds of enhancement that a treebank's graphs do not lack."""
    return _kinds_seen(_observe(sentences, profile))


def complete(sentences: Sequence[Sentence], profile: Profile, kinds: Set[Kind] = ALL_KINDS) -> None:
    """Give one treebank's sentences a graph if they have none, and the `kinds` that it lacks."""
    if not any(word.deprel == "acl:relcl" for sentence in sentences for word in sentence.words):
        # A rule that relies on the subtype would find no relative clause here.
        rules = {name: rule for name, rule in profile.rules.items() if name != "relative-clauses"}
        profile = replace(profile, rules=rules)
    has = kinds_in(sentences, profile)
    for sentence in sentences:
        if not sentence.has_graph:
            redraw(sentence, Judge(profile), kinds)
        elif kinds - has:
            extend(sentence, Judge(profile), kinds - has, has=has)


def _observe(sentences: Iterable[Sentence], profile: Profile) -> Observer:
    observer = Observer(profile)
    for sentence in sentences:
        if sentence.has_graph:
            observer.observe(sentence)
    return observer


def _kinds_seen(observer: Observer) -> frozenset[Kind]:
    return frozenset(
        kind
        for kind in Kind
        if observer.found[kind.value] >= _LEAST_SHARE * observer.expected[kind.value]
    )


def _nouns_have_case(sentences: Sequence[Sentence]) -> bool:
    """A form that serves two cases, as all Romanian ones do, would give a label the wrong one."""
    nouns = [word for sentence in sentences for word in sentence.words if word.upos == "NOUN"]
    cases = [features_of(noun.feats).get("Case", ",") for noun in nouns]
    return 2 * sum("," not in case for case in cases) >= len(nouns)


def _contractions(sentences: Sequence[Sentence]) -> dict[str, str]:
    """Return the multi-word tokens of an adposition and an article, each with that adposition."""
    counts: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        for token in sentence.multiword_tokens:
            words = sentence.words[token.first - 1 : token.last]
            if [word.upos for word in words] == ["ADP", "DET"] and words[0].lemma != UNSET:
                counts[folded(token.form), words[0].lemma.lower()] += 1
    return dict(pair for pair, _ in reversed(counts.most_common()) if pair[0] != pair[1])


def _relative_words(sentences: Sequence[Sentence]) -> frozenset[str]:
    """Return the lemmas that have `ref`, or that open a noun's clause unusually often."""
    uses: Counter[str] = Counter()
    opening: Counter[str] = Counter()
    marked: Counter[str] = Counter()
    for sentence in sentences:
        draft = Draft(Sentence([replace(word, deps=[]) for word in sentence.words]))
        for node, word in enumerate(sentence.words, start=1):
            lemma = draft.lemma(node)
            marked[lemma] += any(dep.label == "ref" for dep in word.deps)
            if word.upos in ("PRON", "DET", "ADV") and "PronType=Prs" not in word.feats:
                uses[lemma] += 1
                opening[lemma] += any(
                    draft.relations[clause] == "acl"
                    and (draft.labels[clause] == "acl:relcl" or "Rel" in word.feats)
                    and opens(draft, node, part)
                    for clause, part, _ in clauses_above(draft, node)
                )
    return frozenset(
        lemma
        for lemma, count in uses.items()
        if opening[lemma] >= max(3, count / 4) or marked[lemma] >= max(2, count / 10)
    )
