"""`EnhancedMatcher`: spaCy's DependencyMatcher, over enhanced edges."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_tgif.doc.graph.elements import Edge, Node
from spacy_tgif.doc.records import stored_sentences
from spacy_tgif.errors import InputError
from spacy_tgif.search.dictionaries import compile_dictionaries
from spacy_tgif.search.patterns import Pattern as CompiledPattern
from spacy_tgif.search.search import Uniqueness
from spacy_tgif.search.semgrex import compile_semgrex
from spacy_tgif.search.sentences import DocSentence
from spacy_tgif.search.tokens import TokenTests

Pattern = str | list[dict[str, Any]]
Match = tuple[int, list[int | None]]
OnMatch = Callable[["EnhancedMatcher", Doc | Span, int, list[Match]], object]


@dataclass
class _Rule:
    patterns: list[Pattern] = field(default_factory=list)
    compiled: list[CompiledPattern] = field(default_factory=list)
    token_keys: list[str] = field(default_factory=list)
    on_match: OnMatch | None = None


class EnhancedMatcher:
    """It finds DependencyMatcher's patterns, or Semgrex strings, in enhanced graphs."""

    def __init__(self, vocab: Vocab, *, validate: bool = False) -> None:
        self.vocab = vocab
        self._tokens = TokenTests(vocab, validate)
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
            for token_key, token_pattern in attributes.items():
                self._tokens.add(token_key, token_pattern)
        rule = self._rules.setdefault(self._hash(key), _Rule())
        rule.patterns += patterns
        rule.compiled += [pattern for pattern, _ in compiled]
        rule.token_keys += [name for _, attributes in compiled for name in attributes]
        rule.on_match = on_match

    def get(self, key: str | int, default: Any = None) -> Any:
        """Return the key's callback and patterns."""
        rule = self._rules.get(self._hash(key))
        return (rule.on_match, rule.patterns) if rule else default

    def remove(self, key: str | int) -> None:
        """Remove all the patterns under `key`."""
        if key not in self:
            raise InputError(f"no patterns were added under {key!r}")
        for token_key in self._rules.pop(self._hash(key)).token_keys:
            self._tokens.remove(token_key)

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
            (key, [None if token is None else token.i - start for token in match.values()])
            for key, match in self._search(doclike, lambda pattern: pattern.nodes, as_tokens=True)
        ]
        for index, (key, _) in enumerate(matches):
            if on_match := self._rules[key].on_match:
                on_match(self, doclike, index, matches)
        return matches

    def find(self, doclike: Doc | Span) -> list[dict[str, Any]]:
        """Return the distinct matches as the Token for each named node. No callback is run.

        A named edge has its Edge, and a named label or variable its text.
        """
        return [match for _, match in self._search(doclike, _named, as_tokens=True)]

    def find_nodes(self, doclike: Doc | Span) -> list[dict[str, Node | Edge | str | None]]:
        """Return what `find` does, but with the graph's Nodes, which may be empty nodes."""
        return [match for _, match in self._search(doclike, _named, as_tokens=False)]

    def _search(
        self,
        doclike: Doc | Span,
        names_of: Callable[[CompiledPattern], list[str]],
        *,
        as_tokens: bool,
    ) -> Iterator[tuple[int, dict[str, Any]]]:
        if not isinstance(doclike, (Doc, Span)):
            raise InputError(f"expected a Doc or a Span, not {type(doclike).__name__}")
        passed = self._tokens.run(doclike)
        stored = stored_sentences(doclike)
        sentences = [DocSentence(doclike.doc, each, self._tokens, passed) for each in stored]
        for key, rule in self._rules.items():
            for pattern in rule.compiled:
                names, unique = names_of(pattern), Uniqueness(pattern)
                for sentence in sentences:
                    for match in sentence.matches(pattern, names, unique, as_tokens=as_tokens):
                        yield key, match

    def _compile(self, pattern: Pattern) -> tuple[CompiledPattern, dict[str, Any]]:
        if isinstance(pattern, str):
            return compile_semgrex(pattern), {}
        self._patterns_added += 1
        return compile_dictionaries(pattern, f"EnhancedMatcher/{self._patterns_added}")

    def _hash(self, key: str | int) -> int:
        return self.vocab.strings.add(key) if isinstance(key, str) else key


def _named(pattern: CompiledPattern) -> list[str]:
    return pattern.named
