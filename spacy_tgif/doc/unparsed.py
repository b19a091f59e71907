"""What a Doc knows of its sentences before they are parsed: forms, spacing and tags."""

from functools import cache

from spacy.tokens import Doc

from spacy_tgif.doc.columns import token_tags
from spacy_tgif.doc.words import Words
from spacy_tgif.text.spelling import canonical
from spacy_tgif.ud.sentence import NO_SPACE_AFTER, UNSET, NodeId, Row, Sentence, SurfaceToken

_word_id = cache(NodeId)
_NO_TAGS = ("", "", "", "")


class UnparsedDoc:
    """It makes a sentence's rows only on request, so that few need to be alive at a time."""

    def __init__(self, doc: Doc, words: Words) -> None:
        self.words, self._doc, self._tags = words, doc, token_tags(doc)
        self._paragraph_starts = frozenset(words.paragraph_starts)

    def sentence(self, own: range) -> Sentence:
        """Of the words that share a Token, only the first gets tags."""
        forms, tokens, is_joined = self.words.forms, self.words.tokens, self.words.is_joined
        rows = []
        for number, word in enumerate(own, start=1):
            shares_token = word and tokens[word] == tokens[word - 1]
            lemma, upos, xpos, feats = _NO_TAGS if shares_token else self._tags[tokens[word]]
            tags = lemma or UNSET, upos or UNSET, xpos or UNSET, feats or UNSET
            misc = NO_SPACE_AFTER if is_joined[word] else UNSET
            rows.append(Row(_word_id(number), canonical(forms[word]), *tags, None, UNSET, [], misc))
        sentence = Sentence(
            rows, [], [], ["# newpar"] if own.start in self._paragraph_starts else []
        )
        if not all(self.words.opens_token[own.start : own.stop]):
            self._add_multiword_tokens(sentence, own)
        return sentence

    def _add_multiword_tokens(self, sentence: Sentence, own: range) -> None:
        tokens = self.words.tokens
        for token in self.words.surface_tokens(own.start, own.stop):
            if len(token) > 1:
                first, last = token.start - own.start + 1, token.stop - own.start
                form = canonical(self._doc[tokens[token[0]] : tokens[token[-1]] + 1].text)
                misc = sentence.words[last - 1].misc
                sentence.multiword_tokens.append(SurfaceToken(first, last, form, misc=misc))
                for row in sentence.words[first - 1 : last]:
                    row.misc = UNSET
