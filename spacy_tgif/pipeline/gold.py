"""Gold annotation for the words of an Example's predicted Doc, whose tokens may be wrong.

Gold that was made with spaCy's own tools has no graphs, and no record of multi-word tokens.
"""

from collections.abc import Iterator

from spacy.tokens import Doc
from spacy.training import Example

from spacy_tgif.doc.boundaries import sentence_ranges
from spacy_tgif.doc.conversion import sentences_of, unparsed_sentences
from spacy_tgif.doc.records import has_records
from spacy_tgif.doc.words import TokenSpan, Words, words_of
from spacy_tgif.ud.sentence import Sentence


def gold_sentences(doc: Doc) -> list[Sentence]:
    """Return the stored sentences, or else the Tokens' trees, or none if there are neither."""
    if has_records(doc):
        return list(sentences_of(doc))
    if not doc.has_annotation("DEP"):
        return []
    words = words_of(doc)
    ranges = sentence_ranges(doc, words)
    sentences = list(unparsed_sentences(doc, words, ranges))
    for sentence, own in zip(sentences, ranges, strict=True):
        numbers = {words.tokens[word]: word - own.start + 1 for word in reversed(own)}
        for index, number in numbers.items():
            token, row = doc[index], sentence.words[number - 1]
            if token.dep and token.head == token:
                row.head, row.deprel = 0, "root"
            elif token.dep:
                row.head, row.deprel = numbers.get(token.head.i), token.dep_
    return sentences


def has_tree(sentence: Sentence) -> bool:
    return all(word.head is not None for word in sentence.words)


def gold_token_spans(example: Example) -> list[TokenSpan]:
    """Return the gold tokens. Gold that cannot tell takes the predicted multi-word tokens that
    have its words, so that "do" and "n't" are no lesson against expanding "don't".
    """
    gold = words_of(example.reference)
    spans = gold.token_spans()
    if has_records(example.reference) or any(span.forms for span in spans):
        return spans
    predicted = words_of(example.predicted)
    matches = matching_words(predicted, gold)
    for words in reversed(list(predicted.surface_tokens())):
        if len(words) > 1 and all(word in matches for word in words):
            first, last = matches[words[0]], matches[words[-1]]
            forms = tuple(predicted.forms[words.start : words.stop])
            spans[first : last + 1] = [TokenSpan(gold.starts[first], gold.ends[last], forms)]
    return spans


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
    for sentence in gold_sentences(example.reference):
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
