"""How UD's words and multi-word tokens lie on a Doc's Tokens.

A multi-word token becomes one Token for each word, each a slice of its text; where it has too
few characters, one Token carries all its words. Whitespace Tokens carry none, and
invisible characters that stand alone are part of those.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import add
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.attrs import IDX, ORTH, SPACY
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab

from spacy_tgif.lang.invisible import is_gap, visible, visible_offsets, without_invisible
from spacy_tgif.lang.spelling import graphemes
from spacy_tgif.segmentation.paragraphs import is_paragraph_break

# On each Token of a multi-word token: (its text, its words' forms, whether it is the first).
FORMS = "tgif_forms"


def token_key(extension: str, offset: int) -> Any:
    """Return where `user_data` keeps a Token extension; spaCy shifts such keys with the text.

    It is typed as Any because spaCy's stubs admit only strings as keys.
    """
    return ("._.", extension, offset, None)


def keys_of(doc: Doc, *extensions: str) -> list[Any]:
    """Return the keys under which the Doc has values of these Token extensions."""
    keys: Any = (key for key in doc.user_data if isinstance(key, tuple) and len(key) > 2)
    return [key for key in keys if key[1] in extensions]


class TokenSpan(NamedTuple):
    """A UD token's place in a text, and its words' forms if it is a multi-word token."""

    start: int
    end: int
    forms: tuple[str, ...] = ()


@dataclass
class Words:
    """The table of a Doc's words, as parallel lists. Components share it, so none may change it."""

    forms: list[str] = field(default_factory=list)  # Without invisible characters.
    tokens: list[int] = field(default_factory=list)  # The index of the Token that carries it.
    texts: list[str] = field(default_factory=list)  # That Token's text, and its place.
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    is_joined: list[bool] = field(default_factory=list)  # More text follows it without a space.
    opens_token: list[bool] = field(default_factory=list)  # False inside a multi-word token.
    paragraph_starts: list[int] = field(default_factory=list)  # Indices of words.

    def __len__(self) -> int:
        return len(self.forms)

    def paragraphs(self) -> Iterator[range]:
        return (range(*bounds) for bounds in pairwise([*self.paragraph_starts, len(self)]))

    def surface_tokens(self, start: int = 0, stop: int | None = None) -> Iterator[range]:
        """Yield the words of each UD token among these words."""
        stop = len(self) if stop is None else stop
        firsts = [word for word in range(start, stop) if word == start or self.opens_token[word]]
        return (range(*bounds) for bounds in pairwise([*firsts, stop]))

    def token_spans(self) -> list[TokenSpan]:
        return [
            TokenSpan(
                self.starts[words.start],
                self.ends[words.stop - 1],
                tuple(self.forms[words.start : words.stop]) if len(words) > 1 else (),
            )
            for words in self.surface_tokens()
        ]


# Each table is kept beside the Tokens that it was built from, since a Doc can be retokenized.
_TABLES: WeakKeyDictionary[Doc, tuple[bytes, Words]] = WeakKeyDictionary()


def words_of(doc: Doc) -> Words:
    """Return the Doc's word table, which is built once for as long as its Tokens stay the same."""
    columns = doc.to_array([ORTH, IDX, SPACY])
    tokens, kept = columns.tobytes(), _TABLES.get(doc)
    if kept is None or kept[0] != tokens:
        kept = _TABLES[doc] = tokens, _build_table(doc, *columns.T.tolist())
    return kept[1]


def forget_words(doc: Doc) -> None:
    """Free the word table of a Doc that may be kept for long."""
    _TABLES.pop(doc, None)


def _build_table(doc: Doc, orths: list[int], starts: list[int], spaces: list[int]) -> Words:
    """Most Tokens are one word each, so whole columns are made first and the others mended."""
    texts = list(map(doc.vocab.strings.__getitem__, orths))
    is_clean = without_invisible(joined := " ".join(texts)) == joined
    forms = texts if is_clean else [" " if is_gap(text) else visible(text) for text in texts]
    # A caller's Token may itself begin or end with a space.
    is_joined = [
        not (space or form[-1].isspace() or following[0].isspace())
        for space, form, following in zip(spaces, forms, [*forms[1:], " "], strict=False)
    ]
    tokens = [index for index, form in enumerate(forms) if not form.isspace()]
    paragraph_starts = [0] if tokens else []
    if len(tokens) < len(texts):
        gaps = enumerate(pairwise(tokens), start=1)
        paragraph_starts += [
            word
            for word, (a, b) in gaps
            if b > a + 1 and is_paragraph_break("".join(texts[a + 1 : b]))
        ]
        texts, forms = ([column[index] for index in tokens] for column in (texts, forms))
        starts = [starts[index] for index in tokens]
        is_joined = [is_joined[index] for index in tokens]
    ends = list(map(add, starts, map(len, texts)))
    words = Words(
        [*forms], tokens, texts, starts, ends, is_joined, [True] * len(tokens), paragraph_starts
    )
    offsets = {key[2] for key in keys_of(doc, FORMS)}
    for offset in sorted(offsets.intersection(starts), reverse=True):
        word = bisect_left(starts, offset)
        inner, words.opens_token[word] = _stored_forms(doc.user_data, offset, texts[word])
        words.forms[word : word + 1] = map(visible, inner)
        if len(inner) > 1:
            _add_inner_words(words, word, len(inner) - 1)
    return words


