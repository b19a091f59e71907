"""`spacy-tgif search`."""

import os
import sys
import warnings
from typing import Annotated

from typer import Argument

from spacy_tgif.cli.options import (
    AnnotatedInputFormat,
    Encoding,
    Files,
    GpuId,
    Lang,
    MixedPrecision,
    Model,
    Output,
    one_of,
)
from spacy_tgif.corpus.hits import HitFinder
from spacy_tgif.corpus.input_files import expand_folders
from spacy_tgif.corpus.loading import SHIPPED, PipelineOptions
from spacy_tgif.corpus.parsing import render_graphs
from spacy_tgif.corpus.writers import TABLE_FORMATS, format_table, open_output, write_all
from spacy_tgif.matching.patterns import PatternNode
from spacy_tgif.matching.semgrex import compile_semgrex
from spacy_tgif.text.files import STANDARD_INPUT


def search(
    pattern: Annotated[
        str, Argument(metavar="PATTERN", help="Such as '{lemma:buy} >obj {}=what'.")
    ],
    files: Files = None,
    model: Model = SHIPPED,
    lang: Lang = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
    gpu_id: GpuId = -1,
    mixed_precision: MixedPrecision = False,
    input_format: AnnotatedInputFormat = None,
    output_format: Annotated[str, one_of(("text", *TABLE_FORMATS), "--format")] = "text",
) -> None:
    """Find a Semgrex pattern in text or CoNLL-U."""
    finder = HitFinder(_compile(pattern))
    sources = expand_folders(files or [STANDARD_INPUT])
    pipeline = PipelineOptions(model, lang, gpu_id, mixed_precision)
    with open_output(output, [file.path for file in sources]) as stream:
        hits = render_graphs(
            sources, finder.find, pipeline, encoding=encoding, input_format=input_format
        )
        if output_format == "text":
            in_colour = stream.isatty() and not os.environ.get("NO_COLOR")
            write_all(stream, (finder.highlight(hit, in_colour=in_colour) for hit in hits))
        else:
            write_all(
                stream, format_table((hit.row for hit in hits), finder.columns, output_format)
            )


def _compile(pattern: str) -> PatternNode:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        compiled = compile_semgrex(pattern)
    for warning in caught:
        print(f"spacy-tgif: warning: {warning.message}", file=sys.stderr)
    return compiled
