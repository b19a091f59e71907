"""Sentences to CoNLL-U."""

import re
from collections.abc import Iterable, Iterator

from spacy_tgif.ud.sentence import UNSET, Row, Sentence, SurfaceToken

_SENT_ID = re.compile(r"^(#\s*sent_id\s*=\s*)(.*\S)", re.MULTILINE)
_MOST_DIGITS = 18


def format_sentences(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Yield a block for each sentence. One that lacks an id gets its position among them."""
    for number, sentence in enumerate(sentences, start=1):
        yield format_sentence(sentence, str(number))


def format_sentence(sentence: Sentence, default_id: str) -> str:
    lines = list(sentence.comments)
    metadata = sentence.metadata()
    if "sent_id" not in metadata:
        lines.append(f"# sent_id = {default_id}")
    if "text" not in metadata:
        lines.append(f"# text = {sentence.text}")
    ranges = {(token.first, 0): token for token in sentence.multiword_tokens}
    for row in sentence.nodes:
        if row.id in ranges:
            lines.append(_format_range(ranges[row.id]))
        lines.append(_format_row(row))
    return "\n".join(lines) + "\n\n"


def with_unique_ids(blocks: Iterable[str]) -> Iterator[str]:
    """Yield CoNLL-U in which a `sent_id` that came before has the sentence's number added to it."""
    seen: set[str] = set()
    numbered = bytearray(1)  # Whether each sentence's id is its number, which takes less room.

    def is_taken(name: str) -> bool:
        number = int(name) if name.isdecimal() and len(name) < _MOST_DIGITS else 0
        return name in seen or (name == str(number) and any(numbered[number : number + 1]))

    def unique(found: re.Match[str]) -> str:
        name, number = found[2], str(len(numbered))
        while is_taken(name):
            name = f"{name}-{number}"
        numbered.append(name == number)
        seen.update({name} - {number})
        return found[1] + name

    return (_SENT_ID.sub(unique, block) for block in blocks)


def _format_range(token: SurfaceToken) -> str:
    return (
        f"{token.first}-{token.last}\t{token.form}\t_\t_\t_\t{token.feats}\t_\t_\t_\t{token.misc}"
    )


def _format_row(row: Row) -> str:
    head = UNSET if row.head is None else str(row.head)
    deps = "|".join(f"{dep.head}:{dep.label}" for dep in row.deps) or UNSET
    tags = (row.lemma, row.upos, row.xpos, row.feats)
    return "\t".join((str(row.id), row.form, *tags, head, row.deprel, deps, row.misc))
