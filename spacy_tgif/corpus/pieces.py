"""Pieces: runs of passages that are parsed together, by whichever process is free.

The input is cut the same way however many processes there are, and sentences get their numbers
only when the parsed pieces are joined. The output therefore does not depend on who parsed what.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from spacy_tgif.corpus.jobs import Job, is_input_idle, job_sentences, run_jobs
from spacy_tgif.corpus.parsing import TABLES, ParseOptions
from spacy_tgif.corpus.passages import Passage
from spacy_tgif.corpus.readers import enhanced_job, make_job
from spacy_tgif.corpus.records import Failure
from spacy_tgif.corpus.writers import format_header, format_row
from spacy_tgif.doc.graph.sentence_graph import sentence_graphs
from spacy_tgif.doc.graph.tables import Place
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.router import Pipelines
from spacy_tgif.ud.writer import format_sentence

PIECE_CHARACTERS = 32_000  # About one batch.

_CHARACTERS_IN_A_WORD = 5
_CHARACTERS_OF_OVERHEAD = 10
_NUMBER = "\udc80"  # No input holds a lone surrogate, so one can stand for a sentence's number.


@dataclass
class Parsed:
    """A piece's output, with a block for each sentence.

    `failures` are the errors of records that were left out. After an `error`, the rest of the
    input cannot be used. `key` names the piece, if its output is worth storing.
    """

    size: int = 0
    is_last: bool = False
    key: str | None = None
    tokens: int = 0
    blocks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    error: str | None = None


@dataclass
class Piece:
    """`size` is the amount of work, in characters. `error` is what ended the reading here."""

    skips_bad_records: bool
    passages: list[Passage | Failure] = field(default_factory=list)
    size: int = 0
    is_last: bool = False
    key: str | None = None
    error: str | None = None

    @property
    def place(self) -> str:
        return next((each.place for each in self.passages if isinstance(each, Passage)), "input")

    def failed(self, error: str | None) -> Parsed:
        return Parsed(self.size, self.is_last, self.key, error=error)


def cut_pieces(
    passages: Iterable[Passage | Failure], *, skips_bad_records: bool, from_stdin: bool = False
) -> Iterator[Piece]:
    """Yield pieces, of which the last is marked as that, and may be empty."""
    piece = Piece(skips_bad_records)
    try:
        for passage in passages:
            piece.passages.append(passage)
            piece.size += _size(passage) + _CHARACTERS_OF_OVERHEAD
            if piece.size >= PIECE_CHARACTERS or (from_stdin and is_input_idle()):
                yield piece
                piece = Piece(skips_bad_records)
    except InputError as error:
        piece.error = str(error)
    piece.is_last = True
    yield piece


def parse_piece(pipelines: Pipelines, piece: Piece, options: ParseOptions) -> Parsed:
    parsed = Parsed(piece.size, piece.is_last, piece.key, error=piece.error)

    def render(job: Job) -> list[str]:
        parsed.tokens += len(job.doc)
        return _blocks(job, options)

    jobs = _jobs(pipelines, piece, parsed, options.keep_tree)
    try:
        if options.keep_tree:
            parsed.blocks += (block for job in jobs for block in render(job))
        else:
            parsed.blocks += run_jobs(pipelines, jobs, render, quiet=True)
    except Exception as error:  # Whatever one file does, the others go on.
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        parsed.error = f"{piece.place}, or soon after: {kind}{' '.join(str(error).split())}"
    return parsed


def join_pieces(pieces: Iterable[Parsed], options: ParseOptions) -> Iterator[str]:
    """Yield the output, with the sentences numbered throughout."""
    if options.output_format != "conllu":
        yield format_header(TABLES[options.table or "edges"][1], options.output_format)
    numbers = map(str, count(1))
    for parsed in pieces:
        yield "".join(block.replace(_NUMBER, next(numbers)) for block in parsed.blocks)


def _size(passage: Passage | Failure) -> int:
    if isinstance(passage, Failure):
        return 0
    return len(passage.content) * (_CHARACTERS_IN_A_WORD if passage.kind == "conllu" else 1)


def _jobs(pipelines: Pipelines, piece: Piece, parsed: Parsed, keep_tree: bool) -> Iterator[Job]:
    """Yield the piece's jobs, and note in `parsed` the passages that make none."""
    for passage in piece.passages:
        try:
            if keep_tree and isinstance(passage, Passage):
                yield enhanced_job(passage, passage.lang or pipelines[None].vocab.lang)
            else:
                yield make_job(pipelines, passage)
        except InputError as error:
            is_record = isinstance(passage, Failure) or passage.kind == "record"
            if not (is_record and piece.skips_bad_records):
                parsed.error = str(error)
                return
            parsed.failures.append(str(error))


def _blocks(job: Job, options: ParseOptions) -> list[str]:
    if options.output_format == "conllu":
        return [format_sentence(sentence, _NUMBER) for sentence in job_sentences(job)]
    records, columns = TABLES[options.table or "edges"]
    own_id = job.original.metadata().get("sent_id") if job.original else None
    place = Place(job.document_id, own_id or _NUMBER, job.offset)
    return [
        "".join(format_row(row, columns, options.output_format) for row in records(graph, place))
        for graph in sentence_graphs(job.doc)
    ]
