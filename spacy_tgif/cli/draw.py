"""`spacy-tgif draw`."""

from pathlib import Path

from spacy_tgif.cli.options import (
    AnnotatedInputFormat,
    Encoding,
    Files,
    GpuId,
    HeaderRow,
    IdField,
    Lang,
    MixedPrecision,
    Model,
    Output,
    Quoting,
    Size,
    TextField,
)
from spacy_tgif.corpus.formats import ReadOptions
from spacy_tgif.corpus.input_files import expand_folders
from spacy_tgif.corpus.loading import SHIPPED, PipelineOptions
from spacy_tgif.corpus.placed import placed_sentences
from spacy_tgif.corpus.writers import open_output, write_all
from spacy_tgif.drawing.page import PAGE_SUFFIXES, draw_page, figure, section
from spacy_tgif.drawing.svg import draw_sentences
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import STANDARD_INPUT


def draw(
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
) -> None:
    """Draw the graphs of text or CoNLL-U, as SVG or as an HTML page."""
    suffix = Path(output or "").suffix.lower()
    if suffix not in ("", ".svg", *PAGE_SUFFIXES):
        raise InputError(f"--output {output}: the name must end in .svg or .html")
    sources = expand_folders(files or [STANDARD_INPUT])
    pipeline = PipelineOptions(model, lang, gpu_id, mixed_precision, size=size)
    reading = ReadOptions(encoding, input_format, text_field, id_field, header_row, quoting)
    with open_output(output, [file.path for file in sources]) as stream:
        found = placed_sentences(sources, pipeline, reading)
        if suffix in PAGE_SUFFIXES:
            sections = (section(each.title, each.one_line, figure(each.sentence)) for each in found)
            write_all(stream, draw_page(sections))
        else:
            write_all(stream, [draw_sentences([each.sentence for each in found])])
