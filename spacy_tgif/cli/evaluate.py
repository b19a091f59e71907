"""Score CoNLL-U against gold, with the metrics of the IWPT 2021 shared task."""

import json
from argparse import ArgumentParser, Namespace

from spacy_tgif.cli.inputs import Job
from spacy_tgif.cli.jobs import parse_jobs
from spacy_tgif.cli.loading import load_pipeline
from spacy_tgif.cli.output import open_output
from spacy_tgif.errors import InputError
from spacy_tgif.text.files import display_name
from spacy_tgif.ud.metrics import Score, evaluate
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="CoNLL-U with the right annotation")
    parser.add_argument("system", metavar="SYSTEM", nargs="?", help="CoNLL-U of the same text")
    parser.add_argument(
        "--model", metavar="NAME_OR_PATH", help="instead of SYSTEM: parse GOLD's raw text with this"
    )
    parser.add_argument("--json", action="store_true", help="print each metric's F1 as JSON")
    parser.add_argument("--output", "-o", metavar="FILE", help="default: standard output")
    parser.add_argument("--encoding", default="utf-8", help="of files without a byte order mark")


def run(arguments: Namespace) -> None:
    if (arguments.system is None) == (arguments.model is None):
        raise InputError("give either a SYSTEM file or --model (spacy_tgif is the English one)")
    files = [path for path in (arguments.gold, arguments.system) if path is not None]
    with open_output(arguments.output, files) as output:
        gold = list(read_sentences(arguments.gold, arguments.encoding))
        if not gold:
            raise InputError(f"{display_name(arguments.gold)}: no sentences to score against")
        if arguments.model is None:
            system = list(read_sentences(arguments.system, arguments.encoding))
        else:
            system = _parse_raw_text(arguments.model, gold)
        scores = evaluate(gold, system)
        output.write(((_as_json if arguments.json else _as_table)(scores) + "\n").encode())


def _parse_raw_text(model: str, gold: list[Sentence]) -> list[Sentence]:
    nlp = load_pipeline(model)
    # Not make_doc: a treebank without paragraph marks may be one text over nlp.max_length.
    jobs = (Job(nlp.tokenizer(raw_text(paragraph))) for paragraph in paragraphs(gold))
    return list(parse_jobs(nlp, jobs))


def _as_json(scores: dict[str, Score]) -> str:
    return json.dumps({name: round(100 * score.f1, 2) for name, score in scores.items()})


def _as_table(scores: dict[str, Score]) -> str:
    lines = [f"{'Metric':<10}{'Precision':>10}{'Recall':>10}{'F1':>10}"]
    for name, score in scores.items():
        figures = (score.precision, score.recall, score.f1)
        lines.append(f"{name:<10}" + "".join(f"{100 * figure:>10.2f}" for figure in figures))
    return "\n".join(lines)