def _add_inner_words(words: Words, word: int, count: int) -> None:
    """Let `count` more words share this word's Token. Their forms are in the table already."""
    shared: list[list[Any]] = [words.tokens, words.texts, words.starts, words.ends, words.is_joined]
    for column in shared:
        column[word:word] = [column[word]] * count
    words.opens_token[word + 1 : word + 1] = [False] * count
    later = bisect_right(words.paragraph_starts, word)
    words.paragraph_starts[later:] = [start + count for start in words.paragraph_starts[later:]]


def true_form(token: Token) -> str:
    return " ".join(_stored_forms(token.doc.user_data, token.idx, token.text)[0])


def continues_token(token: Token) -> bool:
    """Return whether a Token is a later slice of a multi-word token."""
    return not _stored_forms(token.doc.user_data, token.idx, token.text)[1]


def _stored_forms(user_data: Any, offset: int, text: str) -> tuple[Sequence[str], bool]:
    stored = user_data.get(token_key(FORMS, offset))
    # After merging, the record at a Token's offset describes a Token that is gone.
    return (stored[1], stored[2]) if stored and stored[0] == text else ((text,), True)


def build_doc(vocab: Vocab, text: str, spans: Iterable[TokenSpan]) -> Doc:
    """Build a Doc of exactly `text`, in which only whitespace may lie between the spans."""
    texts: list[str] = []
    spaces: list[bool] = []
    expanded = []
    position = 0
    for start, end, forms in [*spans, TokenSpan(len(text), len(text))]:
        if texts and position < start and _has_own_space(text[position:start]):
            spaces[-1] = True
            position += 1
        pieces = [text[position:start]] if position < start else []
        if forms:
            for number, (piece, carried) in enumerate(word_slices(text[start:end], forms)):
                expanded.append((len(texts) + len(pieces), (piece, carried, number == 0)))
                pieces.append(piece)
        elif start < end:
            pieces.append(text[start:end])
        texts += pieces
        spaces += [False] * len(pieces)
        position = end
    doc = Doc(vocab, words=texts, spaces=spaces)
    for index, record in expanded:
        doc.user_data[token_key(FORMS, doc[index].idx)] = record
        doc[index].norm_ = " ".join(record[1]).lower()
    if without_invisible(text) != text:
        _describe_as_visible(vocab, texts)
    return doc


def _has_own_space(gap: str) -> bool:
    """Whether a gap opens with the space of the Token before it, and the rest is still a gap."""
    return gap == " " or (gap[0] == " " and is_gap(gap[1:]))


def _describe_as_visible(vocab: Vocab, texts: list[str]) -> None:
    """Give each lexeme the `lower`, `norm` and flags, such as `is_punct`, of its visible part."""
    for text in texts:
        if (shown := without_invisible(text)) and shown != text:
            own: Any = vocab[text]
            other: Any = vocab[shown]
            own.flags, own.lower, own.norm = other.flags, other.lower, other.norm


def word_slices(surface: str, forms: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
    """Later words take as many characters as their forms have, so far as there are enough."""
    clusters = graphemes(without_invisible(surface))
    if len(clusters) < len(forms) or len(surface.split()) > 1:
        return [(surface, forms)]
    cuts = [len(clusters)]
    for words_before in range(len(forms) - 1, 0, -1):
        cuts.append(max(cuts[-1] - len(graphemes(forms[words_before])), words_before))
    offsets = visible_offsets(surface)
    bounds = pairwise([0, *(offsets[len("".join(clusters[:cut]))] for cut in reversed(cuts))])
    return [(surface[a:b], (form,)) for (a, b), form in zip(bounds, forms, strict=True)]
