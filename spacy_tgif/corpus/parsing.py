"""Parsing files: lines go in, and blocks of output come out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from spacy.language import Language

from spacy_tgif.corpus.input_files import InputFile, sniff
from spacy_tgif.corpus.jobs import Job, Placer, Render, Result, job_sentences, run_jobs
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.readers import FORMATS, read_json_lines, read_trees
from spacy_tgif.corpus.writers import format_table
from spacy_tgif.errors import InputError
from spacy_tgif.facts.tables import FACT_COLUMNS, TRIPLE_COLUMNS, fact_records, triple_records
from spacy_tgif.graph.tables import EDGE_COLUMNS, Record, Tabulator, edge_records
from spacy_tgif.text.files import STANDARD_INPUT, display_name, read_lines
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences

TABLES = {
    "edges": (edge_records, EDGE_COLUMNS),
    "facts": (fact_records, FACT_COLUMNS),
    "triples": (triple_records, TRIPLE_COLUMNS),
}


@dataclass(frozen=True)
class ParseOptions:
    """These options of `spacy-tgif parse` say how files are read, parsed and written."""

    pipeline: PipelineOptions = field(default_factory=PipelineOptions)
    encoding: str = "utf-8"
    input_format: str = "text"
    keep_tree: bool = False
    output_format: str = "conllu"
    table: str | None = None

    def __post_init__(self) -> None:
        if self.keep_tree and self.input_format != "conllu":
            raise InputError("--keep-tree needs trees to keep; add --input-format conllu")
        if self.table and self.output_format == "conllu":
            raise InputError("--table needs a format for tables; add --output-format tsv or jsonl")


def parse_lines(
    nlp: Language,
    files: Sequence[tuple[str, Iterable[str]]],
    options: ParseOptions,
    *,
    failures: list[str] | None = None,
    from_stdin: bool = False,
    quiet: bool = False,
) -> Iterable[str]:
    """Yield the output for `files`, which has each one's name and lines.

    If `failures` is given, it takes the errors of bad JSON documents, and parsing goes on.
    """
    jobs = _read_jobs(nlp, files, options, failures)
    run = partial(run_jobs, keep_tree=options.keep_tree, from_stdin=from_stdin, quiet=quiet)
    if options.output_format == "conllu":
        return format_sentences(run(nlp, jobs, job_sentences))
    records, columns = TABLES[options.table or "edges"]
    rows = run(nlp, jobs, partial(_rows, records, Placer()))
    return format_table(rows, columns, options.output_format)


def parse_raw_text(nlp: Language, gold: Iterable[Sentence]) -> list[Sentence]:
    """Parse the text of a treebank's sentences afresh, a paragraph at a time."""
    # Not make_doc: a treebank without paragraph marks may be one text over nlp.max_length.
    jobs = (Job(nlp.tokenizer(raw_text(paragraph)), "") for paragraph in paragraphs(gold))
    return list(run_jobs(nlp, jobs, job_sentences))


def render_graphs(
    files: Iterable[InputFile],
    render: Render[Result],
    read_conllu: Callable[[Iterable[str], str], Iterator[Result]],
    pipeline: PipelineOptions,
    *,
    encoding: str,
    input_format: str | None,
) -> Iterator[Result]:
    """Yield what `render` makes of the files' graphs.

    CoNLL-U brings its own graphs, so its lines and name go to `read_conllu` instead. The pipeline
    is loaded only if there is text to parse.
    """
    load = cache(pipeline.load)
    for path, _ in files:
        looks_like_conllu, lines = sniff(read_lines(path, encoding))
        name = input_format or ("conllu" if looks_like_conllu else "text")
        if name == "conllu":
            yield from read_conllu(lines, display_name(path))
        else:
            jobs = FORMATS[name](load(), lines, display_name(path))
            yield from run_jobs(load(), jobs, render, from_stdin=path == STANDARD_INPUT)


def _read_jobs(
    nlp: Language,
    files: Sequence[tuple[str, Iterable[str]]],
    options: ParseOptions,
    failures: list[str] | None,
) -> Iterator[Job]:
    read = read_trees if options.keep_tree else FORMATS[options.input_format]
    if read is read_json_lines:
        read = partial(read_json_lines, failures=failures)
    for name, lines in files:
        for number, job in enumerate(read(nlp, lines, name)):
            job.starts_document |= number == 0 and len(files) > 1
            yield job


def _rows(records: Tabulator, placer: Placer, job: Job) -> list[Record]:
    return [row for graph, place in placer.graphs(job) for row in records(graph, place)]
