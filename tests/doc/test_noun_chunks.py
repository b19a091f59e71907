import pickle

import pytest
import spacy
from helpers import sentence

from spacy_tgif.doc.conversion import gold_doc
from spacy_tgif.ud.sentence import SurfaceToken


@pytest.mark.parametrize(
    ("lang", "token", "spec", "chunks"),
    [
        ("fr", "du", "parle 0 root; de//ADP 4 case; le//DET 4 det; roi//NOUN 1 obj", ["roi"]),
        ("pt", "à", "vou 0 root; a//ADP 4 case; a//DET 4 det; praia//NOUN 1 obl", ["praia"]),
        ("de", "im", "wohnt 0 root; in//ADP 4 case; dem//DET 4 det; Wald//NOUN 1 obl", ["Wald"]),
        ("cs", "oč", "jde 0 root; o//ADP 3 case; co//PRON 1 obl", ["oč"]),
        ("en", "Bo's", "saw 0 root; Bo//PROPN 4 nmod; 's 2 case; cat//NOUN 1 obj", ["Bo's cat"]),
        ("en", "it's", "so 4 advmod; it//PRON 4 nsubj; 's 4 cop; late 0 root", ["it"]),
    ],
)
def test_a_chunk_holds_no_piece_of_a_contraction(lang, token, spec, chunks):
    parsed = sentence(spec)
    parsed.multiword_tokens.append(SurfaceToken(2, 3, token))
    doc = gold_doc(spacy.blank(lang).vocab, [parsed])
    assert [chunk.text for chunk in doc.noun_chunks] == chunks
    assert [chunk.text for chunk in doc[1:].noun_chunks] == chunks
    assert pickle.loads(pickle.dumps(doc.noun_chunks_iterator)) == doc.noun_chunks_iterator
