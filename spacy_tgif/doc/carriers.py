"""The Tokens that carry a stored sentence's words now, and what has been set on them since."""

from spacy.tokens import Doc, Token

from spacy_tgif.doc.columns import Tags, token_tags
from spacy_tgif.doc.records import StoredSentence
from spacy_tgif.schemes.empty_nodes import COPY_OF
from spacy_tgif.ud.sentence import Row, Sentence


class Carriers:
    """Tokens may have been merged or split since the parse, or may be another pipeline's."""

    def __init__(self, doc: Doc, stored: StoredSentence) -> None:
        self._doc, self._stored, self._is_hosted = doc, stored, stored.is_hosted
        self._first = self._token_at(stored.extents[0][0]).i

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
        last = self._token_at(self._stored.extents[-1][0])
        tags = token_tags(self._doc[self._first : last.i + 1])
        for word, row in enumerate(sentence.words):
            token, has_own_tags = self.token_of(word)
            if has_own_tags:
                new = tags[token.i - self._first]
                if new != (old := _tags(row)):
                    # An empty node that repeats the word goes on doing so.
                    copies = (n for n in sentence.empty_nodes if n.misc == f"{COPY_OF}{row.id}")
                    for each in (row, *(node for node in copies if _tags(node) == old)):
                        merged = (now or before for now, before in zip(new, old, strict=True))
                        each.lemma, each.upos, each.xpos, each.feats = merged
        return sentence

    def _token_at(self, offset: int) -> Token:
        span = self._doc.char_span(offset, offset + 1, alignment_mode="expand")
        assert span is not None  # Expanding always finds Tokens.
        return span[0]


def _tags(row: Row) -> Tags:
    return row.lemma, row.upos, row.xpos, row.feats
