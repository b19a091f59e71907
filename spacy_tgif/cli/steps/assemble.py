"""Join trained stages into one pipeline."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import srsly

from spacy_tgif.cli.steps.variables import add_run_options, run_of
from spacy_tgif.training.assembly import assemble, store_as_int8


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("output", type=Path)
    parser.add_argument("stages", type=Path, nargs="*", help="by default, those of the run")
    add_run_options(parser, required=False)
    parser.add_argument("--lang", required=True)
    parser.add_argument("--meta", help="JSON to add to the pipeline's meta.json")
    parser.add_argument("--storage", choices=["float32", "int8"], required=True)


def run(arguments: Namespace) -> None:
    nlp = assemble(arguments.stages or run_of(arguments).trained_stages(), arguments.lang)
    if arguments.meta:
        meta: Any = srsly.read_json(arguments.meta)
        nlp.meta.update(meta)
    if arguments.storage == "int8":
        store_as_int8(nlp)
    arguments.output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(arguments.output)
