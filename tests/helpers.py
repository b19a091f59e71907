"""Builders and checks that several test files share."""

import io
import re
import tempfile
from pathlib import Path

import networkx
from spacy.util import fix_random_seed, load_config, load_model_from_config
from udtools.validator import Validator

import spacy_tgif
from spacy_tgif.doc.conversion import gold_doc
from spacy_tgif.enhancer.enhance import enhance
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.lang.invisible import is_gap
from spacy_tgif.training.data.corpus import Paragraphs
from spacy_tgif.training.optimizer import create_optimizer
from spacy_tgif.ud.reader import parse_sentences

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
DEMO = ROOT / "assets" / "demo"
TRAIN = DEMO / "en_demo-ud-train.conllu"
DEV = DEMO / "en_demo-ud-dev.conllu"

LEVELS = {"tokenizer": "text", "mwt": "tokens", "parser": "words"}

_VALIDATOR = Validator(lang="ud", level=2)


def sentence(spec):
    """From "form[/lemma[/UPOS[/FEATS]]] head deprel [deps]; ...". "~" starts an empty node."""
    lines, number = [], 0
    for item in spec.split(";"):
        word, head, deprel, *deps = item.split()
        form, lemma, upos, feats = [*word.lstrip("~").split("/"), "", "", ""][:4]
        number += word[0] != "~"
        node = f"{number}.1" if word[0] == "~" else str(number)
        edges = deps[0] if deps else f"{head}:{deprel}"
        tags = [lemma or form.lower(), upos or "X", "_", feats or "_"]
        lines.append("\t".join([node, form, *tags, head, deprel, edges, "_"]))
    [parsed] = parse_sentences(lines, "spec")
    return parsed


def doc_of(vocab, *specs):
    return gold_doc(vocab, [sentence(spec) for spec in specs])


def triples(edges):
    return {(str(edge.head or "ROOT"), edge.label, str(edge.dependent)) for edge in edges}


def rows(conllu):
    return [line.split("\t") for line in conllu.splitlines() if line and line[0] != "#"]


def without_columns(path, *names):
    columns = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS"]
    emptied = {columns.index(name) for name in names}
    lines = (
        line.split("\t") for line in path.read_text().split("\n") if not re.match(r"\d+\.", line)
    )
    return "\n".join(
        "\t".join("_" if index in emptied else value for index, value in enumerate(line))
        for line in lines
    )


def assert_valid(conllu):
    """By UD's own validator, at the shared task's level."""
    report = _VALIDATOR.incfg["output"] = io.StringIO()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "output.conllu"
        path.write_bytes(conllu.encode())
        state = _VALIDATOR.validate_files([str(path)])
    assert state.passed(), report.getvalue()


def assert_sound(doc, text):
    """What holds for the parse of any string."""
    assert doc.text == text
    graph = doc._.enhanced_graph
    carriers = {node.token.i for node in graph.nodes if node.token is not None}
    assert carriers == {token.i for token in doc if not is_gap(token.text)}
    assert all(node.form.strip() for node in graph.nodes)
    assert all(text[token.idx : token.idx + len(token)] == token.text for token in doc)
    if graph.nodes:
        assert networkx.descendants(graph.to_networkx(), "ROOT") == set(graph.nodes)
        assert all(token.head.i in carriers for token in doc)
    conllu = spacy_tgif.to_conllu(doc)
    assert conllu.count("# sent_id") == (len(list(doc.sents)) if graph.nodes else 0)
    # The validator takes U+FFFD for a sign of bad bytes, but a text may have it.
    assert_valid(conllu.replace("\ufffd", "?"))


def untrained(stage, encoder, path=TRAIN, level=None, settings=None):
    fix_random_seed(0)
    overrides = {"paths.train": str(path), "corpora.train.typeset_share": 0.0}
    if "encoder" in load_config(ROOT / "configs" / f"{stage}.cfg")["paths"]:
        overrides["paths.encoder"] = str(encoder)
    overrides |= settings or {}
    if stage.endswith("parser"):
        overrides["initialize.components.tgif_parser.min_label_count"] = 1
    config = load_config(ROOT / "configs" / f"{stage}.cfg", overrides, interpolate=True)
    nlp = load_model_from_config(config, auto_fill=True)
    examples = list(Paragraphs(str(path), level or LEVELS[stage])(nlp))
    nlp.initialize(lambda: examples)
    return nlp, examples


def train(nlp, examples, steps, rate=0.01, encoder_rate=0.004):
    optimizer = create_optimizer(rate, steps, 0.1, 0.9, 0.98, 0.0, encoder_rate)
    for _ in range(steps):
        nlp.update(examples, sgd=False)
        for _, component in nlp.pipeline:
            if hasattr(component, "finish_update"):
                component.finish_update(optimizer)
        optimizer.step_schedules()


_TAGS_BY_CODE = {
    "past": "VERB/Mood=Ind|Tense=Past|VerbForm=Fin",
    "pres": "VERB/Mood=Ind|Tense=Pres|VerbForm=Fin",
    "inf": "VERB/VerbForm=Inf",
    "ing": "VERB/Tense=Pres|VerbForm=Part",
    "done": "VERB/Tense=Past|VerbForm=Part",
    "pass": "VERB/Tense=Past|VerbForm=Part|Voice=Pass",
    "did": "AUX/Mood=Ind|Tense=Past|VerbForm=Fin",
    "does": "AUX/Mood=Ind|Tense=Pres|VerbForm=Fin",
    "may": "AUX/VerbForm=Fin",
    "be": "AUX/VerbForm=Inf",
    "who": "PRON/PronType=Rel",
    "a": "DET/Definite=Ind|PronType=Art",
    "the": "DET/Definite=Def|PronType=Art",
}
_UPOS_BY_RELATION = {
    "advmod": "ADV",
    "amod": "ADJ",
    "case": "ADP",
    "cc": "CCONJ",
    "det": "DET",
    "fixed": "ADP",
    "mark": "SCONJ",
    "punct": "PUNCT",
}


def enhanced_doc(vocab, spec):
    """From a tree, "form[/lemma][=code] head deprel; ...", with the enhancer's English graph.

    A code is a key of `_TAGS_BY_CODE`, or "UPOS[/FEATS]". Without one, the relation gives the tag.
    """
    items = []
    for item in spec.split(";"):
        word, head, deprel = item.split()
        spelling, _, code = word.partition("=")
        form, _, lemma = spelling.partition("/")
        noun = "PROPN" if form.istitle() else "NOUN"
        code = code or (form if form in ("a", "the", "who", "may") else "")
        tags = _TAGS_BY_CODE.get(code, code) or _UPOS_BY_RELATION.get(deprel.split(":")[0], noun)
        items.append(f"{form}/{lemma}/{tags} {head} {deprel}")
    parsed = sentence(";".join(items))
    enhance(parsed, profile_for("en"))
    return gold_doc(vocab, [parsed])
