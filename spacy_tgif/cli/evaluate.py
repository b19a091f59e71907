"""`spacy-tgif evaluate`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from spacy_tgif.cli.options import Encoding, GpuId, Lang, MixedPrecision, Output, Size
from spacy_tgif.corpus.batches import batches_of
from spacy_tgif.corpus.error_reports import (
    ERROR_COLUMNS,
    errors_as_json,
    errors_as_page,
    errors_as_rows,
    errors_as_text,
)
from spacy_tgif.corpus.loading import SHIPPED, PipelineOptions
from spacy_tgif.corpus.parsing import parse_raw_text
from spacy_tgif.corpus.passages import Passage
from spacy_tgif.corpus.records import Failure
from spacy_tgif.corpus.writers import TABLE_FORMATS, format_table, open_output, write_all
from spacy_tgif.drawing.page import PAGE_SUFFIXES
from spacy_tgif.errors import InputError, located
from spacy_tgif.evaluation.bootstrap import Difference, paired_bootstrap
from spacy_tgif.evaluation.breakdown import Tally, break_down
from spacy_tgif.evaluation.edge_errors import ErrorAnalysis
from spacy_tgif.evaluation.metrics import Comparison, Score
from spacy_tgif.files.lines import display_name
from spacy_tgif.files.terminal import printable
from spacy_tgif.ud.kinds import EDGE_KINDS
from spacy_tgif.ud.paragraphs import raw_text
from spacy_tgif.ud.reader import read_gold, read_sentences
from spacy_tgif.ud.sentence import Sentence

_Breakdown = dict[str, dict[str, Tally]]


def evaluate(
    gold: Annotated[str, Argument(metavar="GOLD", help="CoNLL-U with the right annotation.")],
    system: Annotated[
        str | None, Argument(metavar="SYSTEM", help="CoNLL-U of the same text.")
    ] = None,
    other: Annotated[
        str | None, Argument(metavar="OTHER", help="A second system's, to compare with SYSTEM.")
    ] = None,
    model: Annotated[
        str | None,
        Option(metavar="NAME_OR_PATH", help="Instead of SYSTEM: parse GOLD's raw text with this."),
    ] = None,
    lang: Lang = None,
    size: Size = None,
    as_json: Annotated[bool, Option("--json", help="Print each metric's F1 as JSON.")] = False,
    breakdown: Annotated[
        bool,
        Option(
            "--breakdown", help="Also score edges by kind of enhancement, by relation and by score."
        ),
    ] = False,
    errors: Annotated[
        bool,
        Option(
            "--errors", help="Also list the wrong edges. An --output may be .html, .tsv or .jsonl."
        ),
    ] = False,
    basic: Annotated[
        bool, Option("--basic", help="List the errors of the basic tree, not of the graph.")
    ] = False,
    kinds: Annotated[
        str | None,
        Option("--kind", metavar="KINDS", help="List only errors in these kinds, such as control."),
    ] = None,
    labels: Annotated[
        str | None,
        Option("--label", metavar="LABELS", help="List only errors with these, such as nsubj,obj."),
    ] = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
    gpu_id: GpuId = -1,
    mixed_precision: MixedPrecision = False,
) -> None:
    """Score CoNLL-U against gold, with the metrics of the IWPT 2021 shared task."""
    if (system is None) == (model is None and lang is None and size is None):
        raise InputError("give either a SYSTEM file, or --model or --lang (such as en, or auto)")
    if other is not None and (errors or breakdown):
        raise InputError("--errors and --breakdown describe one system; leave out the second")
    if (basic or kinds or labels) and not errors:
        raise InputError("--basic, --kind and --label choose which errors are listed; add --errors")
    if unknown := set(_names(kinds)).difference(EDGE_KINDS):
        raise InputError(f"--kind: there is no kind {min(unknown)!r}; use {', '.join(EDGE_KINDS)}")
    inputs = [path for path in (gold, system, other) if path is not None]
    with open_output(output, inputs) as stream:
        right = read_gold(gold, encoding)
        if system is None:
            pipeline = PipelineOptions(model or SHIPPED, lang, gpu_id, mixed_precision, size=size)
            whole = Passage("paragraph", raw_text(right), display_name(gold), gold)
            [passage] = next(batches_of([whole], pipeline)).passages
            if isinstance(passage, Failure):
                raise InputError(passage.message)
            first = Comparison(right, parse_raw_text(pipeline.pipelines()[passage.lang], right))
        else:
            first = _compare(right, system, encoding)
        if other is not None:
            differences = paired_bootstrap(first, _compare(right, other, encoding))
            write_all(stream, [_two_systems(differences, as_json) + "\n"])
        else:
            chosen = {"kinds": _names(kinds), "labels": _names(labels)}
            analysis = ErrorAnalysis(first, basic=basic, **chosen) if errors else None
            details = break_down(first) if breakdown else {}
            suffix = Path(output or "").suffix.lower()
            write_all(stream, _one_system(first.scores(), details, analysis, as_json, suffix))


def _names(listed: str | None) -> list[str]:
    return (listed or "").replace(",", " ").split()


def _compare(gold: list[Sentence], path: str, encoding: str) -> Comparison:
    system = list(read_sentences(path, encoding))
    with located(display_name(path)):
        return Comparison(gold, system)


def _one_system(
    scores: dict[str, Score],
    breakdown: _Breakdown,
    analysis: ErrorAnalysis | None,
    as_json: bool,
    suffix: str,
) -> Iterable[str]:
    if as_json:
        lists = errors_as_json(analysis) if analysis else {}
        return [json.dumps(_as_json(scores, breakdown) | lists) + "\n"]
    table = _as_table(scores, breakdown) + "\n"
    if analysis is None:
        return [table]
    if suffix[1:] in TABLE_FORMATS:
        return format_table(errors_as_rows(analysis), ERROR_COLUMNS, suffix[1:])
    is_page = suffix in PAGE_SUFFIXES
    return errors_as_page(analysis, table) if is_page else [table, *errors_as_text(analysis)]


def _two_systems(differences: dict[str, Difference], as_json: bool) -> str:
    rows = {
        name: {key: round(100 * share, 2) + 0.0 for key, share in each._asdict().items()}
        for name, each in differences.items()  # Adding 0.0 takes the sign off -0.0.
    }
    if as_json:
        return json.dumps(rows)
    lines = [_row("Metric (F1)", ["First", "Second", "Diff.", "95% from", "to"])]
    return "\n".join(lines + [_row(name, row.values()) for name, row in rows.items()])


def _as_json(scores: dict[str, Score], breakdown: _Breakdown) -> dict[str, Any]:
    details = {
        f"by_{aspect}": {name: _figures(tally) for name, tally in tallies.items()}
        for aspect, tallies in breakdown.items()
    }
    return {**{name: _percent(score.f1) for name, score in scores.items()}, **details}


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
    return f"{printable(name):<28}" + "".join(f"{cell:>10}" for cell in cells)
