"""`spacy-tgif evaluate`."""

import json
from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option

from spacy_tgif.cli.options import Encoding, GpuId, Lang, MixedPrecision, Output
from spacy_tgif.corpus.loading import SHIPPED, PipelineOptions
from spacy_tgif.corpus.parsing import parse_raw_text
from spacy_tgif.corpus.readers import read_gold
from spacy_tgif.corpus.writers import open_output, write_all
from spacy_tgif.errors import InputError
from spacy_tgif.schemes.breakdown import Tally, break_down
from spacy_tgif.ud import metrics
from spacy_tgif.ud.metrics import Score
from spacy_tgif.ud.reader import read_sentences

_Breakdown = dict[str, dict[str, Tally]]


def evaluate(
    gold: Annotated[str, Argument(metavar="GOLD", help="CoNLL-U with the right annotation.")],
    system: Annotated[
        str | None, Argument(metavar="SYSTEM", help="CoNLL-U of the same text.")
    ] = None,
    model: Annotated[
        str | None,
        Option(metavar="NAME_OR_PATH", help="Instead of SYSTEM: parse GOLD's raw text with this."),
    ] = None,
    lang: Lang = None,
    as_json: Annotated[bool, Option("--json", help="Print each metric's F1 as JSON.")] = False,
    breakdown: Annotated[
        bool,
        Option(
            "--breakdown", help="Also score edges by kind of enhancement, by relation and by score."
        ),
    ] = False,
    output: Output = None,
    encoding: Encoding = "utf-8",
    gpu_id: GpuId = -1,
    mixed_precision: MixedPrecision = False,
) -> None:
    """Score CoNLL-U against gold, with the metrics of the IWPT 2021 shared task."""
    if (system is None) == (model is None and lang is None):
        raise InputError("give either a SYSTEM file, or --model or --lang (en for English)")
    with open_output(output, [path for path in (gold, system) if path is not None]) as stream:
        right = read_gold(gold, encoding)
        if system is None:
            nlp = PipelineOptions(model or SHIPPED, lang, gpu_id, mixed_precision).load()
            found = parse_raw_text(nlp, right)
        else:
            found = list(read_sentences(system, encoding))
        scores = metrics.evaluate(right, found)
        details = break_down(right, found) if breakdown else {}
        write_all(stream, [(_as_json if as_json else _as_table)(scores, details) + "\n"])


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
