"""From words back to the text: their Spans, their spelling and the entities that they name."""

from collections.abc import Sequence

from spacy.tokens import Span

from spacy_tgif.facts.words import Word
from spacy_tgif.graph.sentence_graph import SentenceGraph

_FUNCTION_WORDS = frozenset({"ADP", "ADV", "AUX", "PART", "SCONJ", "VERB"})
_INSIDE, _BEGINS = 1, 3  # Token.ent_iob


class Wording:
    def __init__(self, graph: SentenceGraph) -> None:
        self._doc, self._extents, self._first = graph.doc, graph.extents, graph.first_id
        tokens = graph.carriers.tokens
        self._shift = tokens[0].i - self._first if graph.carriers.is_aligned else None
        self._has_entities = any(token.ent_type for token in tokens)
        self._multiword = {token.first: token for token in graph.sentence.multiword_tokens}
        self._inner = {
            at for token in self._multiword.values() for at in range(token.first, token.last)
        }

    def span(self, first: Word, last: Word) -> Span:
        if self._shift is not None:
            return Span(self._doc, first.at + self._shift, last.at + self._shift + 1)
        start, end = (
            self._extents[first.at - self._first][0],
            self._extents[last.at - self._first][1],
        )
        span = self._doc.char_span(start, end, alignment_mode="expand")
        assert span is not None  # Expanding always finds Tokens.
        return span

    def spans(self, words: Sequence[Word]) -> tuple[Span, ...]:
        """Return a Span for each unbroken run of the words."""
        spans, start = [], 0
        for stop in range(1, len(words) + 1):
            if stop == len(words) or words[stop].at != words[stop - 1].at + 1:
                spans.append(self.span(words[start], words[stop - 1]))
                start = stop
        return tuple(spans)

    def text(self, words: Sequence[Word], *, is_moved: bool = False) -> str:
        """Spell words as the text does. Half of French "du" is spelt "de" or "le".

        With `is_moved`, a function word that opened the sentence loses its capital.
        """
        pieces: list[str] = []
        end, spelt, previous = -1, 0, None
        for index, word in enumerate(words):
            extent = self._extents[word.at - self._first]
            if index >= spelt:
                form = word.row.form
                if token := self._multiword.get(word.at):
                    stop = index + token.last - token.first
                    if stop < len(words) and words[stop].at == token.last:
                        form, spelt = token.form, stop + 1
                if is_moved and word.at == 1 and _is_function_word(word) and form.istitle():
                    form = form.lower()
                is_joined = extent[0] == end and previous not in self._inner
                pieces.append(form if is_joined or not pieces else f" {form}")
            end, previous = extent[1], word.at
        return "".join(pieces)

    def entity(self, words: Sequence[Word]) -> Span | None:
        """Return the first entity that covers one of the words."""
        doc = self._doc
        for word in words if self._has_entities else ():
            token = self.span(word, word)[0]
            if token.ent_type:
                start, end = token.i, token.i + 1
                while start > 0 and doc[start].ent_iob != _BEGINS:
                    start -= 1
                while end < len(doc) and doc[end].ent_iob == _INSIDE:
                    end += 1
                return Span(doc, start, end, label=token.ent_type, kb_id=token.ent_kb_id)
        return None


def _is_function_word(word: Word) -> bool:
    return word.upos in _FUNCTION_WORDS or word.relation == "expl"
