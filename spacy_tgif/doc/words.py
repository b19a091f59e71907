"""How UD's words and multi-word tokens lie on a Doc's Tokens.

A multi-word token becomes one Token for each word, each a slice of its text; where it has too
few characters, one Token carries all its words. Whitespace Tokens carry none.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab

from spacy_tgif.text.paragraphs import is_paragraph_break
from spacy_tgif.text.spelling import graphemes

# On each Token of a multi-word token: (its text, its words' forms, whether it is the first).
FORMS = "tgif_forms"


def token_key(extension: str, offset: int) -> Any:
    """Where `user_data` keeps a Token extension; spaCy shifts such keys with the text.

    Typed as Any because spaCy's stubs admit only strings as keys.
    """
    return ("._.", extension, offset, None)


class TokenSpan(NamedTuple):
    """A UD token's place in a text, and its words' forms if it is a multi-word token."""

    start: int
    end: int
    forms: tuple[str, ...] = ()


@dataclass
class Words:
    """A Doc's words, as parallel lists."""

    forms: list[str] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)  # The index of the Token that carries it.
    starts: list[int] = field(default_factory=list)  # That Token's characters.
    ends: list[int] = field(default_factory=list)
    opens_token: list[bool] = field(default_factory=list)  # False inside a multi-word token.
    paragraph_starts: list[int] = field(default_factory=list)  # Indices of words.

    def __len__(self) -> int:
        return len(self.forms)

    def paragraphs(self) -> Iterator[range]:
        return (range(*bounds) for bounds in pairwise([*self.paragraph_starts, len(self)]))

    def surface_tokens(self, start: int = 0, stop: int | None = None) -> Iterator[range]:
        """The words of each UD token among these words."""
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


def words_of(doc: Doc) -> Words:
    """Several components ask for this, so it makes no Token objects."""
    words = Words()
    strings, user_data = doc.vocab.strings, doc.user_data
    gap = "\u2029"  # The text starts a paragraph.
    for index, (orth, start) in enumerate(doc.to_array([ORTH, IDX]).tolist()):
        text = strings[orth]
        if text.isspace():
            gap += text
            continue
        if gap and is_paragraph_break(gap):
            words.paragraph_starts.append(len(words))
        gap = ""
        forms, opens_token = _stored_forms(user_data, start, text)
        for form in forms:
            words.forms.append(form)
            words.tokens.append(index)
            words.starts.append(start)
            words.ends.append(start + len(text))
            words.opens_token.append(opens_token)
            opens_token = False
    return words


def true_form(token: Token) -> str:
    return " ".join(_stored_forms(token.doc.user_data, token.idx, token.text)[0])


def _stored_forms(user_data: Any, offset: int, text: str) -> tuple[Sequence[str], bool]:
    stored = user_data.get(token_key(FORMS, offset))
    # After merging, the record at a Token's offset describes a Token that is gone.
    return (stored[1], stored[2]) if stored and stored[0] == text else ((text,), True)


def build_doc(vocab: Vocab, text: str, spans: Iterable[TokenSpan]) -> Doc:
    """A Doc of exactly `text`, in which only whitespace may lie between the spans."""
    texts: list[str] = []
    spaces: list[bool] = []
    expanded = []
    position = 0
    for start, end, forms in [*spans, TokenSpan(len(text), len(text))]:
        if texts and position < start and text[position] == " ":
            spaces[-1] = True
            position += 1
        pieces = [text[position:start]] if position < start else []
        if forms:
            for number, (piece, carried) in enumerate(_slices(text[start:end], forms)):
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
    return doc


def _slices(surface: str, forms: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
    """Later words take as many characters as their forms have, so far as there are enough."""
    clusters = graphemes(surface)
    if len(clusters) < len(forms) or len(surface.split()) > 1:
        return [(surface, forms)]
    cuts = [len(clusters)]
    for words_before in range(len(forms) - 1, 0, -1):
        cuts.append(max(cuts[-1] - len(graphemes(forms[words_before])), words_before))
    bounds = pairwise([0, *reversed(cuts)])
    return [("".join(clusters[a:b]), (form,)) for (a, b), form in zip(bounds, forms, strict=True)]
