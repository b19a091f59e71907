"""`spacy-tgif parse`."""

import sys
from typing import Annotated

from tqdm import tqdm
from typer import BadParameter, Option

from spacy_tgif.cli.options import (
    Encoding,
    Files,
    GpuId,
    Lang,
    MixedPrecision,
    Model,
    Output,
    one_of,
)
from spacy_tgif.corpus.input_files import expand_folders
from spacy_tgif.corpus.loading import SHIPPED, PipelineOptions
from spacy_tgif.corpus.parsing import TABLES, ParseOptions, parse_lines
from spacy_tgif.corpus.readers import FORMATS
from spacy_tgif.corpus.workers import parse_corpus
from spacy_tgif.corpus.writers import TABLE_FORMATS, open_output, write_all
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.senter import LINE_BREAKS
from spacy_tgif.text.files import STANDARD_INPUT, display_name, read_lines

_INPUT_FORMATS = (
    "text has blank lines between paragraphs; paragraphs and sentences have one to a line; "
    "tokens has a sentence to a line, with spaces between tokens; "
    'jsonl has {"id": ..., "text": ...} on each line; conllu is parsed again.'
)
_LINE_BREAKS = (
    "Whether a single line break ends a sentence. With auto, the usual setting, it does so in "
    "lists and after headings, and not in wrapped prose."
)
_KEEP_TREE = (
    "With conllu: keep the tags and tree, and fill only DEPS. "
    "The enhance command does that by rules, for any language."
)


def parse(
    files: Files = None,
    model: Model = SHIPPED,
    lang: Lang = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
    gpu_id: GpuId = -1,
    mixed_precision: MixedPrecision = False,
    input_format: Annotated[str, one_of(FORMATS, text=_INPUT_FORMATS)] = "text",
    line_breaks: Annotated[str | None, one_of(LINE_BREAKS, text=_LINE_BREAKS)] = None,
    keep_tree: Annotated[bool, Option("--keep-tree", help=_KEEP_TREE)] = False,
    output_format: Annotated[str, one_of(("conllu", *TABLE_FORMATS))] = "conllu",
    table: Annotated[
        str | None, one_of(TABLES, text="The rows of jsonl or tsv. The default is edges.")
    ] = None,
    output_dir: Annotated[
        str | None,
        Option(metavar="FOLDER", help="Write a file for each input, and skip finished ones."),
    ] = None,
    processes: Annotated[
        int | None,
        Option(metavar="N", help="With --output-dir. The default is one for each core."),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="With --output-dir: run on a Dask cluster.")
    ] = None,
) -> None:
    """Turn text into enhanced graphs, as CoNLL-U or as a table."""
    paths = files or [STANDARD_INPUT]
    pipeline = PipelineOptions(model, lang, gpu_id, mixed_precision, line_breaks)
    options = ParseOptions(pipeline, encoding, input_format, keep_tree, output_format, table)
    if processes is not None and scheduler:
        raise BadParameter("not allowed with --processes", param_hint="--scheduler")
    if processes is not None and processes < 1:
        raise InputError(f"--processes {processes}: give 1 or more")
    if not output_dir:
        if processes or scheduler:
            raise InputError("workers write a file for each input; add --output-dir FOLDER")
        _parse_to_stream(paths, output, options)
    elif output or STANDARD_INPUT in paths:
        raise InputError("--output-dir takes the place of --output, and needs files or folders")
    else:
        failed = 0
        for failure in parse_corpus(paths, output_dir, options, processes, scheduler):
            failed += 1
            tqdm.write(f"spacy-tgif: {failure}", file=sys.stderr)
        if failed:
            raise InputError(
                f"{failed} of the documents failed, and the rest are in {output_dir}; "
                "correct those and run the command again"
            )


def _parse_to_stream(paths: list[str], output: str | None, options: ParseOptions) -> None:
    sources = [file.path for file in expand_folders(paths)]
    with open_output(output, sources) as stream:
        nlp = options.pipeline.load()
        files = [(display_name(path), read_lines(path, options.encoding)) for path in sources]
        write_all(stream, parse_lines(nlp, files, options, from_stdin=paths == [STANDARD_INPUT]))
