"""Tags that a word's spelling settles, and that a model misses as it reads only the last piece."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_PUNCT, LOWER, POS
from spacy.parts_of_speech import AUX, VERB
from spacy.tokens import Doc

from spacy_tgif.lang.folders import language_words
from spacy_tgif.ud.sentence import features_of


def choose_bundles(doc: Doc, scores: NDArray[Any], is_mark: NDArray[np.bool_]) -> NDArray[Any]:
    """Return each Token's best bundle, in which a full stop is PUNCT and "Dr." is not."""
    chosen = scores.argmax(axis=1)
    forms, is_punct = doc.to_array([LOWER, IS_PUNCT]).T
    is_stop = forms == doc.vocab.strings["."]
    for index in np.flatnonzero(np.where(is_mark[chosen], is_punct == 0, is_stop)).tolist():
        allowed = is_mark == is_stop[index]
        if allowed.any() and (is_stop[index] or any(map(str.isalpha, doc[index].text))):
            chosen[index] = np.where(allowed, scores[index], -np.inf).argmax()
    return chosen


def mark_evident_verbs(doc: Doc) -> None:
    for features, pattern in language_words(doc.lang_).tags.verbs.items():
        for index in np.flatnonzero(np.isin(doc.to_array(POS), (AUX, VERB))).tolist():
            token: Any = doc[index]
            if pattern.match(token.lower_):
                token.set_morph(token.morph.to_dict() | features_of(features))
