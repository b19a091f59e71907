"""Gold annotation for the words of an Example's predicted Doc, whose tokens may be wrong."""

from collections.abc import Iterator

from spacy.training import Example

from spacy_tgif.doc.conversion import sentences_of
from spacy_tgif.doc.words import Words, words_of
from spacy_tgif.ud.sentence import Sentence


def matching_words(gold: Words, predicted: Words) -> dict[int, int]:
    """Map each gold word to the predicted word on the same characters, if there is one."""
    indices = {place: word for word, place in enumerate(_places(predicted))}
    return {word: indices[place] for word, place in enumerate(_places(gold)) if place in indices}


def matching_starts(gold: Words, predicted: Words) -> dict[int, int]:
    """Map words that only start alike, as a multi-word token and its first word do."""
    indices = {place[::2]: word for word, place in enumerate(_places(predicted))}
    starts = enumerate(place[::2] for place in _places(gold))
    return {word: indices[start] for word, start in starts if start in indices}


def matching_sentences(example: Example) -> Iterator[tuple[Sentence, range]]:
    """Yield the gold sentences whose words were all predicted, each with those predicted words."""
    matches = matching_words(words_of(example.reference), words_of(example.predicted))
    start = 0
    for sentence in sentences_of(example.reference):
        own = range(start, start + len(sentence.words))
        if all(word in matches for word in own):
            yield sentence, range(matches[start], matches[start] + len(own))
        start = own.stop


def _places(words: Words) -> Iterator[tuple[int, int, int]]:
    """Yield each word's offset without whitespace, its length, and its rank in its Token."""
    before = length = rank = 0
    for word, token in enumerate(words.tokens):
        if word and token == words.tokens[word - 1]:
            rank += 1
        else:
            before, length, rank = before + length, words.ends[word] - words.starts[word], 0
        yield before, length, rank
