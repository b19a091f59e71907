"""Turn text into enhanced graphs, as CoNLL-U or as a table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer, Tagger

from spacy_tgif.cli.inputs import FORMATS, Job, read_trees
from spacy_tgif.cli.jobs import run_jobs
from spacy_tgif.cli.loading import load_pipeline, parsers_of
from spacy_tgif.cli.output import open_output, write_all
from spacy_tgif.cli.results import Placer, job_sentences
from spacy_tgif.cli.sources import add_file_options, check_files
from spacy_tgif.cli.tables import TABLE_FORMATS, format_table
from spacy_tgif.errors import InputError
from spacy_tgif.graph import tables
from spacy_tgif.text.files import STANDARD_INPUT, display_name, read_lines
from spacy_tgif.ud.writer import format_sentences

_TABLES = {
    "edges": (tables.edge_records, tables.EDGE_COLUMNS),
    "facts": (tables.fact_records, tables.FACT_COLUMNS),
}


def configure(parser: ArgumentParser) -> None:
    add_file_options(parser)
    parser.add_argument(
        "--input-format",
        choices=FORMATS,
        default="text",
        help="text (the default) has blank lines between paragraphs; paragraphs and sentences "
        "have one to a line; tokens has a sentence to a line, with spaces between tokens; "
        'jsonl has {"id": ..., "text": ...} on each line; conllu is parsed again',
    )
    parser.add_argument(
        "--keep-tree", action="store_true", help="with conllu: keep tags and tree, fill only DEPS"
    )
    parser.add_argument("--output-format", choices=("conllu", *TABLE_FORMATS), default="conllu")
    parser.add_argument("--table", choices=_TABLES, help="the rows of jsonl or tsv; default: edges")


def run(arguments: Namespace) -> None:
    if arguments.keep_tree and arguments.input_format != "conllu":
        raise InputError("--keep-tree needs trees to keep; add --input-format conllu")
    if arguments.table and arguments.output_format == "conllu":
        raise InputError("--table needs a format for tables; add --output-format tsv or jsonl")
    check_files(arguments.files)
    with open_output(arguments.output, arguments.files) as output:
        nlp = load_pipeline(arguments)
        if arguments.keep_tree:
            _keep_tags_and_tree(nlp)
        jobs, from_stdin = _jobs(nlp, arguments), arguments.files == [STANDARD_INPUT]
        if arguments.output_format == "conllu":
            blocks = format_sentences(run_jobs(nlp, jobs, job_sentences, from_stdin=from_stdin))
        else:
            records, columns = _TABLES[arguments.table or "edges"]
            rows = run_jobs(nlp, jobs, partial(_rows, records, Placer()), from_stdin=from_stdin)
            blocks = format_table(rows, columns, arguments.output_format)
        write_all(output, blocks)


def _rows(records: tables.Tabulator, placer: Placer, job: Job) -> list[tables.Record]:
    return [row for graph, place in placer.graphs(job) for row in records(graph, place)]


def _keep_tags_and_tree(nlp: Language) -> None:
    for name, component in nlp.pipeline:
        if isinstance(component, Tagger | EditTreeLemmatizer):
            nlp.disable_pipe(name)
    for parser in parsers_of(nlp):
        parser.keep_tree = True


def _jobs(nlp: Language, arguments: Namespace) -> Iterator[Job]:
    read = read_trees if arguments.keep_tree else FORMATS[arguments.input_format]
    for path in arguments.files:
        jobs = read(nlp, read_lines(path, arguments.encoding), display_name(path))
        for number, job in enumerate(jobs):
            job.starts_document |= number == 0 and len(arguments.files) > 1
            yield job
