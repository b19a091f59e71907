"""Having pieces parsed, in this process, in several or on a cluster, and keeping their order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Protocol

from spacy_tgif.corpus.cluster import Cluster
from spacy_tgif.corpus.parsing import ParseOptions
from spacy_tgif.corpus.pieces import PIECE_CHARACTERS, Parsed, Piece, parse_piece
from spacy_tgif.corpus.processes import Processes

_PIECES_AHEAD = 4  # For each worker, so that one slow piece does not leave the others idle.
_LEAST_SIZE = 500  # Even an empty piece takes some room.


class Workers(Protocol):
    def count(self) -> int:
        """Return how many pieces can be parsed while this process reads on."""

    def start(self, piece: Piece) -> Callable[[], Parsed]:
        """Hand a piece over. The callback waits for its result."""

    def close(self) -> None: ...


class ThisProcess:
    def __init__(self, options: ParseOptions) -> None:
        self._pipelines, self._options = options.pipeline.pipelines(), options

    def count(self) -> int:
        return 0

    def start(self, piece: Piece) -> Callable[[], Parsed]:
        return partial(parse_piece, self._pipelines, piece, self._options)

    def close(self) -> None:
        pass


def parse_pieces(
    pieces: Iterable[Piece | Parsed], options: ParseOptions, processes: int, scheduler: str | None
) -> Generator[Parsed, None, None]:
    """Yield the results in order. A piece that is parsed already is passed on in its turn."""
    workers: Workers
    if scheduler:
        workers = Cluster(options, scheduler)
    else:
        pieces = iter(pieces)
        first = list(islice(pieces, processes if processes > 1 else 0))
        pieces = chain(first, pieces)
        workers = Processes(options, len(first)) if len(first) > 1 else ThisProcess(options)
    with closing(workers):
        yield from _in_order(pieces, workers)


def _in_order(pieces: Iterable[Piece | Parsed], workers: Workers) -> Iterator[Parsed]:
    """Read only a few pieces ahead, so that memory does not grow with the input."""
    waiting: deque[tuple[int, Parsed | Callable[[], Parsed]]] = deque()
    ahead = 0

    def take_oldest() -> Parsed:
        nonlocal ahead
        size, result = waiting.popleft()
        ahead -= size
        return result if isinstance(result, Parsed) else result()

    for piece in pieces:
        size = min(max(piece.size, _LEAST_SIZE), PIECE_CHARACTERS)
        waiting.append((size, piece if isinstance(piece, Parsed) else workers.start(piece)))
        ahead += size
        while ahead > workers.count() * _PIECES_AHEAD * PIECE_CHARACTERS:
            yield take_oldest()
    while waiting:
        yield take_oldest()
