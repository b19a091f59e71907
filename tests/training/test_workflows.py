"""project.yml and its steps, in miniature."""

import re
import shutil

import pytest
import spacy
from helpers import DATA, DEMO, DEV, ROOT, TRAIN, assert_sound, rows, without_columns
from miniature import StepError
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.util import load_config
from tokenizers import Tokenizer

from spacy_tgif import read_conllu
from spacy_tgif.models.pretrained import load_pretrained
from spacy_tgif.models.shim import shim_of

pytestmark = pytest.mark.slow

CHECKS, QUICK_LEMMAS = "run.checks=true", "[lemmatizer]\ntraining.max_steps = 2\n"
LAYERS = "parser.components.transformer.model.transformer_config.num_hidden_layers"


def test_a_generic_pipeline_is_usable_and_is_fine_tuned_to_a_new_language(project, capsys):
    shutil.copytree(DEMO, project.folder / "data")
    project.write("data/pt_odd-ud-train.conllu", (DATA / "oddities.conllu").read_text() * 4)
    project.write("data/fr_bare-ud-train.conllu", without_columns(TRAIN, "DEPS"))
    project.write("long.cfg", "[settings]\nparser_steps = 30\n" + QUICK_LEMMAS)
    project.run("generic", local="data", preset="tiny.cfg,long.cfg")
    generic = project.load("training/tgif/mul/pipeline")
    assert "Leaving out fr" in capsys.readouterr().out
    assert generic.lang == "xx"
    for text in ("We didn't sail.", "Vou à praia."):
        assert_sound(generic(text), text)

    for mismatch, message in (
        ("parser.components.tgif_parser.method=encoded-tree", "another architecture"),
        ("parser.paths.encoder=other", "fine-tuning keeps the encoder"),
    ):
        with pytest.raises(StepError, match=message):
            project.train("parser", changes=[mismatch], finetune=True, generic="training/tgif/mul")

    project.write("own.conllu", TRAIN.read_text().replace(":nsubj\t", ":nsubj:own\t"))
    stages = '[settings]\nparser_steps = 1\n[run]\nfrom_generic = "tokenizer,mwt"\n'
    project.write("short.cfg", stages + QUICK_LEMMAS)
    project.run("finetune", lang="mt", local="own.conllu", encoder="", preset="tiny.cfg,short.cfg")
    tuned = project.load("training/tgif/mt/pipeline")
    for stage in ("tokenizer", "mwt"):
        paths = project.load(f"training/tgif/mt/{stage}/model-last").config["paths"]
        assert paths["generic"] == f"training/tgif/mul/{stage}/model-last"
    labels = [set(each.get_pipe("tgif_parser").labels) for each in (generic, tuned)]
    assert "nsubj:own" in labels[1] - labels[0]
    config = load_config(project.folder / "training/tgif/mt/parser/model-last/config.cfg")
    optimizer = config.interpolate()["training"]["optimizer"]
    assert (optimizer["encoder_rate"], optimizer["steps"]) == (0.00005, 1)
    words = [token.text for token in next(read_conllu(TRAIN, generic.vocab))]
    before, after = (each(Doc(each.vocab, words)) for each in (generic, tuned))
    assert len({token.tag_ for token in before}) > 2
    assert [(t.tag_, t.head.i) for t in after] == [(t.tag_, t.head.i) for t in before]


def test_the_all_workflow_hands_each_variable_on(project):
    project.write("own.cfg", QUICK_LEMMAS)
    project.run("all", lang="mt", name="mine", local=str(TRAIN), preset="tiny.cfg,own.cfg")
    meta = project.load("training/mine/mt/pipeline").meta
    assert (meta["name"], meta["training"]["lemmatizer"]["steps"]) == ("mine", 2)
    assert meta["training"]["data"]["graphs"] == {TRAIN.name: "treebank"}
    assert meta["training"]["settings"]["parser.paths.encoder"] == project.encoder
    assert meta["performance"]["tokens"] > 0


