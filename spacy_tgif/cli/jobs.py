"""Running the jobs of `parse` and `evaluate` through a pipeline."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy.language import Language
from tqdm import tqdm

from spacy_tgif.cli.inputs import Job
from spacy_tgif.graph.conversion import sentences_of
from spacy_tgif.ud.sentence import Sentence

_TOKENS_PER_BATCH = 8000


def parse_jobs(nlp: Language, jobs: Iterable[Job]) -> Iterator[Sentence]:
    """Sentences as they are ready, with a progress bar if standard error is a terminal."""
    pending = iter(jobs)
    with tqdm(unit=" words", unit_scale=True, disable=None, leave=False) as progress:
        while True:
            # Without a zone, the vocabulary would keep every string of the corpus.
            with nlp.memory_zone():
                sentences = _parse_batch(nlp, _next_batch(pending))
            if sentences is None:
                return
            progress.update(sum(len(sentence.words) for sentence in sentences))
            yield from sentences


def _next_batch(jobs: Iterator[Job]) -> list[Job]:
    batch, tokens = [], 0
    for job in jobs:
        batch.append(job)
        tokens += len(job.doc) + 1
        if tokens >= _TOKENS_PER_BATCH:
            break
    return batch


def _parse_batch(nlp: Language, batch: list[Job]) -> list[Sentence] | None:
    if not batch:
        return None
    docs = nlp.pipe((job.doc for job in batch), batch_size=len(batch))
    pairs = zip(batch, docs, strict=True)
    return [each for job, doc in pairs for each in _finish(job, list(sentences_of(doc)))]


def _finish(job: Job, sentences: list[Sentence]) -> list[Sentence]:
    if job.original is not None:
        return [_with_new_annotation(job.original, sentences)]
    for first in sentences[:1]:
        if job.continues_paragraph:
            first.comments = []
        if job.document_id is not None:
            first.comments.insert(
                0, f"# newdoc id = {job.document_id}" if job.document_id else "# newdoc"
            )
    return sentences


def _with_new_annotation(original: Sentence, parsed: list[Sentence]) -> Sentence:
    [sentence] = parsed
    pairs = zip(original.words, sentence.words, strict=True)
    words = [replace(new, form=old.form, misc=old.misc) for old, new in pairs]
    return replace(original, words=words, empty_nodes=sentence.empty_nodes)
