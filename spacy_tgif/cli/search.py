"""`spacy-tgif search`."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_tgif.cli.options import (
    AnnotatedInputFormat,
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
from spacy_tgif.corpus.formats import ReadOptions
from spacy_tgif.corpus.hit_sentences import as_concordance, as_conllu, as_page, as_text
from spacy_tgif.corpus.hit_tables import CountTable, HitTable
from spacy_tgif.corpus.hits import HitFinder
from spacy_tgif.corpus.input_files import expand_folders
from spacy_tgif.corpus.loading import SHIPPED, PipelineOptions
from spacy_tgif.corpus.placed import PlacedSentence, placed_sentences
from spacy_tgif.corpus.writers import TABLE_FORMATS, format_table, notify, open_output, write_all
from spacy_tgif.drawing.page import PAGE_SUFFIXES
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import STANDARD_INPUT
from spacy_tgif.files.terminal import aligned, printable
from spacy_tgif.search.semgrex import compile_semgrex
from spacy_tgif.ud.writer import with_unique_ids

_FORMATS_BY_SUFFIX = {".conllu": "conllu", **dict.fromkeys(PAGE_SUFFIXES, "html")}
_AS_LINES = {"text": as_text, "concordance": as_concordance}


def search(
    pattern: Annotated[
        str, Argument(metavar="PATTERN", help="Such as '{lemma:buy} >obj {}=what'.")
    ],
    files: Files = None,
    model: Model = SHIPPED,
    lang: Lang = None,
    size: Size = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
    gpu_id: GpuId = -1,
    mixed_precision: MixedPrecision = False,
    input_format: AnnotatedInputFormat = None,
    text_field: TextField = None,
    id_field: IdField = None,
    header_row: HeaderRow = None,
    quoting: Quoting = None,
    keep_fields: KeepFields = None,
    entities: Entities = None,
    output_format: Annotated[
        str | None,
        one_of(
            ("text", "concordance", *TABLE_FORMATS, "conllu", "html"),
            "--format",
            text="The default is text, unless the output's name ends in .conllu or .html.",
        ),
    ] = None,
    basic: Annotated[
        bool, Option("--basic", help="Search the basic tree, not the enhanced graph.")
    ] = False,
    count_by: Annotated[
        str | None,
        Option(
            metavar="KEYS", help="Count the matches by these, such as file,what.lemma,what.kind."
        ),
    ] = None,
) -> None:
    """Find a Semgrex pattern in text or CoNLL-U."""
    finder = HitFinder(compile_semgrex(pattern), "basic" if basic else "enhanced")
    name = output_format or _FORMATS_BY_SUFFIX.get(Path(output or "").suffix.lower(), "text")
    if count_by is not None and name not in ("text", *TABLE_FORMATS):
        raise InputError(f"--count-by makes a table, not {name}; use --format text, tsv or jsonl")
    sources = expand_folders(files or [STANDARD_INPUT])
    pipeline = PipelineOptions(
        model, lang, gpu_id, mixed_precision, size=size, entities=tuple(entities or ())
    )
    reading = ReadOptions(
        encoding, input_format, text_field, id_field, header_row, quoting, keep_fields
    )
    with open_output(output, [file.path for file in sources]) as stream:
        sentences = placed_sentences(sources, pipeline, reading)
        found = finder.find(sentences)
        if count_by is not None or name in TABLE_FORMATS:
            blocks = _table(finder, sentences, name, count_by, reading.kept)
        elif name in _AS_LINES:
            in_colour = stream.isatty() and not os.environ.get("NO_COLOR")
            blocks = _AS_LINES[name](finder, found, in_colour=in_colour)
        elif name == "html":
            blocks = as_page(finder, found, pattern)
        else:
            blocks = with_unique_ids(as_conllu(finder, found))
        # Text is safe already, and has colours of its own. TSV often reaches a terminal by a pipe.
        is_shown = name == "tsv" or (stream.isatty() and name not in _AS_LINES)
        write_all(stream, map(printable, blocks) if is_shown else blocks)
    for reason in finder.why_nothing_matched():
        notify(f"warning: {reason}")


def _table(
    finder: HitFinder,
    sentences: Iterable[PlacedSentence],
    name: str,
    count_by: str | None,
    kept: Sequence[str],
) -> Iterable[str]:
    table = HitTable(finder, kept) if count_by is None else CountTable(finder, count_by, kept)
    rows = table.rows(finder, sentences)
    if name == "text":
        return aligned([table.columns, *(list(row.values()) for row in rows)])
    return format_table(rows, table.columns, name)
