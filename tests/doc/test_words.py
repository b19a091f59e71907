from spacy.tokens import Doc

from spacy_tgif.doc.words import TokenSpan, Words, build_doc, words_of


def test_the_table_of_a_text_with_whitespace_and_multi_word_tokens(vocab):
    spans = [(1, 2, ("a", "a")), (4, 6, ("de", "le")), (6, 7), (9, 10, ("x", "y", "z"))]
    doc = build_doc(vocab, " \xe0\n\ndu! \n\xe9", [TokenSpan(*span) for span in spans])
    assert words_of(doc) == Words(
        forms=["a", "a", "de", "le", "!", "x", "y", "z"],
        tokens=[1, 1, 3, 4, 5, 7, 7, 7],
        texts=["\xe0", "\xe0", "d", "u", "!", "\xe9", "\xe9", "\xe9"],
        starts=[1, 1, 4, 5, 6, 9, 9, 9],
        ends=[2, 2, 5, 6, 7, 10, 10, 10],
        is_joined=[False, False, True, True, False, False, False, False],
        opens_token=[True, False, True, False, True, True, False, False],
        paragraph_starts=[0, 2],
    )


def test_the_word_table_is_shared_until_the_tokens_change(vocab):
    doc = Doc(vocab, ["New", "York", "sleeps"])
    assert words_of(doc) is words_of(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert words_of(doc).forms == ["New York", "sleeps"]
