"""The repair that a graph of independently chosen edges needs (TGIF, section 2.4)."""

import numpy as np
from numpy.typing import NDArray


def connect(edges: NDArray[np.bool_], scores: NDArray[np.floating]) -> None:
    """Add edges in place until the root, node 0, reaches every node.

    Each is the best edge from a node that is reached to one that is not. Both arrays are
    (dependent, head).
    """
    reached = np.arange(len(edges)) == 0
    while not reached.all():
        found = ~reached & edges[:, reached].any(axis=1)
        if not found.any():
            allowed = np.where(~reached[:, None] & reached, scores, -np.inf)
            edges[np.unravel_index(allowed.argmax(), allowed.shape)] = True
        reached |= found
