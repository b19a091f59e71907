"""Join trained stages into one pipeline."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import srsly

from spacy_tgif.training.assembly import assemble, store_as_int8


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("output", type=Path)
    parser.add_argument("stages", type=Path, nargs="+")
    parser.add_argument("--lang", required=True)
    parser.add_argument("--meta", type=Path, help="JSON to add to the pipeline's meta.json")
    parser.add_argument("--int8", action="store_true")


def run(arguments: Namespace) -> None:
    nlp = assemble(arguments.stages, arguments.lang)
    if arguments.meta:
        meta: Any = srsly.read_json(arguments.meta)
        nlp.meta.update(meta)
    if arguments.int8:
        store_as_int8(nlp)
    arguments.output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(arguments.output)
