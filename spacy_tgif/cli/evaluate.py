"""Score CoNLL-U against gold, with the metrics of the IWPT 2021 shared task."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from spacy.language import Language

from spacy_tgif.cli.inputs import Job
from spacy_tgif.cli.jobs import run_jobs
from spacy_tgif.cli.loading import add_device_options, load_pipeline
from spacy_tgif.cli.output import open_output, write_all
from spacy_tgif.cli.results import job_sentences
from spacy_tgif.errors import InputError
from spacy_tgif.schemes.breakdown import Tally, break_down
from spacy_tgif.text.files import display_name
from spacy_tgif.ud.metrics import Score, evaluate
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence

_Breakdown = dict[str, dict[str, Tally]]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="CoNLL-U with the right annotation")
    parser.add_argument("system", metavar="SYSTEM", nargs="?", help="CoNLL-U of the same text")
    parser.add_argument(
        "--model", metavar="NAME_OR_PATH", help="instead of SYSTEM: parse GOLD's raw text with this"
    )
    parser.add_argument("--json", action="store_true", help="print each metric's F1 as JSON")
    parser.add_argument(
        "--breakdown",
        action="store_true",
        help="also score edges by kind of enhancement, by relation and, with --model, by score",
    )
    parser.add_argument("--output", "-o", metavar="FILE", help="default: standard output")
    parser.add_argument("--encoding", default="utf-8", help="of files without a byte order mark")
    add_device_options(parser)


def run(arguments: Namespace) -> None:
    if (arguments.system is None) == (arguments.model is None):
        raise InputError("give either a SYSTEM file or --model (spacy_tgif is the English one)")
    files = [path for path in (arguments.gold, arguments.system) if path is not None]
    with open_output(arguments.output, files) as output:
        gold = read_gold(arguments.gold, arguments.encoding)
        if arguments.model is None:
            system = list(read_sentences(arguments.system, arguments.encoding))
        else:
            system = parse_raw_text(load_pipeline(arguments), gold)
        scores = evaluate(gold, system)
        breakdown = break_down(gold, system) if arguments.breakdown else {}
        write_all(output, [(_as_json if arguments.json else _as_table)(scores, breakdown) + "\n"])


def read_gold(path: str, encoding: str) -> list[Sentence]:
    gold = list(read_sentences(path, encoding))
    if not gold:
        raise InputError(f"{display_name(path)}: no sentences to score against")
    return gold


def parse_raw_text(nlp: Language, gold: list[Sentence]) -> list[Sentence]:
    # Not make_doc: a treebank without paragraph marks may be one text over nlp.max_length.
    jobs = (Job(nlp.tokenizer(raw_text(paragraph)), "") for paragraph in paragraphs(gold))
    return list(run_jobs(nlp, jobs, job_sentences))


def _as_json(scores: dict[str, Score], breakdown: _Breakdown) -> str:
    details = {
        f"by_{aspect}": {name: _figures(tally) for name, tally in tallies.items()}
        for aspect, tallies in breakdown.items()
    }
    return json.dumps({**{name: _percent(score.f1) for name, score in scores.items()}, **details})


def _as_table(scores: dict[str, Score], breakdown: _Breakdown) -> str:
    lines = [_row("Metric", ["Precision", "Recall", "F1"])]
    for name, score in scores.items():
        lines.append(_row(name, map(_percent, (score.precision, score.recall, score.f1))))
    for aspect, tallies in breakdown.items():
        lines += ["", _row(f"By {aspect}", map(str.title, _figures(Tally())))]
        lines += [_row(name, _figures(tally).values()) for name, tally in tallies.items()]
    return "\n".join(lines)


def _figures(tally: Tally) -> dict[str, float | None]:
    shares = {"precision": _percent(tally.precision), "recall": _percent(tally.recall)}
    return {**shares, "gold": tally.gold, "system": tally.system}


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 2)


def _row(name: str, values: Iterable[object]) -> str:
    cells = ("-" if v is None else f"{v:.2f}" if isinstance(v, float) else v for v in values)
    return f"{name:<28}" + "".join(f"{cell:>10}" for cell in cells)
