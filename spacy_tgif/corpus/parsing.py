"""What `parse` is asked to do, and the parsing that other commands need."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from spacy.language import Language

from spacy_tgif.corpus.formats import ReadOptions
from spacy_tgif.corpus.input_files import InputFile
from spacy_tgif.corpus.jobs import Job, Render, Result, job_sentences, run_jobs
from spacy_tgif.corpus.languages import with_languages
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.passages import Passage
from spacy_tgif.corpus.readers import make_job
from spacy_tgif.corpus.records import Failure
from spacy_tgif.corpus.tally import Tally
from spacy_tgif.doc.graph.tables import EDGE_COLUMNS, edge_records
from spacy_tgif.errors import InputError
from spacy_tgif.facts.tables import FACT_COLUMNS, TRIPLE_COLUMNS, fact_records, triple_records
from spacy_tgif.files.lines import STANDARD_INPUT
from spacy_tgif.pipeline.router import Pipelines
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.sentence import Sentence

TABLES = {
    "edges": (edge_records, EDGE_COLUMNS),
    "facts": (fact_records, FACT_COLUMNS),
    "triples": (triple_records, TRIPLE_COLUMNS),
}

_NEEDS_TREES = "--keep-tree needs trees to keep; give CoNLL-U, and add --input-format conllu"


@dataclass(frozen=True)
class ParseOptions:
    """These options of `spacy-tgif parse` say how files are read, parsed and written."""

    pipeline: PipelineOptions = field(default_factory=PipelineOptions)
    reading: ReadOptions = field(default_factory=ReadOptions)
    keep_tree: bool = False
    output_format: str = "conllu"
    table: str | None = None

    def __post_init__(self) -> None:
        if self.keep_tree and self.reading.input_format not in (None, "conllu"):
            raise InputError(_NEEDS_TREES)
        if self.table and self.output_format == "conllu":
            raise InputError("--table needs a format for tables; add --output-format tsv or jsonl")

    def read(self, path: str, tally: Tally) -> Iterator[Passage | Failure]:
        source = self.reading.open(path)
        if self.keep_tree and source.input_format != "conllu":
            raise InputError(f"{source.name}: {_NEEDS_TREES}")
        yield from tally.read(source)


def parse_raw_text(nlp: Language, gold: Iterable[Sentence]) -> list[Sentence]:
    """Parse the text of a treebank's sentences afresh, a paragraph at a time."""
    # Not make_doc: a treebank without paragraph marks may be one text over nlp.max_length.
    jobs = (Job(nlp.tokenizer(raw_text(paragraph)), "") for paragraph in paragraphs(gold))
    return list(run_jobs(Pipelines(lambda _: nlp, {None: nlp}), jobs, job_sentences))


def render_graphs(
    files: Iterable[InputFile],
    render: Render[Result],
    read_conllu: Callable[[Iterable[str], str], Iterator[Result]],
    pipeline: PipelineOptions,
    reading: ReadOptions,
) -> Iterator[Result]:
    """Yield what `render` makes of the files' graphs.

    CoNLL-U brings its own graphs, so its lines and name go to `read_conllu` instead. The pipeline
    is loaded only if there is text to parse.
    """
    load, tally = cache(pipeline.pipelines), Tally()
    for file in files:
        source = reading.open(file.path)
        if source.input_format == "conllu":
            tally.add_file(source)
            yield from read_conllu(source.lines, source.name)
        else:
            is_live = file.path == STANDARD_INPUT
            passages = with_languages(tally.read(source), pipeline, from_stdin=is_live)
            jobs = (make_job(load(), passage) for passage in passages)
            yield from run_jobs(load(), jobs, render, from_stdin=is_live)
    if tally.has_records:
        tally.report()
