"""Typeset variants of sentences. Treebanks are mostly typed in ASCII, and users' texts are not."""

from dataclasses import replace

from spacy_tgif.ud.sentence import NO_SPACE_AFTER, Row, Sentence

_SYMBOLS = {"--": "\u2014", "...": "\u2026"}


def typeset(sentence: Sentence) -> Sentence:
    """A copy with curly quotes, real dashes and ellipses."""
    words = [replace(word) for word in sentence.words]
    in_quotation = False
    for index, word in enumerate(words):
        before, after = words[max(index - 1, 0)], words[min(index + 1, len(words) - 1)]
        if word.form == '"':
            word.form = "\u201d" if in_quotation else "\u201c"
            in_quotation = not in_quotation
        elif word.form == "-" and before.form.isdigit() and after.form.isdigit():
            word.form = word.lemma = "\u2013"
        elif word.form in _SYMBOLS:
            word.form = word.lemma = _SYMBOLS[word.form]
            if word.form == "\u2014":
                _close_up(before)
                _close_up(word)
        else:
            word.form = _curl(word.form)
    ranges = [token._replace(form=_curl(token.form)) for token in sentence.multiword_tokens]
    return replace(sentence, words=words, multiword_tokens=ranges)


def _curl(form: str) -> str:
    return form.replace("'", "\u2019")


def _close_up(word: Row) -> None:
    word.misc = NO_SPACE_AFTER
