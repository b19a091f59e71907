"""The Tokens that carry a stored sentence's words now, and what has been set on them since."""

from bisect import bisect_right

from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

from spacy_tgif.doc.columns import token_tags
from spacy_tgif.doc.records import StoredSentence
from spacy_tgif.schemes.empty_nodes import COPY_OF
from spacy_tgif.ud.sentence import Row, Sentence


class Carriers:
    """Tokens may have been merged or split since the parse, or may be another pipeline's."""

    def __init__(self, doc: Doc, stored: StoredSentence) -> None:
        self._stored = stored
        first, last = stored.extents[0][0], stored.extents[-1][0]
        span = doc.char_span(first, last + 1, alignment_mode="expand")
        assert span is not None  # Expanding always finds Tokens.
        self._span = span
        self._starts, self._lengths = span.to_array([IDX, LENGTH]).T.tolist()

    def token_of(self, word: int) -> tuple[int, bool]:
        """Return the index of the Token where a word starts, and whether it has the word's tags.

        Words count from 0. Of the words that share a Token, the first has its tags.
        """
        extents = self._stored.extents
        start, end = extents[word]
        index = bisect_right(self._starts, start) - 1
        fits = self._starts[index] == start and self._lengths[index] == end - start
        is_first = word == 0 or extents[word - 1][0] != start
        return self._span.start + index, fits and is_first and not self._stored.is_hosted

    def current_sentence(self) -> Sentence:
        """Unpack the sentence, with the lemmas and tags that its Tokens have now."""
        sentence, tags = self._stored.unpack(), token_tags(self._span)
        for word, row in enumerate(sentence.words):
            token, has_own_tags = self.token_of(word)
            if has_own_tags:
                new = tags[token - self._span.start]
                if new != (old := _tags(row)):
                    # An empty node that repeats the word goes on doing so.
                    copies = (n for n in sentence.empty_nodes if n.misc == f"{COPY_OF}{row.id}")
                    for each in (row, *(node for node in copies if _tags(node) == old)):
                        merged = (now or before for now, before in zip(new, old, strict=True))
                        each.lemma, each.upos, each.xpos, each.feats = merged
        return sentence


def _tags(row: Row) -> tuple[str, str, str, str]:
    return row.lemma, row.upos, row.xpos, row.feats
