"""The end of a run: its pipeline, its scores and its package, each with a record of the run."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import srsly
from spacy.cli.package import generate_readme, package
from wasabi import MarkdownRenderer

from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import parse_raw_text
from spacy_tgif.errors import InputError
from spacy_tgif.evaluation.metrics import evaluate
from spacy_tgif.files.lines import read_lines
from spacy_tgif.files.replacing import replacing
from spacy_tgif.pipeline.base import DEFAULTS
from spacy_tgif.training.assembly import assemble, store_as_int8
from spacy_tgif.training.data.joining import DATA_RECORD
from spacy_tgif.training.fingerprints import DECODING
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.training.settings import Settings
from spacy_tgif.training.stages import Run
from spacy_tgif.ud.reader import read_gold

_CARD_TITLES = {"data": "Data", "settings": "Settings", "dev": "Each stage's last scores on dev"}


def assemble_run(run: Run) -> None:
    """Write the pipeline of the run's trained stages."""
    settings, target = run.settings, run.pipeline
    stages = [run.folder / stage / TRAINED for stage in run.stages if stage != "charlm"]
    for missing in (stage for stage in stages if not stage.exists()):
        raise InputError(f"{missing}: there is no trained model here; train that stage first")
    nlp = assemble(stages, settings.lang, _decoding_settings(run))
    nlp.meta.update(name=settings.name, version=settings.package.version)
    nlp.meta.update(read_meta(settings.package.meta), training=_record(run, stages))
    nlp.meta.update(_asked_for(settings))
    if settings.package.storage == "int8":
        store_as_int8(nlp)
    with replacing(target) as partial:
        nlp.to_disk(partial)
        _write_card(partial, nlp.meta)
    print(f"The pipeline is in {target}")


def evaluate_run(run: Run) -> None:
    """Score the pipeline from the test split's raw text, and add the scores to its record."""
    pipeline, metrics = run.pipeline, run.folder / "metrics.json"
    gold = read_gold(str(run.corpus("test")), "utf-8")
    scores = evaluate(gold, parse_raw_text(PipelineOptions(str(pipeline)).load(), gold))
    percents = {name: round(100 * score.f1, 2) for name, score in scores.items()}
    srsly.write_json(metrics, percents)
    print(f"{metrics}: {json.dumps(percents, indent=2)}")
    meta = read_meta(pipeline / "meta.json")
    meta["performance"] = {name.lower(): round(score.f1, 4) for name, score in scores.items()}
    with replacing(pipeline / "meta.json") as partial:
        srsly.write_json(partial, meta)
    _write_card(pipeline, meta)


def package_run(run: Run) -> None:
    packages, build = run.folder / "packages", run.settings.package.build
    packages.mkdir(exist_ok=True)
    meta = read_meta(run.pipeline / "meta.json") | _asked_for(run.settings)
    _write_card(run.pipeline, meta)
    package(
        run.pipeline,
        packages,
        name=meta["name"],
        version=meta["version"],
        create_sdist=build == "sdist",
        create_wheel=build == "wheel",
        force=True,
    )
    print(f"The package is in {packages}")


def read_meta(path: Path | None) -> dict[str, Any]:
    try:
        meta = json.loads("\n".join(read_lines(path))) if path else {}
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: not JSON ({error.msg}); correct it") from None
    if not isinstance(meta, dict):
        raise InputError(f'{path}: not a JSON object; write it like {{"author": "..."}}')
    return meta


def _decoding_settings(run: Run) -> dict[str, Any]:
    parser = run.config("parser").interpolate()["components"].get("tgif_parser", {})
    return {key: parser.get(key, DEFAULTS["tgif_parser"][key]) for key in DECODING}


def _asked_for(settings: Settings) -> dict[str, Any]:
    """A name or version that was asked for wins over that of a file."""
    name = settings.model_dump(include={"name"}, exclude_unset=True)
    return name | settings.package.model_dump(include={"version"}, exclude_unset=True)


def _record(run: Run, stages: Sequence[Path]) -> dict[str, Any]:
    """Return the settings, the data, and each stage's length, files and last scores on dev."""
    data = run.folder / "corpus" / DATA_RECORD
    metas = {stage.parent.name: read_meta(stage / "meta.json") for stage in stages}
    return {
        "settings": run.settings.given,
        "data": read_meta(data if data.exists() else None),
        "dev": {name: _scores(meta.get("performance", {})) for name, meta in metas.items()},
    } | {name: meta["training"] for name, meta in metas.items() if "training" in meta}


def _scores(performance: dict[str, Any]) -> dict[str, float]:
    return {
        name: round(score, 4)
        for name, score in performance.items()
        # spaCy gives 0 for a score that no component of the stage has.
        if isinstance(score, float) and score and not name.endswith("_loss")
    }


def _write_card(pipeline: Path, meta: dict[str, Any]) -> None:
    """Write spaCy's usual README for a package, followed by the record of the run."""
    card, record = MarkdownRenderer(), meta.get("training", {})
    card.add(generate_readme(meta))
    if meta.get("performance"):
        card.add("These are F1 scores from the raw text of the test split.")
    if "rules" in record.get("data", {}).get("graphs", {}).values():
        card.add("Some or all of the graphs, in training and in scoring, were made by rules.")
    for part, title in _CARD_TITLES.items():
        if rows := [(card.code(k), _plain(v)) for k, v in record.get(part, {}).items()]:
            card.add(card.title(3, title))
            card.add(card.table(rows, ["Name", "Value"]))
    (pipeline / "README.md").write_text(card.text + "\n", encoding="utf-8")


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {each}" for name, each in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
