"""`EnhancedMatcher`: spaCy's DependencyMatcher, over enhanced edges."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from spacy.matcher import Matcher
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from spacy_tgif.errors import InputError
from spacy_tgif.graph.sentence_graph import sentence_graphs
from spacy_tgif.matching.dictionaries import compile_dictionaries
from spacy_tgif.matching.operators import TokenGraph
from spacy_tgif.matching.patterns import PatternNode
from spacy_tgif.matching.search import Search
from spacy_tgif.matching.semgrex import compile_semgrex

Pattern = str | list[dict[str, Any]]
Match = tuple[int, list[int | None]]
OnMatch = Callable[["EnhancedMatcher", Doc | Span, int, list[Match]], object]


@dataclass
class _Rule:
    patterns: list[Pattern] = field(default_factory=list)
    compiled: list[PatternNode] = field(default_factory=list)
    matcher_keys: list[str] = field(default_factory=list)
    on_match: OnMatch | None = None


class EnhancedMatcher:
    """It finds DependencyMatcher's patterns, or Semgrex strings, in enhanced graphs."""

    def __init__(self, vocab: Vocab, *, validate: bool = False) -> None:
        self.vocab = vocab
        self._tokens = Matcher(vocab, validate=validate)
        self._rules: dict[int, _Rule] = {}
        self._patterns_added = 0

    def add(
        self, key: str | int, patterns: list[Pattern], *, on_match: OnMatch | None = None
    ) -> None:
        """Add patterns under `key`, after any that it has."""
        if not isinstance(patterns, list):
            raise InputError("patterns must be a list; put a single pattern in one: [pattern]")
        if on_match is not None and not callable(on_match):
            raise InputError(f"on_match must be a function or None, not {on_match!r}")
        compiled = [self._compile(pattern) for pattern in patterns]
        for _, attributes in compiled:
            for matcher_key, token_pattern in attributes.items():
                self._tokens.add(matcher_key, [[token_pattern]])
        rule = self._rules.setdefault(self._hash(key), _Rule())
        rule.patterns += patterns
        rule.compiled += [node for node, _ in compiled]
        rule.matcher_keys += [name for _, attributes in compiled for name in attributes]
        rule.on_match = on_match

    def get(self, key: str | int, default: Any = None) -> Any:
        """Return the key's callback and patterns."""
        rule = self._rules.get(self._hash(key))
        return (rule.on_match, rule.patterns) if rule else default

    def remove(self, key: str | int) -> None:
        """Remove all the patterns under `key`."""
        if key not in self:
            raise InputError(f"no patterns were added under {key!r}")
        for matcher_key in self._rules.pop(self._hash(key)).matcher_keys:
            self._tokens.remove(matcher_key)

    def has_key(self, key: str | int) -> bool:
        """Return whether any patterns were added under `key`."""
        return key in self

    def __contains__(self, key: str | int) -> bool:
        return self._hash(key) in self._rules

    def __len__(self) -> int:
        return len(self._rules)

    def __call__(self, doclike: Doc | Span) -> list[Match]:
        """Return each match's key, and the index in `doclike` of the Token for each pattern node.

        Negated nodes have no entry, and an optional node that is missing has None.
        """
        start = doclike.start if isinstance(doclike, Span) else 0
        matches: list[Match] = [
            (key, [None if token is None else token - start for token in tokens])
            for key, _, tokens in self._search(doclike)
        ]
        for index, (key, _) in enumerate(matches):
            if on_match := self._rules[key].on_match:
                on_match(self, doclike, index, matches)
        return matches

    def find(self, doclike: Doc | Span) -> list[dict[str, Token | None]]:
        """Return the matches as the Token for each named node. No callback is run."""
        return [
            {
                node.name: None if token is None else doclike.doc[token]
                for node, token in zip(pattern.reported(), tokens, strict=True)
                if node.name is not None
            }
            for _, pattern, tokens in self._search(doclike)
        ]

    def _search(self, doclike: Doc | Span) -> Iterator[tuple[int, PatternNode, list[int | None]]]:
        if not isinstance(doclike, Doc | Span):
            raise InputError(f"expected a Doc or a Span, not {type(doclike).__name__}")
        candidates = defaultdict(set)
        if len(self._tokens):
            start = doclike.start if isinstance(doclike, Span) else 0
            for key, index, _ in self._tokens(doclike, allow_missing=True):
                candidates[self.vocab.strings[key]].add(start + index)
        graphs = map(TokenGraph, sentence_graphs(doclike))
        searches = [Search(doclike.doc, graph, candidates) for graph in graphs]
        for key, rule in self._rules.items():
            for pattern in rule.compiled:
                for search in searches:
                    yield from ((key, pattern, tokens) for tokens in search.matches(pattern))

    def _compile(self, pattern: Pattern) -> tuple[PatternNode, dict[str, Any]]:
        if isinstance(pattern, str):
            return compile_semgrex(pattern), {}
        self._patterns_added += 1
        return compile_dictionaries(pattern, f"EnhancedMatcher/{self._patterns_added}")

    def _hash(self, key: str | int) -> int:
        return self.vocab.strings.add(key) if isinstance(key, str) else key
