"""The large size from its training to its use, over a tiny encoder."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock, Mock

import pytest
import spacy
import torch
import transformers
from helpers import DEV, TRAIN, assert_sound, without_columns
from labelling import correct
from miniature import LAYERS, Project, run_multilingual

import spacy_tgif
from spacy_tgif import InputError, to_conllu
from spacy_tgif.cli.main import main
from spacy_tgif.models import adapted_shim, encoder_cache, int8_shim
from spacy_tgif.models.shim import shim_of
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Row

pytestmark = pytest.mark.slow

TEXT, WORDS = "The goats didn't want to eat.", [["The", "goats", "did", "n't", "eat", "."]]
PARTS = "[tokenizer]\ntraining.max_steps = 2\n[mwt]\ntraining.max_steps = 2\n"
TORCH = {"components.transformer.model.runtime": "torch"}


@pytest.fixture(scope="module")
def trained(toy_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    project = Project(folder, shutil.copytree(toy_encoder, folder / "base"))
    files = {
        f"{lang}_a-ud-dev.conllu": without_columns(TRAIN, "DEPS") for lang in ("sv", "no", "fi")
    }
    files["en_a-ud-dev.conllu"] = TRAIN.read_text()
    project.write("projects/multilingual/decoding.json", '{"large": {"sv": {"rule_kinds": []}}}')
    conventions = 'corpora.train.other_conventions = ["fi_"]'
    run_multilingual(project, files, PARTS, "large", [conventions])
    return project


@pytest.fixture(autouse=True)
def cache(trained, tmp_path, monkeypatch):
    """The package has the miniature, and this process has never loaded it."""
    for module in ("trained", "pipeline.shipped"):
        monkeypatch.setattr(f"spacy_tgif.{module}.LARGE", trained.folder / "shipped" / "large")
    monkeypatch.setattr(int8_shim, "_IN_USE", MagicMock())
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(encoder_cache, "cached_assets_path", lambda *_: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def offline(trained, tmp_path):
    """The encoder is not where its name says, but in the folder that this gives."""
    yield shutil.move(trained.encoder, tmp_path / "fetched")
    shutil.move(tmp_path / "fetched", trained.encoder)


def encoder_shim(nlp):
    return shim_of(nlp.get_pipe("transformer").model)


def vectors(nlp):
    return encoder_shim(nlp).run(WORDS, is_train=False)


def entries(cache):
    return [path for path in cache.iterdir() if path.name != "lock"]


@pytest.mark.parametrize("lang", ["en", "sv", "nb", "mul"])
def test_it_has_its_own_parser_and_the_small_sizes_other_parts(lang):
    large = spacy.load("spacy_tgif", config={"nlp": {"lang": lang, "size": "large"}})
    small = spacy_tgif.load(lang=lang)
    assert (large.meta["name"], large.pipe_names) == ("tgif_large", small.pipe_names)
    assert large.lang == lang.replace("mul", "xx")
    doc = large(TEXT)
    assert_sound(doc, TEXT)
    for name in ("tgif_tokenizer", "tgif_mwt"):
        own, other = (nlp.get_pipe(name).model.to_bytes() for nlp in (large, small))
        assert own == other
    assert all(token.tag_ for token in doc) == (lang == "en")
    assert vectors(large).shape == (6, 64)


def test_only_the_adapters_learn_and_are_stored(toy_encoder):
    module = encoder_shim(spacy_tgif.load(size="large", config=TORCH)).module
    stored = [name for name in module.state_dict() if name.startswith("pretrained.")]
    assert len(stored) == 12
    assert all(".layer.1." in name and ".lora_" in name for name in stored)
    base = transformers.AutoModel.from_pretrained(toy_encoder).encoder.layer[1].output.dense
    assert module.pretrained.encoder.layer[1].output.dense.base_layer.weight.equal(base.weight)


def test_the_merged_int8_encoder_does_what_the_adapters_do(cache):
    in_torch = spacy_tgif.load(size="large", config=TORCH)
    floats = vectors(in_torch)
    assert not entries(cache)
    error = (vectors(spacy_tgif.load(size="large")) - floats).abs().max()
    for name, weight in encoder_shim(in_torch).module.state_dict().items():
        weight.mul_("lora_B" not in name)
    assert error < (vectors(in_torch) - floats).abs().max() / 10


def test_after_first_use_it_needs_only_its_cache(cache, request):
    first = to_conllu(spacy_tgif.load(lang="sv", size="large")(TEXT))
    request.getfixturevalue("offline")
    assert to_conllu(spacy_tgif.load(lang="sv", size="large")(TEXT)) == first
    spacy_tgif.load(lang="en", size="large")
    assert len(entries(cache)) == 1


def test_a_saved_pipeline_opens_where_the_user_has_fetched_the_encoder(
    cache, tmp_path, request, monkeypatch
):
    nlp = spacy_tgif.load(lang="sv", size="large")
    nlp.to_disk(tmp_path / "saved")
    entries(cache)[0].unlink()
    fetched = request.getfixturevalue("offline")
    with pytest.raises(InputError, match=r"put config\.json, .* in a folder.*SPACY_TGIF_ENCODER"):
        spacy.load(tmp_path / "saved")
    monkeypatch.setenv("SPACY_TGIF_ENCODER", str(fetched))
    assert to_conllu(spacy.load(tmp_path / "saved")(TEXT)) == to_conllu(nlp(TEXT))


def test_other_weights_are_refused(toy_encoder, tmp_path, monkeypatch):
    shutil.copytree(toy_encoder, tmp_path / "other")
    model = transformers.AutoModel.from_pretrained(toy_encoder)
    model.encoder.layer[0].output.dense.bias.data[0] += 1
    model.save_pretrained(tmp_path / "other")
    monkeypatch.setenv("SPACY_TGIF_ENCODER", str(tmp_path / "other"))
    with pytest.raises(InputError, match="other: not the weights that the adapters learnt over"):
        spacy_tgif.load(size="large")


def test_a_full_disk_or_a_killed_conversion_leaves_no_broken_cache(cache, monkeypatch):
    def fill_the_disk(arrays, path, metadata):
        path.write_bytes(b"half")
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(encoder_cache, "save_file", fill_the_disk)
        with pytest.raises(InputError, match=r"No space left.*HF_ASSETS_CACHE"):
            spacy_tgif.load(size="large")
    assert not entries(cache)
    (cache / ".killed.123.part").write_bytes(b"half")
    whole = vectors(spacy_tgif.load(size="large"))
    [entry] = entries(cache)
    entry.write_bytes(entry.read_bytes()[:-100])
    assert vectors(spacy_tgif.load(size="large")).equal(whole)


def test_of_several_loads_at_once_only_one_converts(monkeypatch):
    monkeypatch.setattr(adapted_shim, "merged", Mock(wraps=adapted_shim.merged))
    shims = [encoder_shim(spacy_tgif.load(size="large", config=TORCH)) for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        assert len(list(threads.map(lambda shim: shim._int8_encoder(), shims))) == 3
    assert adapted_shim.merged.call_count == 1


def test_the_commands_take_the_size(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(TEXT)
    parse = ["parse", str(tmp_path / "a.txt"), "--lang", "sv", "--processes", "1"]
    assert main([*parse, "--size", "large", "--output-dir", str(tmp_path / "out")]) == 0
    rows = to_conllu(spacy_tgif.load(lang="sv", size="large")(TEXT)).split("\n1\t")[1]
    assert rows.partition("\n\n")[0] in (tmp_path / "out/a.txt.conllu").read_text()
    assert main([*parse, "--output-dir", str(tmp_path / "out")]) == 1
    assert main(["evaluate", str(DEV), "--size", "large", "--model", "mine"]) == 1
    assert "--size picks a shipped pipeline" in capsys.readouterr().err
    with pytest.raises(InputError, match="no size 'huge'; use small or large"):
        spacy_tgif.load(size="huge")


def test_a_language_without_a_treebank_has_the_word_lists_lemmas(trained):
    labelled = read_sentences(
        trained.folder / "projects/multilingual/training/labelled/et/dev.conllu"
    )
    assert all(sentence.has_graph for sentence in labelled)
    assert_sound(spacy_tgif.load(lang="et", size="large")(TEXT), TEXT)
    tagged = [("Koerad", "NOUN"), ("xyzzyd", "NOUN"), ("lisas", "VERB"), ("kardavad", "VERB")]
    words = [Row(None, form, upos=upos, feats="Gender=Masc|Number=Plur") for form, upos in tagged]
    correct(words, "et")
    assert [word.lemma for word in words] == ["koer", "_", "_", "kartma"]
    assert {word.feats for word in words} == {"Number=Plur"}


def test_a_language_has_its_own_decoding_unless_the_user_gives_one():
    def kinds(lang, **config):
        nlp = spacy_tgif.load(lang=lang, size="large", config=config)
        return nlp.config["components"]["tgif_parser"]["rule_kinds"]

    given = {"components.tgif_parser.rule_kinds": ["control"]}
    assert [kinds("sv"), kinds("fi"), kinds("sv", **given)] == [[], ["all"], ["control"]]


def test_a_guest_takes_the_size():
    guest = spacy.blank("sv").add_pipe("tgif_graph", config={"size": "large"}).pipeline
    assert (guest.meta["name"], guest.lang) == ("tgif_large", "sv")


def test_the_large_preset_tunes_the_shipped_adapters(trained):
    changes = [f"parser.{key}" for key in (*LAYERS, "training.optimizer.encoder_rate=1e-9")]
    trained.train(preset="large", changes=changes)
    tuned, shipped = trained.load(), spacy_tgif.load(size="large", config=TORCH)
    assert_sound(tuned(TEXT), TEXT)
    torch.testing.assert_close(vectors(tuned), vectors(shipped), atol=0.01, rtol=0)
