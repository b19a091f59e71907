"""The projects that make the shipped pipelines, in miniature."""

import pytest
import spacy
import srsly
import torch
from corpora import write_corpora
from helpers import DATA, DEMO, ROOT, TRAIN, assert_sound, without_columns
from miniature import Project, listed, run_multilingual, run_project
from shipping import fitting_bundles
from spacy.training.initialize import init_nlp

import spacy_tgif
from spacy_tgif import InputError
from spacy_tgif.models.shim import shim_of
from spacy_tgif.models.torch.storage import FOUR_BITS
from spacy_tgif.training.checks import trial_pipeline
from spacy_tgif.training.data.assets import read_assets
from spacy_tgif.training.settings import read_settings
from spacy_tgif.training.stages import Run
from spacy_tgif.ud.reader import read_sentences

pytestmark = pytest.mark.slow

TEXT = "We didn't sail. Vou à praia."
ODDITIES = (DATA / "oddities.conllu").read_text()
TREEBANKS = {
    "fi_bare-ud-dev.conllu": without_columns(TRAIN, "DEPS") * 2,
    "pt_odd-ud-dev.conllu": ODDITIES * 12,
}
CONVENTIONS = 'corpora.train.other_conventions = ["pt_odd"]\n'
SMALL = """
[settings]
encoder = "ENCODER"
parser_steps = 3
batch_words = 200
[run]
checks = false
[tokenizer]
training.max_steps = 2
[mwt]
training.max_steps = 2
[parser]
components.transformer.model.transformer_config.num_hidden_layers = 2
training.before_update.units = 64
"""


def encoder_shim(nlp):
    return shim_of(nlp.get_pipe("transformer").model)


def test_the_english_project_makes_a_pipeline_to_ship(project):
    files = {path.name: path.read_text() for path in DEMO.iterdir()}
    project.write("shipped/README.md", "The card.")
    project.write("shipped/config.cfg", "")
    preset = SMALL + "[lemmatizer]\ninitialize.components.lemmatizer.dictionary = null\n"
    target = run_project(project, "english", files | {"silver.conllu": TRAIN.read_text()}, preset)
    nlp = spacy.load(target)
    assert_sound(nlp(TEXT), TEXT)
    assert (target / "README.md").read_text() == "The card."
    assert "# variant =" in next(project.folder.rglob("corpus/silver/*")).read_text()
    config = encoder_shim(nlp).cfg["config"]
    assert (config["intermediate_size"], config["type_vocab_size"]) == (64, 4)
    assert nlp.meta["training"]["parser"]["files"].keys() >= {"paths.train", "paths.silver"}
    assert (nlp.meta["license"], nlp.meta["performance"]["tokens"] > 0) == ("CC BY-SA 4.0", True)


@pytest.mark.parametrize("name", ["english", "multilingual"])
def test_a_projects_data_has_checksums_and_origins(name, tmp_path):
    assets = read_assets(ROOT / "projects" / name / "data.tsv", tmp_path)
    assert assets
    assert all(len(asset.checksum) == 32 and asset.origin for asset in assets)
    with pytest.raises(InputError, match="no such file; put it there"):
        next(asset for asset in assets if not asset.origin.startswith("https:")).fetch()


def test_the_multilingual_project_lists_no_test_file():
    assets = read_assets(ROOT / "projects/multilingual/data.tsv", ROOT)
    assert not [asset for asset in assets if "-test" in asset.path.name]


def test_a_language_may_combine_its_values_as_other_languages_do():
    own = ["Case=Nom|Number=Sing|POS=NOUN", "Case=Acc|Number=Plur|POS=NOUN", "POS=ADJ"]
    learnt = ["Case=Acc|Number=Sing|POS=NOUN", "Case=Dat|POS=NOUN", "Case=Nom|POS=ADJ", "POS=ADJ"]
    assert fitting_bundles(learnt, own) == [learnt[0], "POS=ADJ"]


def test_words_that_old_polish_joins_are_written_apart(tmp_path):
    lines = [
        "# text = Niebyłem, byłem zdomu",
        "1-3 Niebyłem _ _ _ _ _ _ _ SpaceAfter=No",
        "1 Nie nie PART _ _ 2 advmod _ _",
        "2 był być VERB _ _ 0 root _ _",
        "3 em być AUX _ _ 2 aux _ _",
        "4 , , PUNCT _ _ 5 punct _ _",
        "5-6 byłem _ _ _ _ _ _ _ _",
        "5 był być VERB _ _ 2 conj _ _",
        "6 em być AUX _ _ 5 aux _ _",
        "7 z z ADP _ _ 8 case _ SpaceAfter=No",
        "8 domu dom NOUN _ _ 5 obl _ _",
    ]
    text = "\n".join([lines[0], *(line.replace(" ", "\t") for line in lines[1:]), "\n"])
    write_corpora(listed(tmp_path, {"pl_mpdt-ud-train.conllu": text}), tmp_path, tmp_path / "out")
    [written] = read_sentences(tmp_path / "out/pl/train.conllu")
    assert written.text == written.metadata()["text"] == "Nie był em, byłem z domu"


