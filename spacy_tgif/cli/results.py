"""What a parsed job gives: sentences for CoNLL-U, or graphs with their places for tables."""

from collections.abc import Iterator
from dataclasses import replace

from spacy_tgif.cli.inputs import Job
from spacy_tgif.doc.conversion import sentences_of
from spacy_tgif.graph.sentence_graph import SentenceGraph, sentence_graphs
from spacy_tgif.graph.tables import Place
from spacy_tgif.ud.sentence import Sentence


def job_sentences(job: Job) -> list[Sentence]:
    sentences = list(sentences_of(job.doc))
    if job.original is not None:
        [parsed] = sentences
        pairs = zip(job.original.words, parsed.words, strict=True)
        words = [replace(new, form=old.form, misc=old.misc) for old, new in pairs]
        return [replace(job.original, words=words, empty_nodes=parsed.empty_nodes)]
    for first in sentences[:1]:
        if job.continues_paragraph:
            first.comments = []
        if job.starts_document:
            first.comments.insert(0, f"# newdoc id = {job.document_id}")
    return sentences


class Placer:
    """Gives sentences the ids that they have, or would have in the CoNLL-U output."""

    def __init__(self) -> None:
        self._count = 0

    def graphs(self, job: Job) -> Iterator[tuple[SentenceGraph, Place]]:
        own_id = job.original.metadata().get("sent_id") if job.original else None
        for graph in sentence_graphs(job.doc):
            self._count += 1
            yield graph, Place(job.document_id, own_id or str(self._count), job.offset)
