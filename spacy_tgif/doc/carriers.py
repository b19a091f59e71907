"""The Tokens that carry a stored sentence's words now, and what has been set on them since."""

from functools import cached_property

from spacy.tokens import Doc, Token

from spacy_tgif.doc.columns import Tags, tags_of_token
from spacy_tgif.doc.records import StoredSentence
from spacy_tgif.parsing.empty_nodes import COPY_OF
from spacy_tgif.ud.sentence import Row, Sentence


class Carriers:
    """Tokens may have been merged or split since the parse, or may be another pipeline's."""

    def __init__(self, doc: Doc, stored: StoredSentence) -> None:
        self._doc, self._stored, self._is_hosted = doc, stored, stored.is_hosted
        start = stored.extents[0][0]
        self._first = self._token_at(start).i if start else 0

    @cached_property
    def tokens(self) -> list[Token]:
        """The Tokens from the first word's start to the last word's end."""
        last = self._token_at(self._stored.extents[-1][1] - 1)
        return list(self._doc[self._first : last.i + 1])

    @cached_property
    def is_aligned(self) -> bool:
        """Whether each word is exactly one of `tokens`, which spares looking for it."""
        return [(each.idx, each.idx + len(each)) for each in self.tokens] == self._stored.extents

    def token_of(self, word: int) -> tuple[Token, bool]:
        """Return the Token in which a word starts, and whether it has the word's tags.

        Words count from 0. Of the words that share a Token, the first has its tags.
        """
        extents = self._stored.extents
        start, end = extents[word]
        token = self._doc[min(self._first + word, len(self._doc) - 1)]  # This is usually right.
        if token.idx != start:
            token = self._token_at(start)
        fits = token.idx == start and len(token) == end - start
        is_first = word == 0 or extents[word - 1][0] != start
        return token, fits and is_first and not self._is_hosted

    def update_tags(self, sentence: Sentence) -> Sentence:
        """Give the unpacked sentence the lemmas and tags that its Tokens have now."""
        tags, is_aligned = list(map(tags_of_token, self.tokens)), self.is_aligned
        for word, row in enumerate(sentence.words):
            index, has_own_tags = word, not self._is_hosted
            if not is_aligned:
                token, has_own_tags = self.token_of(word)
                index = token.i - self._first
            if has_own_tags:
                new = tags[index]
                if new != (old := _tags(row)):
                    # An empty node that repeats the word goes on doing so.
                    copies = (n for n in sentence.empty_nodes if n.misc == f"{COPY_OF}{row.id}")
                    for each in (row, *(node for node in copies if _tags(node) == old)):
                        _set_tags(each, new)
        return sentence

    def current_word(self, word: int) -> Row:
        """Unpack one word, with the lemma and tags that its Token has now."""
        row = self._stored.unpack_word(self._stored.first_id + word)
        assert row is not None
        token, has_own_tags = self.token_of(word)
        if has_own_tags:
            _set_tags(row, tags_of_token(token))
        return row

    def _token_at(self, offset: int) -> Token:
        span = self._doc.char_span(offset, offset + 1, alignment_mode="expand")
        assert span is not None  # Expanding always finds Tokens.
        return span[0]


def _set_tags(row: Row, tags: Tags) -> None:
    lemma, upos, xpos, feats = tags
    row.lemma, row.upos = lemma or row.lemma, upos or row.upos
    row.xpos, row.feats = xpos or row.xpos, feats or row.feats


def _tags(row: Row) -> Tags:
    return row.lemma, row.upos, row.xpos, row.feats