@pytest.fixture(scope="module")
def multilingual_project(toy_encoder, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("multilingual"), toy_encoder)
    run_multilingual(
        project, TREEBANKS, f"{SMALL}direct.workers = 0\n{CONVENTIONS}", "all", [CONVENTIONS]
    )
    return project


@pytest.fixture
def multilingual_folder(multilingual_project):
    return multilingual_project.folder / "shipped" / "mul"


def test_a_trimmed_and_narrowed_generic_run_is_fine_tuned(multilingual_project):
    generic = "projects/multilingual/training/mul"
    changes = ["parser.training.optimizer.encoder_rate=1e-9"]
    multilingual_project.train("parser", changes=changes, finetune=True, generic=generic)
    before, after = (
        encoder_shim(multilingual_project.load(f"{run}/parser/model-last")).module.pretrained
        for run in (generic, "out")
    )
    assert after.config.intermediate_size == 64
    torch.testing.assert_close(after.state_dict(), before.state_dict())


@pytest.fixture
def multilingual(multilingual_folder, monkeypatch):
    """As if the workflow had copied it into the package."""
    for module in ("trained", "pipeline.shipped", "models.pretrained"):
        monkeypatch.setattr(f"spacy_tgif.{module}.MULTILINGUAL", multilingual_folder)


@pytest.mark.usefixtures("multilingual")
def test_each_language_has_its_own_labels_over_one_encoder():
    finnish = spacy_tgif.load(lang="fi")
    portuguese = spacy.load("spacy_tgif", config={"nlp.lang": "pt"})
    pipelines = (finnish, portuguese, spacy_tgif.load(lang="mul"))
    assert [nlp.lang for nlp in pipelines] == ["fi", "pt", "xx"]
    for nlp in pipelines:
        assert_sound(nlp(TEXT), TEXT)
        assert encoder_shim(nlp)._fast is encoder_shim(finnish)._fast is not None
    labels = [set(nlp.get_pipe("morphologizer").labels) for nlp in (finnish, portuguese)]
    assert labels[0] - labels[1]
    assert labels[1] - labels[0]
    with pytest.raises(InputError, match="'ja'; use one of en, et, fi, pt, or mul"):
        spacy_tgif.load(lang="ja")


@pytest.mark.usefixtures("multilingual")
def test_a_languages_pipeline_is_saved_whole_with_its_four_bit_embeddings(tmp_path):
    nlp = spacy_tgif.load(lang="pt")
    nlp.to_disk(tmp_path)
    again = spacy.load(tmp_path)
    assert srsly.msgpack_loads(encoder_shim(again).to_bytes())["learnt"]["config"][FOUR_BITS]
    assert spacy_tgif.to_conllu(again(TEXT)) == spacy_tgif.to_conllu(nlp(TEXT))


@pytest.mark.usefixtures("multilingual")
@pytest.mark.parametrize(("host", "guest"), [("fi", "fi"), ("da", "xx")])
def test_the_guest_follows_its_hosts_language(host, guest):
    assert spacy.blank(host).add_pipe("tgif_graph").pipeline.lang == guest


@pytest.mark.usefixtures("multilingual")
@pytest.mark.parametrize(
    ("lang", "start"),
    [("fi", init_nlp), ("mt", init_nlp), ("mt", lambda config: trial_pipeline(config)[0])],
    ids=["shipped language", "new language", "trial before training"],
)
def test_training_can_start_from_the_multilingual_pipeline(
    lang, start, toy_encoder, monkeypatch, tmp_path
):
    monkeypatch.setattr("spacy_tgif.training.from_shipped._ORIGINAL", str(toy_encoder))
    overrides = [f"parser.paths.{split}={TRAIN}" for split in ("train", "dev")]
    settings = read_settings([], overrides, encoder="spacy_tgif", lang=lang)
    nlp = start(Run(settings, tmp_path).config("parser"))
    encoders = [encoder_shim(each).module for each in (nlp, spacy_tgif.load(lang="mul"))]
    words = [["We", "did", "n't", "sail", "."]]
    torch.testing.assert_close(*(each.eval()(words) for each in encoders), atol=0.3, rtol=0)
    assert encoders[0].mix.logits.equal(encoders[1].mix.logits)