def test_a_student_learns_from_its_teachers_labels(project, cli):
    project.write("text/a/news.txt", "Whose 12 goats, the oldest ones, weren't sold?\n\nWe left.")
    text, silver, out = (project.folder / name for name in ("text", "silver", "out"))
    assert cli("parse", text, "--output-dir", silver)[0] == 0
    project.train(preset="distil", silver="silver", changes=[f"{LAYERS}=1"])
    files = (silver / "a/news.txt.conllu", TRAIN)
    tags = [{row[4] for row in rows(path.read_text())} for path in files]
    assert tags[0] - tags[1]  # The teacher has tags that the student cannot learn.
    assert "paths.silver" in project.load().meta["training"]["parser"]["files"]
    vocabulary = ["--vocabulary", out / "corpus/train.conllu", "--vocabulary", silver]
    assert cli("compress", out / "pipeline", out / "small", "--gold", DEV, *vocabulary)[0] == 0
    assert_sound(spacy.load(out / "small")("We left."), "We left.")


@pytest.mark.parametrize(
    ("settings", "encoder"),
    [
        ({"lang": "fi"}, "TurkuNLP/bert-base-finnish-cased-v1"),
        ({"lang": "ta"}, "google-bert/bert-base-multilingual-cased"),
        ({"lang": "fi", "encoder": "mine"}, "mine"),
    ],
)
def test_the_turku_workflow_suggests_an_encoder(project, settings, encoder):
    configs = project.configs("turku", **{"local": str(TRAIN), "encoder": ""} | settings)
    assert configs["parser"]["components"]["transformer"]["model"]["name"] == encoder
    assert configs["parser"]["components"]["tgif_parser"]["method"] == "encoded-tree"
    assert "lemmatizer" not in configs["parser"]["nlp"]["pipeline"]
    assert configs["lemmatizer"]["components"]["lemmatizer"]["factory"] == "tgif_lemmatizer"


def test_the_papers_recipe_runs_in_both_stages(project):
    for path in (project.folder / "configs" / "paper").iterdir():
        narrow = re.sub(
            r"(embedding|hidden|arc|label)_size = \d+", r"\1_size = 8", path.read_text()
        )
        path.write_text(narrow.replace("layers = 8", "layers = 2"))
    project.write("text/AA/wiki_00", '<doc id="1" url="u" title="t">\n' + "We sail on. " * 200)
    short = '[settings]\ntext = "text"\nparser_steps = 1\n[charlm]\ntraining.max_steps = 1\n'
    project.write("short.cfg", short)
    for workflow in ("generic", "finetune"):
        project.run(workflow, preset="paper,tiny.cfg,short.cfg")
    nlp = project.load("training/tgif/en/pipeline")
    assert nlp.pipe_names[:6] == [
        "tgif_tokenizer",
        "senter_transformer",
        "tgif_senter",
        "mwt_transformer",
        "tgif_mwt",
        "transformer",
    ]
    for stage in ("mwt", "parser"):
        config = load_config(project.folder / f"training/tgif/en/{stage}/model-last/config.cfg")
        assert config["training"]["optimizer"]["learn_rate"] == 1e-6
    texts = ["", " ", "We didn't sail.\n\n They can't. "]
    for doc, text in zip(nlp.pipe(texts), texts, strict=True):
        assert_sound(doc, text)


def test_the_variants_run_on_a_single_bare_file_in_japanese(project, capsys):
    """spaCy's own Japanese needs SudachiPy, which is not installed."""
    project.write("mine.conllu", without_columns(TRAIN, "LEMMA", "XPOS", "FEATS", "DEPS"))
    project.write("text.txt", "We sail on. " * 100)
    options = {"lang": "ja", "treebank": "mine.conllu", "text": "text.txt"}
    with pytest.raises(StepError, match=r"mine.conllu: the DEPS column is empty.*to trees"):
        project.train(**options, changes=["treebanks.missing_graphs=refuse"])
    changes = ["treebanks.missing_graphs=trees", "configs.mwt=mwt-transformer.cfg", CHECKS]
    changes += ["charlm.training.max_steps=1", "parser.components.tgif_parser.graph_only=true"]
    project.train(**options, changes=changes)
    nlp = project.load()
    report = capsys.readouterr().out
    assert "LEMMA is empty: the pipeline will have no lemmatizer" in report
    assert "0.0% of words have unknown characters" in report
    assert re.search(r"Estimated training time.*\(charlm \d\d:\d\d, tokenizer", report)
    assert nlp.lang == "ja"
    assert "lemmatizer" not in nlp.pipe_names
    assert nlp.get_pipe("tgif_mwt").needs_transformer
    assert nlp.get_pipe_config("tgif_parser")["graph_only"]
    assert_sound(nlp("猫が寝た。犬も寝た。"), "猫が寝た。犬も寝た。")


