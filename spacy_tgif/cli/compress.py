"""`spacy-tgif compress`."""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from spacy.language import Language
from typer import Argument, Option

from spacy_tgif.corpus.input_files import expand_folders, sniff
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import parse_raw_text
from spacy_tgif.doc.words import words_of
from spacy_tgif.errors import InputError
from spacy_tgif.evaluation.metrics import evaluate
from spacy_tgif.files.lines import display_name, read_lines
from spacy_tgif.files.replacing import replacing
from spacy_tgif.training.encoders import compression
from spacy_tgif.ud.reader import parse_sentences, read_gold
from spacy_tgif.ud.sentence import Sentence


def compress(
    model: Annotated[str, Argument(metavar="NAME_OR_PATH", help="A trained pipeline.")],
    output: Annotated[Path, Argument(metavar="FOLDER", help="Where the result goes.")],
    gold: Annotated[str, Option(metavar="FILE", help="CoNLL-U to measure speed and score on.")],
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a pipeline in FOLDER.")] = False,
    vocabulary: Annotated[
        list[str] | None,
        Option(
            metavar="FILE", help="Keep only the pieces that such text or CoNLL-U needs. Repeatable."
        ),
    ] = None,
    pieces: Annotated[int, Option(metavar="N", help="The most pieces to keep.")] = 32_000,
) -> None:
    """Make a trained pipeline small and fast, and report what that costs."""
    is_taken = output.exists() and (not output.is_dir() or any(output.iterdir()))
    if is_taken and not (overwrite and (output / "config.cfg").exists()):
        raise InputError(
            f"{output}: already exists; give a new folder, or add --overwrite if it is a pipeline"
        )
    sentences = read_gold(gold)
    nlp = PipelineOptions(model).load()
    words = Counter(_words(nlp, vocabulary)) if vocabulary else None
    before = _measure(nlp, sentences)
    for name in compression.compress(nlp, words, pieces):
        print(f"{name} stays on torch: ONNX Runtime serves only a BERT-like WordTransformer")
    output.parent.mkdir(parents=True, exist_ok=True)
    with replacing(output) as partial:
        nlp.to_disk(partial)
        after = _measure(PipelineOptions(str(partial)).load(), sentences)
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
