"""Turn text into enhanced graphs, as CoNLL-U or as a table."""

import sys
from argparse import ArgumentParser, Namespace
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from spacy_tgif.cli.inputs import FORMATS
from spacy_tgif.cli.output import open_output, write_all
from spacy_tgif.cli.parsing import TABLES, load_parser, parse_jobs, read_jobs
from spacy_tgif.cli.shards import claim_folder, plan_shards
from spacy_tgif.cli.sources import InputFile, add_file_options, expand_folders
from spacy_tgif.cli.tables import TABLE_FORMATS
from spacy_tgif.cli.workers import parse_shards
from spacy_tgif.errors import InputError
from spacy_tgif.text.files import STANDARD_INPUT, display_name, read_lines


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
    parser.add_argument("--table", choices=TABLES, help="the rows of jsonl or tsv; default: edges")
    parser.add_argument(
        "--output-dir", metavar="FOLDER", help="a file for each input; finished ones are skipped"
    )
    workers = parser.add_mutually_exclusive_group()
    workers.add_argument(
        "--processes", type=int, metavar="N", help="with --output-dir; default: one for each core"
    )
    workers.add_argument("--scheduler", metavar="ADDRESS", help="with --output-dir: run on Dask")


def run(arguments: Namespace) -> None:
    _check_options(arguments)
    files = expand_folders(arguments.files)
    (_parse_to_folder if arguments.output_dir else _parse_to_stream)(files, arguments)


def _check_options(arguments: Namespace) -> None:
    if arguments.keep_tree and arguments.input_format != "conllu":
        raise InputError("--keep-tree needs trees to keep; add --input-format conllu")
    if arguments.table and arguments.output_format == "conllu":
        raise InputError("--table needs a format for tables; add --output-format tsv or jsonl")
    if arguments.processes is not None and arguments.processes < 1:
        raise InputError(f"--processes {arguments.processes}: give 1 or more")
    if (arguments.processes or arguments.scheduler) and not arguments.output_dir:
        raise InputError("workers write a file for each input; add --output-dir FOLDER")
    if arguments.output_dir and (arguments.output or STANDARD_INPUT in arguments.files):
        raise InputError("--output-dir takes the place of --output, and needs files or folders")


def _parse_to_stream(files: list[InputFile], arguments: Namespace) -> None:
    with open_output(arguments.output, [file.path for file in files]) as output:
        nlp = load_parser(arguments)
        named = [(display_name(path), read_lines(path, arguments.encoding)) for path, _ in files]
        jobs, from_stdin = read_jobs(nlp, named, arguments), arguments.files == [STANDARD_INPUT]
        write_all(output, parse_jobs(nlp, jobs, arguments, from_stdin=from_stdin))


def _parse_to_folder(files: list[InputFile], arguments: Namespace) -> None:
    if Path(arguments.model, "config.cfg").exists():
        arguments.model = str(Path(arguments.model).resolve())  # Workers may run in any folder.
    shards = plan_shards(files, arguments)
    claim_folder(arguments, has_output=any(shard.target.exists() for shard in shards))
    pending = [shard for shard in shards if not shard.is_finished()]
    earlier = [shard.failures() for shard in shards if shard.is_finished()]
    results = chain(earlier, parse_shards(pending, arguments) if pending else ())
    failed = 0
    for failures in tqdm(results, total=len(shards), unit=" files", disable=None, leave=False):
        failed += len(failures)
        for failure in failures:
            tqdm.write(f"spacy-tgif: {failure}", file=sys.stderr)
    if failed:
        raise InputError(
            f"{failed} of the documents failed, and the rest are in {arguments.output_dir}; "
            "correct those and run the command again"
        )
