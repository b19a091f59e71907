"""The shipped pipeline against spaCy's English ones, without NER, on a treebank's raw text.

Usage: python benchmarks/speed.py TREEBANK [PIPELINE ...]

Each runs in a fresh process, one after the other. Ratios are to the first, en_core_web_sm.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import spacy
import spacy_transformers  # noqa: F401  Imported before the clock starts, for every pipeline.
from spacy.language import Language

PIPELINES = ["en_core_web_sm", "spacy_tgif", "en_core_web_trf"]
SENTENCE = (  # Twenty words.
    "The committee said on Tuesday that it wanted to review and publish all the reports "
    "before the summer holidays."
)


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def component_seconds(nlp: Language, texts: list[str]) -> dict[str, float]:
    docs, seconds = timed(list, map(nlp.make_doc, texts))
    spent = {"make_doc": seconds}
    for name, component in nlp.pipeline:
        pipe = getattr(component, "pipe", None)
        stream = pipe(docs, batch_size=nlp.batch_size) if pipe else map(component, docs)
        docs, spent[name] = timed(list, stream)
    return spent


def peak_megabytes() -> float:
    """On Linux. `getrusage` would start from the parent's peak."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def measure(name: str, texts: list[str], words: int) -> dict[str, Any]:
    nlp, load = timed(lambda: spacy.load(name, exclude=["ner"]))
    nlp(SENTENCE)
    latency = statistics.median(timed(nlp, SENTENCE)[1] for _ in range(21))
    _, seconds = timed(sum, map(len, nlp.pipe(texts)))
    figures = {
        "words/s": words / seconds,
        "load, ms": 1000 * load,
        "one sentence, ms": 1000 * latency,
        "peak memory, MB": peak_megabytes(),
    }
    return {"figures": figures, "components": component_seconds(nlp, texts[::4])}


def main(path: str, *names: str) -> None:
    # Not at the top: a measuring process would have the package imported before its load.
    from spacy_tgif.ud.paragraphs import paragraphs, raw_text  # noqa: PLC0415
    from spacy_tgif.ud.reader import read_sentences  # noqa: PLC0415

    sentences = list(read_sentences(path))
    texts = [raw_text(paragraph) for paragraph in paragraphs(sentences)]
    words = sum(len(sentence.words) for sentence in sentences)
    baseline: dict[str, float] = {}
    for name in names or PIPELINES:
        if not spacy.util.is_package(name) and not Path(name).exists():
            print(f"{name}: not installed")
            continue
        task = json.dumps([name, texts, words]).encode()
        result = json.loads(subprocess.check_output([sys.executable, __file__], input=task))
        baseline = baseline or result["figures"]
        print(name)
        for figure, value in result["figures"].items():
            print(f"  {figure:<18}{value:>9.1f}{value / baseline[figure]:>7.2f}x")
        total = sum(result["components"].values())
        shares = (f"{each} {own / total:.0%}" for each, own in result["components"].items())
        print("  " + ", ".join(shares))


if __name__ == "__main__":
    if sys.argv[1:]:
        main(*sys.argv[1:])
    elif sys.stdin.isatty():
        sys.exit(__doc__)
    else:
        print(json.dumps(measure(*json.load(sys.stdin))))
