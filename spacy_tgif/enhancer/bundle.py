"""Count the bundled profiles afresh: `python -m spacy_tgif.enhancer.bundle FOLDER [LANG ...]`.

A profile's `sources` name its treebank files inside the folder. They and the verbs of control,
which no treebank marks, are written by the profile's author and kept.
"""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from spacy_tgif.enhancer.learning import learn_profile
from spacy_tgif.enhancer.profile import PROFILES, bundled_languages, profile_for
from spacy_tgif.ud.reader import read_sentences


def rebuild_profiles(folder: Path, languages: Iterable[str]) -> None:
    for lang in languages:
        old = profile_for(lang)
        sentences = [sentence for name in old.sources for sentence in read_sentences(folder / name)]
        # A relative word that is tagged as a conjunction cannot be counted, so listed ones stay.
        base = replace(old.written_part(), relative_words=old.relative_words)
        new = learn_profile(sentences, base) if sentences else old
        if not any(sentence.has_graph for sentence in sentences):  # Then these are written.
            new = replace(new, kinds=old.kinds, rules=old.rules)
        text = json.dumps(replace(new, sources=old.sources).to_json(), ensure_ascii=False, indent=1)
        (PROFILES / f"{lang}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    rebuild_profiles(Path(sys.argv[1]), sys.argv[2:] or bundled_languages())
