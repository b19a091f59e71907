"""Count the errors that UD's validator finds at level 3 in a pipeline's parse of raw text.

python benchmarks/well_formed.py TREEBANK.conllu [--model NAME] [--lang en]
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import spacy
import typer

from spacy_tgif import to_conllu
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import read_sentences

_VALIDATOR = "import sys; from udtools.cli import main; sys.exit(main())"
_ERROR = re.compile(r"\[L(\d) (?!WARNING)\w+ ([\w-]+)\]", re.IGNORECASE)


def main(treebank: Path, model: str = "spacy_tgif", lang: str = "en") -> None:
    texts = map(raw_text, paragraphs(read_sentences(treebank)))
    docs = list(spacy.load(model).pipe(texts))
    with tempfile.TemporaryDirectory() as folder:
        parsed = Path(folder, "parsed.conllu")
        parsed.write_text(to_conllu(docs), encoding="utf-8")
        options = ["--lang", lang, "--level", "3", "--max-err", "0", str(parsed)]
        command = [sys.executable, "-c", _VALIDATOR, *options]
        report = subprocess.run(command, capture_output=True, text=True, check=False)
    output = report.stdout + report.stderr
    errors = Counter(_ERROR.findall(output))
    if report.returncode and not errors:
        sys.exit(output)
    for (level, name), count in errors.most_common():
        print(f"{count:5}  level {level}  {name}")
    sentences = sum(1 for doc in docs for _ in doc.sents)
    rate = 1000 * errors.total() / sentences
    print(f"{errors.total()} errors in {sentences} sentences: {rate:.1f} in 1,000")


if __name__ == "__main__":
    typer.run(main)
