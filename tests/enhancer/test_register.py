import pytest
from udtools.data import Data

from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.lang.folders import ENHANCER, languages_with
from spacy_tgif.ud.reader import parse_sentences

TREE = """\
1\tgeht\tgehen\tVERB\t_\t_\t0\troot\t_\t_
2\tzu\tzu\tADP\t_\t_\t3\tcase\t_\t_
3\tGericht\tGericht\tNOUN\t_\tCase=Dat\t1\tobl\t_\t_
"""


def restricted(lang, label):
    [sentence] = parse_sentences(TREE.replace("\t_\t_\n", f"\t1:{label}\t_\n").splitlines(), "a")
    profile_for(lang).register.restrict(sentence)
    return sentence.words[2].deps[0].label


@pytest.mark.parametrize(
    ("lang", "label", "nearest"),
    [
        ("lt", "obl:į", "obl:į:acc"),
        ("lt", "obl:į:nom", "obl:į:acc"),
        ("lt", "obl:xyz:gen", "obl:gen"),
        ("ru", "conj:а", "conj"),
        ("cs", "obl:arg:k", "obl:arg:k:dat"),
        ("fi", "nsubj:pass", "nsubj"),
        ("fi", "nsubj:pass:xsubj", "nsubj:xsubj"),
        ("en", "obl:way_beyond", "obl:beyond"),
        ("en", "obl:because_of", "obl:because_of"),
        ("de", "obl:zu:dat", "obl:zu:dat"),
    ],
)
def test_a_label_falls_back_to_the_nearest_registered_one(lang, label, nearest):
    assert restricted(lang, label) == nearest


def test_uds_validator_knows_every_label_of_a_register():
    data = Data()
    for lang in languages_with(ENHANCER):
        markers = profile_for(lang).register.markers
        labels = {f"{relation}:{marker}" for relation in markers for marker in markers[relation]}
        assert labels <= data.get_edeprel_for_language(lang)


def test_enhance_lists_the_markers_to_register(cli, tmp_path):
    (tree := tmp_path / "tree.conllu").write_text(TREE)
    _, out, _ = cli("enhance", tree, "--lang", "de", "--unregistered", tmp_path / "new.tsv")
    assert "1:obl:zu:dat" in out
    assert (tmp_path / "new.tsv").read_text() == "relation\tmarker\tcount\nobl\tzu:dat\t1\n"
    assert "1:obl:dat" in cli("enhance", tree, "--lang", "cs")[1]
