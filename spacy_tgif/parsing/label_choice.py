"""Labels for chosen edges. All arrays are (edge, label) log-probabilities."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.parsing.tree_graph import basic_label_of

_Scores = NDArray[np.float32]

# What it costs, in nats, for the tree and the graph to give one edge unrelated labels.
_DISAGREEMENT = 4.0
_BARRED = 1000.0  # Finite, since some basic labels have no enhanced one to agree with.


class LabelChooser:
    def __init__(self, basic: Sequence[str], enhanced: Sequence[str]) -> None:
        index = {label: position for position, label in enumerate(basic)}
        underlying = [basic_label_of(label) for label in enhanced]
        self._basic_of = np.array([index.get(label, -1) for label in underlying])
        self._enhanced_for_root = np.array([label == "root" for label in underlying])

    def restrict_enhanced(self, scores: _Scores, heads: NDArray[np.int64]) -> _Scores:
        """Only edges from the root may be labelled `root`, and they must be."""
        return np.where(self._enhanced_for_root == (heads == 0)[:, None], scores, -np.inf)

    def best_pairs(
        self, basic: _Scores, enhanced: _Scores, *, must_agree: bool
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The best basic and enhanced label together, for edges that tree and graph share."""
        agreeing = np.where(self._basic_of >= 0, basic[:, self._basic_of], -np.inf)
        disagreeing = basic.max(axis=1, keepdims=True) - (_BARRED if must_agree else _DISAGREEMENT)
        best = (enhanced + np.maximum(agreeing, disagreeing)).argmax(axis=1)
        agrees = agreeing[np.arange(len(best)), best] >= disagreeing[:, 0]
        return np.where(agrees, self._basic_of[best], basic.argmax(axis=1)), best
