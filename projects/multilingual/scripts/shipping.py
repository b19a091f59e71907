"""Write a folder that `spacy_tgif.load` reads: the multilingual pipeline's, or the large size's.

python scripts/shipping.py PIPELINE OUTPUT CORPUS... [--runs LANGUAGE_RUNS]
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import spacy
import srsly
import typer
from corpora import BY_TREEBANK, languages_in
from languages import STAGES
from spacy.language import Language

from spacy_tgif.files.replacing import replacing
from spacy_tgif.parsing.label_inventory import LabelInventory
from spacy_tgif.pipeline.morphologizer import bundle_of
from spacy_tgif.pipeline.parser.tree_graph import TreeGraph
from spacy_tgif.trained import LABELS, LANGUAGES
from spacy_tgif.training.assembly import store_as_int8
from spacy_tgif.training.encoders.compression import compress
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence

# By size and language, the parser's settings that did better on dev than the pipeline's own.
_DECODING = Path(__file__).parent.parent / "decoding.json"


def ship(pipeline: Path, output: Path, corpora: list[Path], runs: Path | None = None) -> None:
    """Write the generic pipeline in int8, with a folder in it for each language.

    That has the language's labels, and its components from `runs`, which only the small size takes.
    """
    nlp = spacy.load(pipeline)
    compress(nlp, None, 0)
    del nlp.meta["training"]["settings"]["package.meta"]  # A path on the trainer's machine.
    decoding: Any = srsly.read_json(_DECODING)
    corpus_of = {lang: corpus for corpus in corpora for lang in languages_in(corpus)}
    size = "small" if runs else "large"
    with replacing(output) as folder:
        nlp.to_disk(folder)
        for lang in sorted((run.name for run in runs.iterdir()) if runs else corpus_of):
            own = folder / LANGUAGES / lang
            own.mkdir(parents=True)
            files = sorted((corpus_of[lang] / BY_TREEBANK / "train").glob(f"{lang}_*"))
            sentences = [sentence for file in files for sentence in read_sentences(file)]
            labels = own_labels(nlp, sentences) | {"decoding": decoding[size].get(lang, {})}
            srsly.write_json(own / LABELS, labels, indent=0)
            if runs:
                _write_components(runs / lang, own)


def _write_components(run: Path, folder: Path) -> None:
    for stage in (stage for stage in STAGES if (run / stage).exists()):
        small = spacy.load(run / stage / TRAINED)
        store_as_int8(small)
        for name, component in small.pipeline:
            component.to_disk(folder / name, exclude=["vocab"])  # type: ignore[attr-defined]


def own_labels(nlp: Language, sentences: Sequence[Sentence]) -> dict[str, Any]:
    """Return the pipeline's labels that one language's sentences have, and its lexicons."""
    parser: Any = nlp.get_pipe("tgif_parser")
    morphologizer: Any = nlp.get_pipe("morphologizer")
    shared = LabelInventory.from_json(parser.label_data, head_side=False)
    own = TreeGraph.learn_inventory(sentences, min_count=1)
    # The parser learnt the labels as the lexicon of all languages spells them.
    learnt = {
        label for each in sentences for label in TreeGraph.labels_of(each, shared.lexicaliser)
    }
    basic, enhanced = {*own.basic} & {*shared.basic}, {*own.enhanced, *learnt} & {*shared.enhanced}
    bundles = {bundle_of(word.upos, word.feats) for each in sentences for word in each.words}
    return {
        "bundles": fitting_bundles(morphologizer.labels, bundles),
        "parser": replace(own, basic=sorted(basic), enhanced=sorted(enhanced)).to_json(),
    }


def fitting_bundles(learnt: Sequence[str], own: Iterable[str]) -> list[str]:
    """The `learnt` bundles whose values a language's `own` have, with the same part of speech.

    A small treebank lacks many combinations, and a word that needs one would get a wrong UPOS.
    """
    seen = set().union(*map(_values_with_pos, own))
    return [bundle for bundle in learnt if _values_with_pos(bundle) <= seen]


def _values_with_pos(bundle: str) -> set[tuple[str, str]]:
    values = bundle.split("|")
    return {(pos, value) for pos in values if pos.startswith("POS=") for value in values}


if __name__ == "__main__":
    typer.run(ship)
