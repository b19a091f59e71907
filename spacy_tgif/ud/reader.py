"""CoNLL-U files to sentences. Every fault is an InputError with file, line and cause."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from os import PathLike

from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import display_name, read_lines
from spacy_tgif.ud.columns import COLUMNS, in_standard_columns
from spacy_tgif.ud.sentence import ROOT, UNSET, Dependency, NodeId, Row, Sentence, SurfaceToken
from spacy_tgif.ud.trees import find_cycle

MAX_SENTENCE_CHARACTERS = 2_000_000

_NUMBER = "(0|[1-9][0-9]{0,8})"
_NODE_ID = re.compile(rf"{_NUMBER}(?:\.(?!0){_NUMBER})?")
_RANGE = re.compile(f"{_NUMBER}-{_NUMBER}")
_FEATURES = re.compile(r"_|[^=|\s]+=[^=|\s]+(\|[^=|\s]+=[^=|\s]+)*")
_FIRST_ROW = re.compile(r"(1|1-[0-9]+|0\.1)\t")
_BEFORE_FIRST_WORD = re.compile(r"(1-|0\.)[0-9]+\t")

Block = list[tuple[int, str]]  # A sentence's lines, each with its number in the file.


def read_sentences(path: str | PathLike[str], encoding: str = "utf-8") -> Iterator[Sentence]:
    return parse_sentences(read_lines(path, encoding), display_name(path))


def read_gold(path: str, encoding: str = "utf-8") -> list[Sentence]:
    """Read the sentences to score against, of which there must be some."""
    if gold := list(read_sentences(path, encoding)):
        return gold
    raise InputError(f"{display_name(path)}: no sentences to score against")


def parse_sentences(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    return (parse_block(block, name) for block in sentence_blocks(lines, name))


def sentence_blocks(lines: Iterable[str], name: str) -> Iterator[Block]:
    """Yield each sentence's lines, which is far quicker than reading what they say."""
    block: Block = []
    characters, has_rows = 0, False
    for number, line in in_standard_columns(lines, name):
        is_blank = not line.strip()
        # A comment or a first word also ends a sentence, so that a lost blank line does no harm.
        if has_rows and (is_blank or line[0] == "#" or _FIRST_ROW.match(line)):
            yield block
            block, characters, has_rows = [], 0, False
        if is_blank:
            continue
        block.append((number, line))
        characters += len(line)
        has_rows = has_rows or (line[0] != "#" and not _BEFORE_FIRST_WORD.match(line))
        if characters > MAX_SENTENCE_CHARACTERS:
            raise InputError(
                f"{name}:{block[0][0]}: this sentence's lines are over the limit of "
                f"{MAX_SENTENCE_CHARACTERS} characters; split it, or check that the file is CoNLL-U"
            )
    if block:
        yield block


def parse_block(block: Block, name: str) -> Sentence:
    builder = _SentenceBuilder(name)
    for number, line in block:
        builder.add(line, number)
    return builder.finish()


@lru_cache(maxsize=4096)
def _node_id(value: str) -> NodeId | None:
    match = _NODE_ID.fullmatch(value)
    return NodeId(int(match[1]), int(match[2] or 0)) if match else None


