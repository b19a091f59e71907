"""What a Doc knows of its sentences before they are parsed: forms, spacing and tags."""

from bisect import bisect
from functools import cache
from itertools import count, pairwise

from spacy.tokens import Doc

from spacy_tgif.doc.columns import token_tags
from spacy_tgif.doc.words import Words
from spacy_tgif.lang.spelling import canonical
from spacy_tgif.ud.sentence import NO_SPACE_AFTER, UNSET, NodeId, Row, Sentence, SurfaceToken

_word_id = cache(NodeId)
_NO_TAGS = ("", "", "", "")


class UnparsedDoc:
    """It makes a sentence's rows only on request, so that few need to be alive at a time."""

    def __init__(self, doc: Doc, words: Words) -> None:
        self.words, self._doc = words, doc
        self._paragraph_starts = frozenset(words.paragraph_starts)
        # Of the words that share a Token, only the first gets its tags.
        tags, pairs = token_tags(doc), pairwise([-1, *words.tokens])
        self._tags = tuple(
            [_NO_TAGS if token == before else tags[token] for before, token in pairs]
        )
        self._strays = _stray_characters(doc, words)
        forms = words.forms
        if self._strays or words.texts != forms:
            forms = list(forms)
            for token in words.surface_tokens():
                if len(token) == 1:
                    forms[token.start] = self._spelt(token, words.texts[token.start])
        text = " ".join(forms)
        self._forms = forms if canonical(text) == text else [*map(canonical, forms)]

    def sentence(self, own: range) -> Sentence:
        part = slice(own.start, own.stop)
        ids = map(_word_id, count(1))
        columns = zip(
            ids, self._forms[part], self._tags[part], self.words.is_joined[part], strict=False
        )
        rows = [
            Row(
                word_id,
                form,
                lemma or UNSET,
                upos or UNSET,
                xpos or UNSET,
                feats or UNSET,
                None,
                UNSET,
                [],
                NO_SPACE_AFTER if is_joined else UNSET,
            )
            for word_id, form, (lemma, upos, xpos, feats), is_joined in columns
        ]
        sentence = Sentence(
            rows, [], [], ["# newpar"] if own.start in self._paragraph_starts else []
        )
        if not all(self.words.opens_token[part]):
            self._add_multiword_tokens(sentence, own)
        return sentence

    def _spelt(self, token: range, text: str) -> str:
        """CoNLL-U keeps every character that is no space, so a token takes the stray ones."""
        strays = self._strays
        return strays.get(-1, "") * (token.start == 0) + text + strays.get(token[-1], "")

    def _add_multiword_tokens(self, sentence: Sentence, own: range) -> None:
        tokens = self.words.tokens
        for token in self.words.surface_tokens(own.start, own.stop):
            if len(token) > 1:
                first, last = token.start - own.start + 1, token.stop - own.start
                text = self._doc[tokens[token[0]] : tokens[token[-1]] + 1].text
                form = canonical(self._spelt(token, text))
                misc = sentence.words[last - 1].misc
                sentence.multiword_tokens.append(SurfaceToken(first, last, form, misc=misc))
                for row in sentence.words[first - 1 : last]:
                    row.misc = UNSET


def _stray_characters(doc: Doc, words: Words) -> dict[int, str]:
    """Return the invisible characters of the whitespace Tokens, by the word before them."""
    strays: dict[int, str] = {}
    for index in sorted(set(range(len(doc))).difference(words.tokens)):
        if characters := "".join(doc[index].text.split()):
            word = bisect(words.tokens, index) - 1
            strays[word] = strays.get(word, "") + characters
    return strays
