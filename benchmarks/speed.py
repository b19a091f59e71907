"""A shipped pipeline against spaCy's own, without NER, on a treebank's raw text.

Usage: python benchmarks/speed.py TREEBANK [PIPELINE ...] [--rounds N] [--lang CODE]

The large size is `spacy_tgif/large`. In each round, each pipeline runs in a fresh process. A figure
is the median of the rounds. A ratio is to the first pipeline in the same round, since a shared
machine's speed drifts.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import spacy
import spacy_transformers  # noqa: F401  Imported before the clock starts, for every pipeline.
from spacy.language import Language

CHILD = "--measure"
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


def measure(name: str, lang: str, texts: list[str], words: int, sentence: str) -> dict[str, Any]:
    name, size = ("spacy_tgif", "large") if name == "spacy_tgif/large" else (name, "small")
    config = {"nlp.lang": lang, "nlp.size": size} if name == "spacy_tgif" else {}
    nlp, load = timed(lambda: spacy.load(name, exclude=["ner"], config=config))
    nlp(sentence)
    latency = statistics.median(timed(nlp, sentence)[1] for _ in range(21))
    _, seconds = timed(sum, map(len, nlp.pipe(texts)))
    figures = {
        "words/s": words / seconds,
        "load, ms": 1000 * load,
        "one sentence, ms": 1000 * latency,
        "peak memory, MB": peak_megabytes(),
    }
    return {"figures": figures, "components": component_seconds(nlp, texts[::4])}


def read_texts(treebank: str) -> tuple[list[str], int, str]:
    """The paragraphs, the number of their words, and the sentence nearest to twenty words."""
    # Not at the top: a measuring process would have the package imported before its load.
    from spacy_tgif.ud.paragraphs import paragraphs, raw_text  # noqa: PLC0415
    from spacy_tgif.ud.reader import read_sentences  # noqa: PLC0415

    sentences = list(read_sentences(treebank))
    words = sum(len(sentence.words) for sentence in sentences)
    typical = min(sentences, key=lambda sentence: abs(len(sentence.words) - 20))
    return [raw_text(own) for own in paragraphs(sentences)], words, raw_text([typical])


def report(rounds: list[dict[str, Any]], baselines: list[dict[str, Any]]) -> None:
    for figure in rounds[0]["figures"]:
        own, base = ([each["figures"][figure] for each in runs] for runs in (rounds, baselines))
        ratios = [value / other for value, other in zip(own, base, strict=True)]
        print(
            f"  {figure:<18}{statistics.median(own):>9.1f}{statistics.median(ratios):>7.2f}x"
            f"  ({min(ratios):.2f} to {max(ratios):.2f})"
        )
    spent = sum((Counter(each["components"]) for each in rounds), Counter[str]())
    print("  " + ", ".join(f"{name} {own / spent.total():.0%}" for name, own in spent.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank")
    parser.add_argument("pipelines", nargs="*", default=PIPELINES)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--lang", default="en")
    arguments = parser.parse_args()
    texts, words, typical = read_texts(arguments.treebank)
    sentence = SENTENCE if arguments.lang == "en" else typical
    results: dict[str, list[dict[str, Any]]] = {}
    for name in arguments.pipelines:
        if spacy.util.is_package(name.removesuffix("/large")) or Path(name).exists():
            results[name] = []
        else:
            print(f"{name}: not installed")
    for name in [*results] * arguments.rounds:
        task = json.dumps([name, arguments.lang, texts, words, sentence]).encode()
        output = subprocess.check_output([sys.executable, __file__, CHILD], input=task)
        results[name].append(json.loads(output))
    for name, rounds in results.items():
        print(name)
        report(rounds, next(iter(results.values())))


if __name__ == "__main__":
    if sys.argv[1:] == [CHILD]:
        print(json.dumps(measure(*json.load(sys.stdin))))
    else:
        main()