def test_the_check_copes_with_more_tags_than_its_sample_has(project, capsys):
    row = "# newpar\n1\tthe\tthe\tDET\tTAG{}\t_\t0\troot\t0:root\t_\n\n"
    project.write("mine.conllu", "".join(map(row.format, range(200))))
    project.train("check", treebank="mine.conllu", changes=[CHECKS])
    assert "Estimated training time" in capsys.readouterr().out


def test_an_encoder_may_be_cut_to_fewer_layers(project):
    project.train("parser", changes=[f"{LAYERS}=1"])
    encoder = project.load("out/parser/model-last").get_pipe("transformer").model
    assert len(shim_of(encoder).module.pretrained.encoder.layer) == 1
    with pytest.raises(StepError, match="has 2 layers"):
        project.train("parser", changes=[f"{LAYERS}=3"])
    with pytest.raises(StepError, match="has no num_hidden_layers_; correct the key"):
        project.train("parser", changes=[f"{LAYERS}_=1"])


def test_an_encoder_that_cannot_read_the_script_is_refused_before_training(project):
    project.write("el.conllu", "1\tγάτα\t_\tNOUN\t_\t_\t0\troot\t0:root\t_\n\n" * 5)
    with pytest.raises(StepError, match=r"100.0% of words have unknown.*--encoder"):
        project.train(lang="el", treebank="el.conllu", changes=[CHECKS])
    assert not (project.folder / "out" / "tokenizer").exists()


def test_the_shipped_pipeline_trains_further(tmp_path, nlp):
    own = tmp_path / "own.conllu"
    own.write_text(TRAIN.read_text().replace("\tDT\t", "\tNEW-TAG\t"))
    assert "NEW-TAG" in own.read_text()
    settings = {"training.max_steps": 2, "paths.train": str(own), "paths.dev": str(DEV)}
    train(ROOT / "configs" / "continue.cfg", tmp_path, overrides=settings)
    text = "The goats didn't want to eat."
    before, after = nlp(text), spacy.load(tmp_path / "model-last")(text)
    assert after._.enhanced_graph == before._.enhanced_graph
    assert [token.lemma_ for token in after] == [token.lemma_ for token in before]
    assert after._.enhanced_graph.edges[1].score != before._.enhanced_graph.edges[1].score


def test_plain_spacy_train_trims_and_narrows_too(toy_encoder, tmp_path):
    model, tokenizer = load_pretrained(str(toy_encoder), {})
    characters = {piece for piece in tokenizer.get_vocab() if len(piece) == 1}
    config = load_config(ROOT / "configs" / "parser.cfg")
    config["paths"] |= {"train": str(TRAIN), "dev": str(DEV), "encoder": str(toy_encoder)}
    config["initialize"]["after_init"]["trimming"] = {"pieces": len(characters) + 9}
    narrowing = {"@callbacks": "spacy_tgif.narrow.v1", "units": 50, "within": 1.0}
    config["training"] |= {"max_steps": 3, "before_update": narrowing}
    config.to_disk(tmp_path / "own.cfg", interpolate=False)
    train(tmp_path / "own.cfg", tmp_path)
    shim = shim_of(spacy.load(tmp_path / "model-last").get_pipe("transformer").model)
    pieces = Tokenizer.from_str(shim.cfg["tokenizer"]).get_vocab()
    assert len(pieces) == len(characters) + 9 < len(tokenizer)
    assert characters | {"\u2581the"} < pieces.keys()
    assert shim.cfg["config"]["intermediate_size"] == 50
    for piece, index in pieces.items():
        original = model.get_input_embeddings().weight[tokenizer.get_vocab()[piece]]
        assert shim.module.pretrained.get_input_embeddings().weight[index].equal(original)
