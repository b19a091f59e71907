"""project.yml and its steps, in miniature."""

import re
import shutil

import pytest
import spacy
from helpers import DATA, DEMO, DEV, ROOT, TRAIN, assert_sound, rows, without_columns
from projects import StepError
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.util import load_config

from spacy_tgif import read_conllu
from spacy_tgif.models.pretrained import load_pretrained
from spacy_tgif.training.data.batching import create_batcher
from spacy_tgif.training.data.corpus import Passages
from spacy_tgif.training.encoders.trimming import trim_encoder

pytestmark = pytest.mark.slow


def test_a_generic_pipeline_is_usable_and_is_fine_tuned_to_a_new_language(project, capsys):
    shutil.copytree(DEMO, project.folder / "data")
    project.write("data/pt_odd-ud-train.conllu", (DATA / "oddities.conllu").read_text() * 4)
    project.write("data/fr_bare-ud-train.conllu", without_columns(TRAIN, "DEPS"))
    project.run("generic", local="data", parser_steps=30)
    generic = project.load("mul")
    assert "Leaving out fr" in capsys.readouterr().out
    assert generic.lang == "xx"
    for text in ("We didn't sail.", "Vou à praia."):
        assert_sound(generic(text), text)

    for mismatch, message in (
        ({"lemmatizer": "edit-trees"}, "no edit trees"),
        ({"method": "encoded-tree"}, "another architecture"),
    ):
        with pytest.raises(StepError, match=message):
            project.run("train-parser", lang="mul", finetune=True, **mismatch)

    project.write("own.conllu", TRAIN.read_text().replace(":nsubj\t", ":nsubj:own\t"))
    settings = {"lang": "mt", "local": "own.conllu", "encoder": "", "parser_steps": 1}
    project.run("finetune", **settings, from_generic="tokenizer,mwt", tokenizer_steps=1)
    tuned = project.load("mt")
    for stage in ("tokenizer", "mwt"):
        paths = project.load("mt", f"{stage}/model-last").config["paths"]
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


def test_a_student_learns_from_its_teachers_labels(project, toy_encoder):
    project.write("text/a/news.txt", "Whose 12 goats, the oldest ones, weren't sold?\n\nWe left.")
    settings = {"raw_text": "text", "student": str(toy_encoder), "student_layers": 1}
    project.run("distil", **settings)
    folder = project.folder / "training" / "tgif" / "en"
    silver = project.folder / "corpus/tgif/en/silver/a/news.txt.conllu"
    tags = [{row[4] for row in rows(path.read_text())} for path in (silver, TRAIN)]
    assert tags[0] - tags[1]  # The teacher has tags that the student cannot learn.
    config = load_config(folder / "parser" / "model-last" / "config.cfg", interpolate=True)
    assert config["corpora"]["train"]["silver"] == "corpus/tgif/en/silver"
    assert_sound(spacy.load(folder / "compressed")("We left."), "We left.")


@pytest.mark.parametrize(
    ("settings", "encoder"),
    [
        ({"lang": "fi"}, "TurkuNLP/bert-base-finnish-cased-v1"),
        ({"lang": "ta"}, "google-bert/bert-base-multilingual-cased"),
        ({"lang": "fi", "encoder": "mine"}, "mine"),
    ],
)
def test_the_turku_workflow_suggests_an_encoder(project, settings, encoder):
    settings = {"local": str(TRAIN), "encoder": ""} | settings
    configs = project.configs("turku", turku_method="tagging", **settings)
    assert configs["parser"]["components"]["transformer"]["model"]["name"] == encoder
    assert configs["parser"]["components"]["tgif_parser"]["method"] == "tagging"
    assert "lemmatizer" not in configs["parser"]["nlp"]["pipeline"]
    assert configs["lemmatizer"]["components"]["lemmatizer"]["factory"] == "tgif_lemmatizer"


def test_fine_tuning_needs_a_generic_run(project):
    with pytest.raises(StepError, match="run the `generic` workflow first"):
        project.run("finetune")


def test_the_papers_recipe_runs_in_both_stages(project):
    for path in (project.folder / "configs" / "paper").iterdir():
        narrow = re.sub(
            r"(embedding|hidden|arc|label)_size = \d+", r"\1_size = 8", path.read_text()
        )
        path.write_text(narrow.replace("layers = 8", "layers = 2"))
    project.write("text/AA/wiki_00", '<doc id="1" url="u" title="t">\n' + "We sail on. " * 200)
    settings = {"recipe": "configs/paper", "text": "text", "charlm_steps": 1, "parser_steps": 1}
    project.run("generic", **settings)
    project.run("finetune", **settings)
    nlp = project.load()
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
    settings = {"lang": "ja", "local": "mine.conllu", "text": "text.txt", "charlm_steps": 1}
    with pytest.raises(StepError, match=r"mine.conllu: the DEPS column is empty.*basic_trees true"):
        project.run("all", **settings, enhance=False)
    project.run(
        "all", **settings, basic_trees=True, mwt="transformer", graph_only=True, checks=True
    )
    nlp = project.load("ja")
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
    project.run("treebanks", local="mine.conllu")
    project.run("check", checks=True)
    assert "Estimated training time" in capsys.readouterr().out


def test_an_encoder_may_be_cut_to_fewer_layers(project):
    project.run("treebanks")
    model = project.configs("train-parser", layers=1)["parser"]["components"]["transformer"][
        "model"
    ]
    assert (
        load_pretrained(model["name"], model["transformer_config"])[0].config.num_hidden_layers == 1
    )
    with pytest.raises(StepError, match="has 2 layers"):
        project.run("train-parser", layers=3)


def test_an_encoder_that_cannot_read_the_script_is_refused_before_training(project):
    project.write("el.conllu", "1\tγάτα\t_\tNOUN\t_\t_\t0\troot\t0:root\t_\n\n" * 5)
    with pytest.raises(StepError, match=r"100.0% of words have unknown.*vars.encoder"):
        project.run("all", lang="el", local="el.conllu", checks=True)
    assert not (project.folder / "training" / "tgif").exists()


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


def test_passages_are_cut_afresh_and_mixed_with_silver():
    nlp = spacy.blank("xx")
    corpus = Passages(str(TRAIN), "words", 3, 100, 0.0, silver=str(DEV), silver_ratio=2.0)
    epochs = [list(corpus.gold(nlp)) for _ in range(5)]
    [words] = {sum(map(len, epoch)) for epoch in epochs}
    assert len({frozenset(example.text for example in epoch) for epoch in epochs}) > 1
    examples = list(corpus(nlp))
    assert 3 * words <= sum(map(len, examples)) < 3 * words + 20
    batches = list(create_batcher(100)(examples))
    assert sorted(id(example) for batch in batches for example in batch) == sorted(
        map(id, examples)
    )


def test_a_trimmed_encoder_keeps_characters_and_vectors(toy_encoder, tmp_path):
    model, tokenizer = load_pretrained(str(toy_encoder), {})
    characters = {piece for piece in tokenizer.get_vocab() if len(piece) == 1}
    size = len(characters) + 5
    trim_encoder(
        str(toy_encoder), ["the"], tmp_path, pieces=size, overrides={"num_hidden_layers": 1}
    )
    trimmed, pieces = load_pretrained(str(tmp_path), {})
    assert len(pieces) <= size < len(tokenizer)
    assert characters < set(pieces.get_vocab())
    assert trimmed.config.num_hidden_layers == 1
    for piece, index in pieces.get_vocab().items():
        original = model.get_input_embeddings().weight[tokenizer.get_vocab()[piece]]
        assert trimmed.get_input_embeddings().weight[index].equal(original)
