"""The record of a stage's training: its losses and dev scores, as JSON lines and as a picture."""

import warnings
from collections.abc import Mapping
from importlib.util import find_spec
from numbers import Real
from pathlib import Path
from typing import Any

import srsly

_FIGURE_INCHES = (11, 4)
_NOT_DRAWN = ("speed", "_p", "_r")


class History:
    """The evaluations of the stage in `folder`, which `log.jsonl` there keeps."""

    def __init__(self, folder: Path) -> None:
        self._log = folder / "log.jsonl"
        self.rows: list[Any] = []
        if self._log.exists():
            self.rows += srsly.read_jsonl(self._log, skip=True)

    @property
    def best_step(self) -> int:
        return max(self.rows, key=lambda row: row["score"])["step"]

    def add(
        self, step: int, losses: Mapping[str, Any], scores: Mapping[str, Any], score: float
    ) -> bool:
        """Record an evaluation, and return whether its `score` is the best so far."""
        is_best = all(score > row["score"] for row in self.rows)
        numbers = {name: float(value) for name, value in scores.items() if isinstance(value, Real)}
        floats = {name: float(loss) for name, loss in losses.items()}
        self.rows.append({"step": step, "score": float(score), "losses": floats, "scores": numbers})
        srsly.write_jsonl(self._log, self.rows)
        return is_best

    def forget(self, step: int) -> None:
        """Drop the evaluations from `step` on, which are about to be made again."""
        self.rows = [row for row in self.rows if row["step"] < step]
        srsly.write_jsonl(self._log, self.rows)
        self._log.with_name("curve.svg").unlink(missing_ok=True)

    def draw(self) -> None:
        """Write the learning curve to `curve.svg`."""
        if not self.rows:
            return
        if not find_spec("matplotlib"):
            warnings.warn('for learning curves, run pip install "spacy_tgif[plots]"', stacklevel=1)
            return
        from matplotlib.figure import Figure  # noqa: PLC0415  (It takes a second to import.)

        figure = Figure(_FIGURE_INCHES, layout="constrained")
        titles = {"losses": "Training loss since the last evaluation", "scores": "Scores on dev"}
        for axes, (kind, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
            for name in self.rows[-1][kind]:
                values = [row[kind].get(name) for row in self.rows]
                if any(values) and not name.endswith(_NOT_DRAWN):
                    axes.plot([row["step"] for row in self.rows], values, marker=".", label=name)
            axes.set(title=title, xlabel="Step")
            if axes.lines:
                axes.legend(fontsize="small")
        figure.savefig(self._log.with_name("curve.svg"))
