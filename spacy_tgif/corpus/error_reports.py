"""A system's errors as text, as JSON, or drawn beside the gold graphs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from spacy_tgif.drawing.layout import EdgeId
from spacy_tgif.drawing.page import draw_page, figure, preformatted, section
from spacy_tgif.drawing.svg import Marks
from spacy_tgif.evaluation.edge_errors import EdgeError, ErrorAnalysis, WordEdge
from spacy_tgif.files.terminal import aligned, printable
from spacy_tgif.ud.paths import STEP
from spacy_tgif.ud.sentence import ROOT, NodeId, Sentence

_CONFUSIONS_SHOWN = 20
_SIDES = ("gold", "system")
_OF_EDGE = ("head_id", "head_form", "label", "dependent_id", "dependent_form", "kind")
ERROR_COLUMNS = ("sent_id", "error", *(f"{s}_{k}" for s in _SIDES for k in _OF_EDGE), "sentence")
_CONFUSION_COLUMNS = ("count", "gold", "system", "error")


def errors_as_text(analysis: ErrorAnalysis) -> Iterator[str]:
    yield f"\n{_confusions(analysis)}"
    for sent_id, sentence, errors in _sentences(analysis):
        yield printable(f"\n{sent_id}: {sentence.text}\n{_listing(errors)}")


def errors_as_json(analysis: ErrorAnalysis) -> dict[str, Any]:
    errors = [
        {"sent_id": sent_id, "error": kind, "gold": _fields(gold), "system": _fields(system)}
        | {"sentence": sentence.text}
        for sent_id, sentence, own in _sentences(analysis)
        for kind, gold, system in own
    ]
    confusions = [dict(zip(_CONFUSION_COLUMNS, row, strict=True)) for row in analysis.confusions()]
    return {"confusions": confusions, "errors": errors}


def errors_as_rows(analysis: ErrorAnalysis) -> Iterator[dict[str, Any]]:
    """Yield a flat row for each error, with the `ERROR_COLUMNS`."""
    for error in errors_as_json(analysis)["errors"]:
        edges = {f"{s}_{k}": value for s in _SIDES for k, value in (error[s] or {}).items()}
        yield {column: (error | edges).get(column) for column in ERROR_COLUMNS}


def _fields(edge: WordEdge | None) -> dict[str, Any] | None:
    if edge is None:
        return None
    head, dependent = edge.head and edge.head.row, edge.dependent.row
    ends = (str(head.id if head else ROOT), head and head.form, str(dependent.id), dependent.form)
    return dict(zip(_OF_EDGE, (*ends[:2], edge.label, *ends[2:], edge.kind), strict=True))


def errors_as_page(analysis: ErrorAnalysis, scores: str) -> Iterator[str]:
    summary = section("Scores", "", preformatted(f"{scores}\n{_confusions(analysis)}"))
    comparison, overlapping = analysis.comparison, defaultdict(set)
    for word, gold_sentence in zip(comparison.system_words, comparison.gold_sentences, strict=True):
        overlapping[gold_sentence].add(word.sentence)

    def sections() -> Iterator[str]:
        described = zip(analysis.by_sentence, _sentences(analysis), strict=True)
        for index, (sent_id, sentence, errors) in described:
            missing = [error.gold for error in errors if error.gold]
            figures = [figure(sentence, _marks(missing, analysis.is_basic), "Gold")]
            for own in sorted(overlapping[index]):
                wrong = [
                    e.system for e in errors if e.system and e.system.dependent.sentence == own
                ]
                marks = _marks(wrong, analysis.is_basic)
                figures.append(figure(comparison.system[own], marks, "System"))
            yield section(sent_id, sentence.text, preformatted(_listing(errors)), *figures)

    marked = "missing from the system, or wrong in it"
    return draw_page(chain([summary], sections()), "Gold against system", marked)


def _sentences(analysis: ErrorAnalysis) -> Iterator[tuple[str, Sentence, list[EdgeError]]]:
    for index, errors in analysis.by_sentence.items():
        sentence = analysis.comparison.gold[index]
        yield sentence.metadata().get("sent_id") or str(index + 1), sentence, errors


def _confusions(analysis: ErrorAnalysis) -> str:
    graph = "basic tree" if analysis.is_basic else "enhanced graph"
    if not (confusions := analysis.confusions()):
        return f"No errors in the {graph}\n"
    table = "".join(aligned([_CONFUSION_COLUMNS, *confusions[:_CONFUSIONS_SHOWN]]))
    return f"Commonest confusions in the {graph}\n{table}"


def _listing(errors: Sequence[EdgeError]) -> str:
    lines = []
    for _, gold, system in errors:
        if gold:
            lines.append(f"  missing  {_spelt(gold)}\n")
        if system:
            lines.append(f"  wrong    {_spelt(system)}\n")
    return "".join(lines)


def _spelt(edge: WordEdge) -> str:
    head, dependent = (
        f"{word.row.form}-{word.row.id}" if word else "ROOT" for word in (edge.head, edge.dependent)
    )
    return f"{edge.label}({head}, {dependent})"


def _marks(edges: Iterable[WordEdge], is_basic: bool) -> Marks:
    """A path through empty nodes is marked at its last edge."""
    found: set[EdgeId] = set()
    for edge in edges:
        row, head = edge.dependent.row, edge.head.row.id if edge.head else ROOT
        if is_basic:
            found.add((NodeId(row.head or 0), row.deprel, row.id))
        elif STEP in edge.label:
            last = edge.label.rpartition(STEP)[2]
            found |= {(d.head, last, row.id) for d in row.deps if d.head.empty and d.label == last}
        else:
            found.add((head, edge.label, row.id))
    return Marks(edges=found)
