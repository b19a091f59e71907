"""From words back to the text: their Spans, their spelling and the entities that they name."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from spacy.tokens import Span

from spacy_tgif.doc.graph.sentence_graph import SentenceGraph
from spacy_tgif.facts.words import Word
from spacy_tgif.lang.invisible import without_invisible
from spacy_tgif.ud.sentence import SurfaceToken

_FUNCTION_WORDS = frozenset({"ADP", "ADV", "AUX", "PART", "SCONJ", "VERB"})
_INSIDE, _BEGINS = 1, 3  # Token.ent_iob


class Wording:
    """No phrase starts or ends inside a written word, such as German "zum" (zu dem).

    A phrase that has only the article of such a word leaves it out, and any other takes it whole.
    """

    def __init__(self, graph: SentenceGraph) -> None:
        self._doc, self._extents, self._first = graph.doc, graph.extents, graph.first_id
        tokens = graph.carriers.tokens
        self._shift = tokens[0].i - self._first if graph.carriers.is_aligned else None
        self._has_entities = any(token.ent_type for token in tokens)
        rows = {row.id.word: row for row in graph.sentence.words}
        self._written = {at: SurfaceToken(at, at, row.form) for at, row in rows.items()}
        for token in graph.sentence.multiword_tokens:
            inside = range(token.first, token.last + 1)
            if token.last in rows and not _falls_apart(token, [rows[at].form for at in inside]):
                self._written |= dict.fromkeys(inside, token)

    def span(self, run: Sequence[Word]) -> Span:
        """Return the Span of words that follow one another."""
        written = self._written_words(run)
        return self._span(written[0].first, written[-1].last)

    def spans(self, words: Sequence[Word]) -> tuple[Span, ...]:
        """Return a Span for each unbroken run of the words."""
        runs: list[tuple[int, int]] = []
        for each in self._written_words(words):
            goes_on = runs and runs[-1][1] == each.first - 1
            runs.append((runs.pop()[0] if goes_on else each.first, each.last))
        return tuple(self._span(*run) for run in runs)

    def text(self, words: Sequence[Word], *, is_moved: bool = False) -> str:
        """Spell words as the text does, without its invisible characters.

        With `is_moved`, a function word that opened the sentence loses its capital.
        """
        pieces: list[str] = []
        end = -1
        for first, last, form, *_ in self._written_words(words):
            is_lowered = is_moved and first == 1 and form.istitle()
            if is_lowered and any(word.at == 1 and _is_function_word(word) for word in words):
                form = form.lower()  # noqa: PLW2901
            is_joined = self._extents[first - self._first][0] == end
            pieces.append(form if is_joined or not pieces else f" {form}")
            end = self._extents[last - self._first][1]
        return without_invisible("".join(pieces))

    def apart_from(self, words: Sequence[Word], others: Iterable[Word]) -> list[Word]:
        """Return the words but those that share a written word with one of the `others`."""
        taken = {self._written[word.at] for word in others if word not in words}
        return [word for word in words if self._written[word.at] not in taken]

    def entity(self, words: Sequence[Word]) -> Span | None:
        """Return the first entity that covers one of the words."""
        doc = self._doc
        for word in words if self._has_entities else ():
            token = self._span(word.at, word.at)[0]
            if token.ent_type:
                start, end = token.i, token.i + 1
                while start > 0 and doc[start].ent_iob != _BEGINS:
                    start -= 1
                while end < len(doc) and doc[end].ent_iob == _INSIDE:
                    end += 1
                return Span(doc, start, end, label=token.ent_type, kb_id=token.ent_kb_id)
        return None

    def _written_words(self, words: Sequence[Word]) -> list[SurfaceToken]:
        written = [self._written[word.at] for word in words]
        pairs = zip(words, written, strict=True)
        kept = [each for word, each in pairs if word.at == each.first or word.upos != "DET"]
        return list(dict.fromkeys(kept or written))

    def _span(self, first: int, last: int) -> Span:
        if self._shift is not None:
            return Span(self._doc, first + self._shift, last + self._shift + 1)
        start, end = self._extents[first - self._first][0], self._extents[last - self._first][1]
        span = self._doc.char_span(start, end, alignment_mode="expand")
        assert span is not None  # Expanding always finds Tokens.
        return span


def _falls_apart(token: SurfaceToken, forms: list[str]) -> bool:
    """Whether its words are spelt in full, with apostrophes or hyphens between them: "Ada's"."""
    has_marks = not any((one[-1] + other[0]).isalpha() for one, other in pairwise(forms))
    return has_marks and "".join(forms) == without_invisible(token.form)


def _is_function_word(word: Word) -> bool:
    return word.upos in _FUNCTION_WORDS or word.relation == "expl"
