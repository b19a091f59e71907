"""The matches of a pattern in parsed jobs, as rows of a table or as highlighted sentences."""

from typing import NamedTuple

from spacy_tgif.corpus.jobs import Job, Placer
from spacy_tgif.errors import InputError
from spacy_tgif.graph.tables import Place, Record
from spacy_tgif.matching.operators import TokenGraph
from spacy_tgif.matching.patterns import PatternNode
from spacy_tgif.matching.search import Search

_NODE_COLUMNS = ("", "_lemma", "_start", "_end")


class Hit(NamedTuple):
    """A match as a row, and its sentence's text as it stands at `start` in the document."""

    row: Record
    text: str
    start: int


class HitFinder:
    """A HitFinder searches one job after another, and numbers their sentences throughout."""

    def __init__(self, pattern: PatternNode) -> None:
        self._pattern, self._placer = pattern, Placer()
        self._names = [node.name or f"node{node.position + 1}" for node in pattern.reported()]
        of_nodes = (name + part for name in self._names for part in _NODE_COLUMNS)
        self.columns = ["doc_id", "sent_id", *of_nodes, "sentence"]
        if len(set(self.columns)) < len(self.columns):
            raise InputError(
                f"a node's name clashes with another column of {', '.join(self.columns)}"
            )

    def find(self, job: Job) -> list[Hit]:
        doc, hits = job.doc, []
        for graph, place in self._placer.graphs(job):
            if not graph.sentence.has_graph:
                raise InputError(
                    f"{place.doc_id}: sentence {place.sent_id} has no DEPS to search; fill them "
                    "with parse --input-format conllu --keep-tree"
                )
            tokens = TokenGraph(graph)
            for match in Search(doc, tokens, {}).matches(self._pattern):
                sentence = doc[tokens.tokens[0] : tokens.tokens[-1] + 1]
                found = [value for index in match for value in _describe(job, index, place)]
                values = (*place[:2], *found, " ".join(sentence.text.split()))
                row = dict(zip(self.columns, values, strict=True))
                hits.append(Hit(row, sentence.text, place.offset + sentence.start_char))
        return hits

    def highlight(self, hit: Hit, *, in_colour: bool) -> str:
        before, after = ("\x1b[1;31m", "\x1b[0m") if in_colour else ("[", "]")
        # Control characters in a corpus must not reach the terminal.
        text = "".join(
            c if c.isspace() or not (c < " " or "\x7f" <= c <= "\x9f") else "\ufffd"
            for c in hit.text
        )
        extents = {
            (hit.row[f"{n}_start"], hit.row[f"{n}_end"])
            for n in self._names
            if hit.row[n] is not None
        }
        for first, last in sorted(extents, reverse=True):
            start, end = first - hit.start, last - hit.start
            text = text[:start] + before + text[start:end] + after + text[end:]
        return f"{hit.row['doc_id']}:{hit.row['sent_id']}: {' '.join(text.split())}\n"


def _describe(job: Job, index: int | None, place: Place) -> tuple[object, ...]:
    if index is None:
        return (None,) * len(_NODE_COLUMNS)
    token = job.doc[index]
    start = place.offset + token.idx
    return token.text, token.lemma_, start, start + len(token)
