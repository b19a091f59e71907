"""Sentences to CoNLL-U."""

from collections.abc import Iterable, Iterator

from spacy_tgif.ud.sentence import UNSET, Row, Sentence, SurfaceToken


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


def _format_range(token: SurfaceToken) -> str:
    return (
        f"{token.first}-{token.last}\t{token.form}\t_\t_\t_\t{token.feats}\t_\t_\t_\t{token.misc}"
    )


def _format_row(row: Row) -> str:
    head = UNSET if row.head is None else str(row.head)
    deps = "|".join(f"{dep.head}:{dep.label}" for dep in row.deps) or UNSET
    tags = (row.lemma, row.upos, row.xpos, row.feats)
    return "\t".join((str(row.id), row.form, *tags, head, row.deprel, deps, row.misc))
