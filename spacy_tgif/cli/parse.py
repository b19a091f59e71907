"""`spacy-tgif parse`."""

from collections.abc import Iterable
from typing import Annotated

from typer import BadParameter, Option

from spacy_tgif.cli.options import (
    Encoding,
    Entities,
    Files,
    GpuId,
    HeaderRow,
    IdField,
    KeepFields,
    Lang,
    MixedPrecision,
    Model,
    Output,
    Quoting,
    Size,
    TextField,
    one_of,
)
from spacy_tgif.corpus.formats import FORMATS, ReadOptions
from spacy_tgif.corpus.loading import SHIPPED, PipelineOptions
from spacy_tgif.corpus.output import TABLES, ParseOptions
from spacy_tgif.corpus.runs import parse_corpus, parse_to_stream
from spacy_tgif.corpus.writers import TABLE_FORMATS, notify
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import STANDARD_INPUT
from spacy_tgif.pipeline.senter import LINE_BREAKS

_INPUT_FORMATS = (
    "text has blank lines between paragraphs; paragraphs and sentences have one to a line; "
    "tokens has a sentence to a line, with spaces between tokens; "
    'jsonl has {"id": ..., "text": ...} on each line; csv, xlsx and parquet have a document in '
    "each row; conllu is parsed again. By default, a file's name decides, or else it is text."
)
_LINE_BREAKS = (
    "Whether a single line break ends a sentence. With auto, the usual setting, it does so in "
    "lists and after headings, and not in wrapped prose."
)
_KEEP_TREE = "With conllu: keep the tags and tree, and fill only DEPS, as enhance does."


def parse(
    files: Files = None,
    model: Model = SHIPPED,
    lang: Lang = None,
    size: Size = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
    gpu_id: GpuId = -1,
    mixed_precision: MixedPrecision = False,
    input_format: Annotated[str | None, one_of(FORMATS, text=_INPUT_FORMATS)] = None,
    text_field: TextField = None,
    id_field: IdField = None,
    header_row: HeaderRow = None,
    quoting: Quoting = None,
    keep_fields: KeepFields = None,
    entities: Entities = None,
    line_breaks: Annotated[str | None, one_of(LINE_BREAKS, text=_LINE_BREAKS)] = None,
    keep_tree: Annotated[bool, Option("--keep-tree", help=_KEEP_TREE)] = False,
    output_format: Annotated[
        str, one_of(("conllu", *TABLE_FORMATS), text="CoNLL-U or a table.")
    ] = "conllu",
    table: Annotated[
        str | None, one_of(TABLES, text="The rows of jsonl or tsv. The default is edges.")
    ] = None,
    output_dir: Annotated[
        str | None,
        Option(metavar="FOLDER", help="Write a file for each input, and skip finished ones."),
    ] = None,
    processes: Annotated[
        int | None,
        Option(
            metavar="N",
            help="The default is 1, or with --output-dir as many as fit.",
        ),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on a Dask cluster.")
    ] = None,
) -> None:
    """Turn text into enhanced graphs, as CoNLL-U or as a table."""
    paths = files or [STANDARD_INPUT]
    pipeline = PipelineOptions(
        model, lang, gpu_id, mixed_precision, line_breaks, size, entities=tuple(entities or ())
    )
    reading = ReadOptions(
        encoding, input_format, text_field, id_field, header_row, quoting, keep_fields
    )
    options = ParseOptions(pipeline, reading, keep_tree, output_format, table)
    if processes is not None and scheduler:
        raise BadParameter("not allowed with --processes", param_hint="--scheduler")
    if processes is not None and processes < 1:
        raise InputError(f"--processes {processes}: give 1 or more")
    if not output_dir:
        parse_to_stream(paths, output, options, processes, scheduler)
    elif output or STANDARD_INPUT in paths:
        raise InputError("--output-dir takes the place of --output, and needs files or folders")
    else:
        _report(parse_corpus(paths, output_dir, options, processes, scheduler), output_dir)


def _report(failures: Iterable[str], output_dir: str) -> None:
    count = 0
    for failure in failures:
        count += 1
        notify(failure)
    if count:
        raise InputError(
            f"{count} of the documents failed, and the rest are in {output_dir}; "
            "correct those and run the command again"
        )
