"""Turn text into CoNLL-U with enhanced graphs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer, Tagger

from spacy_tgif.cli.inputs import FORMATS, Job, read_trees
from spacy_tgif.cli.jobs import parse_jobs
from spacy_tgif.cli.loading import SHIPPED, load_pipeline, parsers_of
from spacy_tgif.cli.output import open_output
from spacy_tgif.errors import InputError
from spacy_tgif.text.files import STANDARD_INPUT, display_name, read_lines
from spacy_tgif.text.spelling import canonical
from spacy_tgif.ud.writer import format_sentences


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="*", default=[STANDARD_INPUT], help="default: standard input"
    )
    parser.add_argument(
        "--model", metavar="NAME_OR_PATH", default=SHIPPED, help="default: the English pipeline"
    )
    parser.add_argument("--output", "-o", metavar="FILE", help="default: standard output")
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
    parser.add_argument("--encoding", default="utf-8", help="of files without a byte order mark")


def run(arguments: Namespace) -> None:
    if arguments.keep_tree and arguments.input_format != "conllu":
        raise InputError("--keep-tree needs trees to keep; add --input-format conllu")
    for path in arguments.files:  # Better now than hours into the corpus.
        if path != STANDARD_INPUT and (not Path(path).exists() or Path(path).is_dir()):
            cause = "is a folder; name its files" if Path(path).is_dir() else "no such file"
            raise InputError(f"{path}: {cause}")
    with open_output(arguments.output, arguments.files) as output:
        nlp = load_pipeline(arguments.model)
        if arguments.keep_tree:
            _keep_tags_and_tree(nlp)
        for block in format_sentences(parse_jobs(nlp, _jobs(nlp, arguments))):
            output.write(block.encode())
            output.flush()


def _keep_tags_and_tree(nlp: Language) -> None:
    for name, component in nlp.pipeline:
        if isinstance(component, Tagger | EditTreeLemmatizer):
            nlp.disable_pipe(name)
    for parser in parsers_of(nlp):
        parser.keep_tree = True


def _jobs(nlp: Language, arguments: Namespace) -> Iterator[Job]:
    read = read_trees if arguments.keep_tree else FORMATS[arguments.input_format]
    for path in arguments.files:
        name = display_name(path)
        for number, job in enumerate(read(nlp, read_lines(path, arguments.encoding), name)):
            if number == 0 and len(arguments.files) > 1 and job.document_id is None:
                job.document_id = canonical(name.encode(errors="replace").decode())
            yield job
