"""What Semgrex writes between a node's braces, and the values that labels share with it."""

import unicodedata
from collections.abc import Callable, Iterator

import regex

from spacy_tgif.search.attributes import (
    ATTRIBUTES,
    EITHER_TAG,
    IS_ROOT,
    MAPS,
    NO_ENTITY,
    SYNONYMS,
)
from spacy_tgif.search.mistakes import UNIVERSAL_TAGS, suggestion
from spacy_tgif.search.patterns import AttributeTest, Capture, StringTest
from spacy_tgif.search.scanner import Scanner

REGEX = r"/(?:\\.|[^/\\])*/"
_CAPTURE = r"#\d{1,3}%\w+"
_VALUE = rf"{REGEX}|[^\s;{{}}/](?:(?!{_CAPTURE})[^\s;{{}}])*"
_KEY = rf"{REGEX}|[^\s;:!?{{}}/]+"
# Java's [a-z&&[^aeiou]] and [a-d[m-p]] need the newer syntax, in which [[] would be an error.
_SET_OPERATION = regex.compile(r"&&|(?<!\\)\[[^]]*(?<!\\)\[\^?\w")
_ANY_VALUE = "__"
_CLOSED_SETS = {"upos": UNIVERSAL_TAGS, "empty": frozenset({"true", "false"})}


class DescriptionReader:
    """`declare` is called with each variable's name, just after it is read."""

    def __init__(self, scanner: Scanner, declare: Callable[[str], None]) -> None:
        self._text, self._declare = scanner, declare

    def tests(self, ignore_case: bool) -> Iterator[AttributeTest]:
        """Read a pair of braces."""
        self._text.expect(r"\{", "a node such as {lemma:buy} or {}")
        for _ in self._items():
            if self._text.take(r"\$"):
                yield AttributeTest(IS_ROOT, StringTest(frozenset(IS_ROOT)))
                continue
            name = self._attribute()
            if name not in MAPS:
                yield self._test(name, None, ignore_case)
                continue
            self._text.expect(r":\s*\{", "keys and values, as in feats:{Case:Gen}")
            for _ in self._items():
                yield self._test(name, self._text.expect(_KEY, "a key such as Case"), ignore_case)

    def string_test(self, value: str, ignore_case: bool = False) -> StringTest:
        """Make the test of a value that was just read. It applies to whole strings."""
        normal = unicodedata.normalize("NFC", value)
        if value == _ANY_VALUE:
            body = "(.+)"
        elif value.startswith("/"):
            body = normal[1:-1]
        else:
            # A bar separates alternatives, but some tags also have one in them.
            among = frozenset({value, normal, *normal.split("|")} - {""})
            if not ignore_case:
                return StringTest(among)
            body = "|".join(map(regex.escape, sorted(among)))
        flags = regex.I * ignore_case | regex.V1 * bool(_SET_OPERATION.search(body))
        try:
            regex.compile(body, flags)
            return StringTest(regex=regex.compile(rf"\A(?:{body})\Z", flags))
        except (regex.error, RecursionError, OverflowError) as error:
            self._text.fail(f"bad regular expression: {getattr(error, 'msg', 'too large')}", value)

    def captures(self, test: StringTest | None) -> tuple[Capture, ...]:
        """Read the variables, such as `#1%stem`, that follow a value."""
        expression, captures = test and test.regex, []
        while written := self._text.take(_CAPTURE):
            group, name = written[1:].split("%")
            if int(group) > (expression.groups if expression else 0):
                self._text.fail(f"the value has no group {group}; #0 is all of it", written)
            self._declare(name)
            captures.append(Capture(name, expression, int(group)))
        return tuple(captures)

    def _items(self) -> Iterator[None]:
        while not self._text.take(r"\}"):
            yield
            self._text.expect(r";|(?=\})", "; or }")

    def _attribute(self) -> str:
        if self._text.sees("#"):
            self._text.fail("{#} is for aligned graphs; an empty node is {empty:true}")
        name = self._text.expect(r"\w+", "an attribute such as lemma:buy, or }")
        known = (*ATTRIBUTES, EITHER_TAG)
        if SYNONYMS.get(name, name) not in known:
            hint = f"; a feature is written feats:{{{name}:...}}" if name[0].isupper() else ""
            self._text.fail(f"the attribute {name!r} is not one of {', '.join(known)}{hint}", name)
        return SYNONYMS.get(name, name)

    def _test(self, name: str, key: str | None, ignore_case: bool) -> AttributeTest:
        key_test = self.string_test(key) if key else None
        sign = self._text.expect("[!?]?:", ": after the attribute")
        written = self._text.expect(_VALUE, "a value, or /a regular expression/")
        is_any_entity = (name, written) == ("ner", _ANY_VALUE)
        value = self.string_test(
            rf"/(?!{NO_ENTITY}\Z)(.+)/" if is_any_entity else written, ignore_case
        )
        for choice in written.split("|") if value.among and name in _CLOSED_SETS else ():
            if choice not in (known := _CLOSED_SETS[name]):
                hint = suggestion(choice.upper(), known) or f"; use {', '.join(sorted(known))}"
                self._text.fail(f"{choice!r} is not a value of {name}{hint}", written)
        if sign == "!:" and self._text.sees(_CAPTURE):
            self._text.fail("a negated attribute has no value for a variable to take")
        captures = self.captures(value)
        return AttributeTest(name, value, key_test, sign, captures, f"{key or name}:{written}")
