"""What the enhancer needs of a basic tree."""

from functools import lru_cache

from spacy_tgif.errors import InputError
from spacy_tgif.ud.labels import RELATIONS, is_well_formed, relation_of
from spacy_tgif.ud.sentence import Sentence

# A graph may have an edge for each pair of words. Treebanks' longest sentences have half as many.
MAX_WORDS = 1000


@lru_cache(maxsize=1024)
def is_ud_label(label: str) -> bool:
    """Say whether a basic tree may have this label. spaCy's `ROOT` counts as `root`."""
    return label == "ROOT" or (relation_of(label) in RELATIONS and is_well_formed(label))


def check_length(sentence: Sentence, place: str) -> None:
    if len(sentence.words) > MAX_WORDS:
        raise InputError(
            f"{place}: this sentence has {len(sentence.words)} words, and the enhancer's limit "
            f"is {MAX_WORDS}; split it"
        )


def check_tree(sentence: Sentence, source: str) -> None:
    """Refuse a sentence from the file `source` unless it has a whole tree with UD's labels."""
    check_length(sentence, f"{source}:{sentence.line}")
    for word in sentence.words:
        if word.head is None or not is_ud_label(word.deprel):
            place = f"{source}:{sentence.line}: word {word.id}"
            if not word.is_attached:
                raise InputError(
                    f"{place} has no HEAD or DEPREL, and the enhancer needs a basic tree; "
                    "`spacy-tgif parse` predicts one"
                )
            raise InputError(
                f"{place} has the label {word.deprel!r}, which is not a relation of UD version 2; "
                "convert the tree, or parse the words again with `spacy-tgif parse`"
            )
