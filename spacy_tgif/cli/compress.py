"""Make a trained pipeline small and fast, and report what that costs."""

import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language

from spacy_tgif.cli.evaluate import parse_raw_text, read_gold
from spacy_tgif.cli.loading import load_model
from spacy_tgif.cli.sources import expand_folders, sniff
from spacy_tgif.doc.words import words_of
from spacy_tgif.errors import InputError
from spacy_tgif.text.files import display_name, read_lines
from spacy_tgif.training.encoders.compression import compress
from spacy_tgif.ud.metrics import evaluate
from spacy_tgif.ud.reader import parse_sentences
from spacy_tgif.ud.sentence import Sentence


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="NAME_OR_PATH", help="a trained pipeline")
    parser.add_argument("output", metavar="FOLDER", type=Path, help="where the result goes")
    parser.add_argument("--overwrite", action="store_true", help="replace a pipeline in FOLDER")
    parser.add_argument(
        "--gold", metavar="FILE", required=True, help="CoNLL-U to measure speed and score on"
    )
    parser.add_argument(
        "--vocabulary",
        metavar="FILE",
        nargs="+",
        help="text or CoNLL-U like that which will be parsed: keep only the pieces that it needs",
    )
    parser.add_argument(
        "--pieces", type=int, default=32_000, help="the most to keep; default: %(default)s"
    )


def run(arguments: Namespace) -> None:
    output: Path = arguments.output
    is_taken = output.exists() and (not output.is_dir() or any(output.iterdir()))
    if is_taken and not (arguments.overwrite and (output / "config.cfg").exists()):
        raise InputError(
            f"{output}: already exists; give a new folder, or add --overwrite if it is a pipeline"
        )
    gold = read_gold(arguments.gold, "utf-8")
    nlp = load_model(arguments.model)
    words = Counter(_words(nlp, arguments.vocabulary)) if arguments.vocabulary else None
    before = _measure(nlp, gold)
    for name in compress(nlp, words, arguments.pieces):
        print(f"{name} stays on torch: ONNX Runtime serves only a BERT-like WordTransformer")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        partial = Path(folder, "pipeline")
        nlp.to_disk(partial)
        after = _measure(load_model(str(partial)), gold)
        if output.exists():
            output.rename(Path(folder, "replaced"))
        partial.rename(output)
    print(f"{'':<10}{'Before':>10}{'After':>10}")
    for name in before:
        print(f"{name:<10}{before[name]:>10.2f}{after[name]:>10.2f}")


def _words(nlp: Language, paths: list[str]) -> Iterator[str]:
    for file in expand_folders(paths):
        is_conllu, lines = sniff(read_lines(file.path))
        if is_conllu:
            sentences = parse_sentences(lines, display_name(file.path))
            yield from (word.form for sentence in sentences for word in sentence.words)
        else:
            yield from (form for line in lines for form in words_of(nlp.tokenizer(line)).forms)


def _measure(nlp: Language, gold: list[Sentence]) -> dict[str, float]:
    files = (path for path in Path(nlp.path or "").rglob("*") if path.is_file())
    start = time.perf_counter()
    system = parse_raw_text(nlp, gold)
    seconds = time.perf_counter() - start
    return {
        "Size, MB": sum(path.stat().st_size for path in files) / 1e6,
        "Words/s": sum(len(sentence.words) for sentence in gold) / seconds,
        "ELAS": 100 * evaluate(gold, system)["ELAS"].f1,
    }
