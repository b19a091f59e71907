"""Files in, blocks of output out: the work of `parse`, wherever it runs."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer, Tagger

from spacy_tgif.cli.inputs import FORMATS, Job, read_json_lines, read_trees
from spacy_tgif.cli.jobs import run_jobs
from spacy_tgif.cli.loading import load_pipeline, parsers_of
from spacy_tgif.cli.results import Placer, job_sentences
from spacy_tgif.cli.tables import format_table
from spacy_tgif.graph import tables
from spacy_tgif.pipeline.lemmatizer import Lemmatizer
from spacy_tgif.ud.writer import format_sentences

TABLES = {
    "edges": (tables.edge_records, tables.EDGE_COLUMNS),
    "facts": (tables.fact_records, tables.FACT_COLUMNS),
}


def load_parser(arguments: Namespace) -> Language:
    nlp = load_pipeline(arguments)
    if arguments.keep_tree:
        for name, component in nlp.pipeline:
            if isinstance(component, Tagger | EditTreeLemmatizer | Lemmatizer):
                nlp.disable_pipe(name)
        for parser in parsers_of(nlp):
            parser.keep_tree = True
    return nlp


def read_jobs(
    nlp: Language,
    files: Sequence[tuple[str, Iterable[str]]],
    arguments: Namespace,
    failures: list[str] | None = None,
) -> Iterator[Job]:
    """`files` has names and lines. If given, `failures` takes the errors of bad JSON documents."""
    read = read_trees if arguments.keep_tree else FORMATS[arguments.input_format]
    if read is read_json_lines:
        read = partial(read_json_lines, failures=failures)
    for name, lines in files:
        for number, job in enumerate(read(nlp, lines, name)):
            job.starts_document |= number == 0 and len(files) > 1
            yield job


def parse_jobs(
    nlp: Language, jobs: Iterable[Job], arguments: Namespace, **how: bool
) -> Iterable[str]:
    """`how` is for `run_jobs`."""
    if arguments.output_format == "conllu":
        return format_sentences(run_jobs(nlp, jobs, job_sentences, **how))
    records, columns = TABLES[arguments.table or "edges"]
    rows = run_jobs(nlp, jobs, partial(_rows, records, Placer()), **how)
    return format_table(rows, columns, arguments.output_format)


def _rows(records: tables.Tabulator, placer: Placer, job: Job) -> list[tables.Record]:
    return [row for graph, place in placer.graphs(job) for row in records(graph, place)]
