"""Labels and tags that a pattern asks for, and that UD does not have."""

import re
import warnings
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from spacy.parts_of_speech import IDS

from spacy_tgif.search.patterns import StringTest
from spacy_tgif.ud.labels import RELATIONS, relation_of

# spaCy's English pipelines use these labels, and UD does not.
_UD_EQUIVALENTS = {
    "acomp": "cop",
    "agent": "obl:agent",
    "attr": "cop",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl or acl, with mark",
    "pobj": "obl or nmod, with case",
    "poss": "nmod:poss",
    "prep": "case, on an obl or nmod",
    "prt": "compound:prt",
    "relcl": "acl:relcl",
}
_RELATIONS = RELATIONS | {"ref"}
UNIVERSAL_TAGS = frozenset(IDS) - {""}


def warn_of_foreign_labels(tests: Iterable[StringTest]) -> None:
    for test in tests:
        words = re.findall("[a-z]+", test.regex.pattern) if test.regex else test.among
        for label in sorted(_UD_EQUIVALENTS.keys() & set(words)):
            equivalent = _UD_EQUIVALENTS[label]
            # "relcl" in a regular expression may well be meant as the subtype.
            if test.regex is None or not equivalent.endswith(":" + label):
                warnings.warn(
                    f"{label!r} is a label of spaCy's English pipelines; UD uses {equivalent}",
                    stacklevel=2,
                )


def warn_of_wrong_labels(tests: Collection[StringTest]) -> None:
    """Warn of spaCy's labels, and of any other whose relation is not UD's."""
    warn_of_foreign_labels(tests)
    labels = {label for test in tests for label in test.among if "|" not in label}
    for relation in sorted(set(map(relation_of, labels - _UD_EQUIVALENTS.keys())) - _RELATIONS):
        hint = suggestion(relation.lower(), _RELATIONS)
        warnings.warn(f"{relation!r} is not a relation of UD{hint}", stacklevel=2)


def suggestion(word: str, known: Collection[str]) -> str:
    return "".join(f"; did you mean {close}?" for close in get_close_matches(word, known, n=1))
