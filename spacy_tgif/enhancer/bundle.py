"""Count the profiles afresh: `python -m spacy_tgif.enhancer.bundle FOLDER TOOLS [LANG ...]`.

A profile's `sources` name its treebank files inside the folder. They and the verbs of control,
which no treebank marks, are written by the profile's author and kept. TOOLS is the `data` folder
of UD's tools, which has the labels that are registered for each language.
"""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from spacy_tgif.enhancer.learning import learn_profile
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.enhancer.register import Register
from spacy_tgif.lang.folders import ENHANCER, FOLDERS, language_words, languages_with
from spacy_tgif.ud.reader import read_sentences


def rebuild_profiles(folder: Path, tools: Path, languages: Iterable[str]) -> None:
    for lang in languages:
        old = profile_for(lang)
        sentences = [sentence for name in old.sources for sentence in read_sentences(folder / name)]
        # A relative word that is tagged as a conjunction cannot be counted, so listed ones stay.
        base = replace(old.written_part(), relative_words=old.relative_words)
        new = learn_profile(sentences, base) if sentences else old
        if not any(sentence.has_graph for sentence in sentences):  # Then these are written.
            new = replace(new, kinds=old.kinds, rules=old.rules)
        new = replace(new, sources=old.sources, register=_register(tools, lang))
        text = json.dumps(new.to_json(), ensure_ascii=False, indent=1)
        (FOLDERS / lang / ENHANCER).write_text(text + "\n", encoding="utf-8")


def _register(tools: Path, lang: str) -> Register:
    relations, markers = (
        json.loads((tools / f"{name}.json").read_bytes())[name].get(
            language_words(lang).macrolanguage or lang, {}
        )
        for name in ("deprels", "edeprels")
    )
    extended = {relation for entry in markers.values() for relation in entry["extends"]}
    return Register(
        frozenset(name for name, entry in relations.items() if entry["permitted"]),
        {
            relation: frozenset(name for name in markers if relation in markers[name]["extends"])
            for relation in extended
        },
    )


if __name__ == "__main__":
    rebuild_profiles(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or languages_with(ENHANCER))