class _SentenceBuilder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.sentence = Sentence()
        self.line = 0
        self._lines: dict[NodeId, int] = {}
        self._last_id = ROOT
        self._last_range_line = 0

    def add(self, line: str, number: int) -> None:
        self.line = number
        self.sentence.line = self.sentence.line or number
        if line[0] == "#":
            self.sentence.comments.append(line)
            return
        columns = self._split(line)
        if node_id := _node_id(columns[0]):
            self._add_node(node_id, columns)
        elif bounds := _RANGE.fullmatch(columns[0]):
            self._add_range(int(bounds[1]), int(bounds[2]), columns)
        else:
            raise self._error(f"ID {columns[0]!r} should look like 3, 3-4 or 3.1")

    def finish(self) -> Sentence:
        words, ranges = self.sentence.words, self.sentence.multiword_tokens
        if not words:
            raise self._error("the last sentence has no words; is the file cut short?")
        past_the_end = f"is past the sentence's {len(words)} words"
        if ranges and ranges[-1].last > len(words):
            bounds = f"{ranges[-1].first}-{ranges[-1].last}"
            raise self._error(f"range {bounds} {past_the_end}", self._last_range_line)
        for row in self.sentence.nodes:
            if row.head is not None and row.head > len(words):
                raise self._error(f"HEAD {row.head} {past_the_end}", self._lines[row.id])
            for head, *_ in row.deps:
                if head != ROOT and head not in self._lines:
                    cause = f"DEPS names the head {head}, which is not in the sentence"
                    raise self._error(cause, self._lines[row.id])
        if cycle := find_cycle([0, *(word.head or 0 for word in words)]):
            path = " -> ".join(map(str, [*cycle, cycle[0]]))
            cause = f"HEAD makes a cycle ({path}); every word must lead to the root"
            raise self._error(cause, self._lines[NodeId(cycle[0])])
        return self.sentence

    def _split(self, line: str) -> list[str]:
        # The `conllu` package would also split on two spaces, accept short rows and cut MISC
        # values at a second "=".
        columns = line.rstrip().split("\t")
        if len(columns) != len(COLUMNS):
            spaced = len(columns) < len(COLUMNS) <= len(line.split())
            hint = "; separate them with tabs, not spaces" if spaced else ""
            raise self._error(f"expected 10 tab-separated columns, found {len(columns)}{hint}")
        if not all(map(str.strip, columns)):
            column = COLUMNS[[value.strip() for value in columns].index("")]
            raise self._error(f"{column} is empty; write _ for no value")
        return columns

    def _add_node(self, node_id: NodeId, columns: list[str]) -> None:
        _, form, lemma, upos, xpos, feats, head, deprel, deps, misc = columns
        word, empty = self._last_id
        if node_id != (word + 1, 0) and node_id != (word, empty + 1):
            raise self._error(f"ID {node_id} is out of order; expected {word + 1}")
        if not _FEATURES.fullmatch(feats):
            raise self._error(f"FEATS {feats!r} should look like Case=Nom|Number=Sing, or be _")
        row = Row(
            node_id,
            form,
            lemma,
            upos,
            xpos,
            feats,
            self._head(head),
            "root" if deprel == "ROOT" else deprel,  # As spaCy spells it.
            self._deps(deps),
            misc,
        )
        (self.sentence.empty_nodes if node_id.empty else self.sentence.words).append(row)
        self._last_id = node_id
        self._lines[node_id] = self.line

    def _add_range(self, first: int, last: int, columns: list[str]) -> None:
        ranges = self.sentence.multiword_tokens
        overlaps = bool(ranges) and ranges[-1].last >= first
        if first != len(self.sentence.words) + 1 or last <= first or overlaps:
            raise self._error(
                f"range {first}-{last} must stand right before its first word, "
                "cover two words or more, and overlap no other range"
            )
        for index in (2, 3, 4, 6, 7, 8):
            if columns[index] != UNSET:
                raise self._error(f"{COLUMNS[index]} of a range must be _; annotate its words")
        ranges.append(SurfaceToken(first, last, columns[1], columns[5], columns[9]))
        self._last_range_line = self.line

    def _head(self, value: str) -> int | None:
        if value == UNSET:
            return None
        head = _node_id(value)
        if head is None or head.empty:
            raise self._error(f"HEAD {value!r} should be a word's number, 0 or _")
        return head.word

    def _deps(self, value: str) -> list[Dependency]:
        deps = []
        for pair in value.split("|") if value != UNSET else ():
            number, _, label = pair.partition(":")
            head = _node_id(number)
            if head is None or label.split() != [label]:
                raise self._error(f"DEPS {value!r} should look like 2:nsubj|4:obj, or be _")
            deps.append(Dependency(head, label))
        return deps

    def _error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}:{line or self.line}: {cause}")
