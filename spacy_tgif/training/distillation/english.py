"""The English variants as an `augmenter` of batched training."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from spacy.util import registry

from spacy_tgif.training.data.augmentation.english import EnglishVariants, corrected
from spacy_tgif.ud.sentence import Sentence


@registry.misc("spacy_tgif.english_variants.v1")
def create_english_augmenter() -> Callable[[Iterable[Sentence]], Iterator[Sentence]]:
    """Make the function that adds headlines, commands, gapping and the like to an English file."""
    return _with_variants


def _with_variants(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """The variants come last, each in a paragraph of its own."""
    make_variants, random = EnglishVariants(), Random(0)
    variants: list[Sentence] = []
    for sentence in map(corrected, sentences):
        variants += make_variants(sentence, random)
        yield sentence
    for variant in variants:
        variant.comments.insert(0, "# newpar")
    yield from variants
