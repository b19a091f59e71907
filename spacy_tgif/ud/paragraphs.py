"""A treebank's paragraphs, and its raw text."""

from collections.abc import Iterable, Iterator, Sequence

from spacy_tgif.ud.sentence import Sentence


def paragraphs(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    paragraph: list[Sentence] = []
    for sentence in sentences:
        if paragraph and sentence.starts_paragraph:
            yield paragraph
            paragraph = []
        paragraph.append(sentence)
    if paragraph:
        yield paragraph


def raw_text(paragraph: Sequence[Sentence]) -> str:
    tokens = (token for sentence in paragraph for token in sentence.tokens())
    return "".join(token.form + " " * token.space_after for token in tokens).rstrip(" ")
