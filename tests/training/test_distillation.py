"""Batched training, and the workflow that makes the multilingual pipeline, in miniature."""

import signal
from itertools import count
from unittest import mock

import numpy as np
import pytest
import spacy
import srsly
import torch
import transformers
from helpers import DATA, DEV, TRAIN, assert_sound, without_columns
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp

import spacy_tgif
from spacy_tgif import InputError
from spacy_tgif.training import loop
from spacy_tgif.training.checks import trial_pipeline
from spacy_tgif.training.distillation.batches import BatchMaker
from spacy_tgif.training.distillation.corpus import read_corpus
from spacy_tgif.training.distillation.labels import choose_labels, fitting_bundles
from spacy_tgif.training.distillation.network import Network, encoder_shim
from spacy_tgif.training.distillation.passages import draw_passages, file_shares, paragraphs_of
from spacy_tgif.training.distillation.resampling import Resampler
from spacy_tgif.training.multilingual.corpora import write_corpora
from spacy_tgif.training.multilingual.workflow import train_multilingual
from spacy_tgif.training.settings import Settings
from spacy_tgif.training.stages import Folders, Run
from spacy_tgif.ud.reader import read_sentences

pytestmark = pytest.mark.slow

TEXT = "We didn't sail. Vou à praia."
ODDITIES = (DATA / "oddities.conllu").read_text()


@pytest.fixture(scope="module")
def masked_lm(toy_encoder, tmp_path_factory):
    path = tmp_path_factory.mktemp("masked")
    tokenizer = transformers.AutoTokenizer.from_pretrained(toy_encoder, mask_token="<unk>")
    tokenizer.save_pretrained(path)
    transformers.AutoModelForMaskedLM.from_pretrained(toy_encoder).save_pretrained(path)
    return path


def english_config(folder, encoder, *overrides):
    keys = [f"paths.train={TRAIN}", f"paths.dev={DEV}", "trainer.min_label_count=1", *overrides]
    settings = Settings(
        preset="english",
        encoder=str(encoder),
        silver=str(TRAIN),
        layers=2,
        parser_steps=70,
        encoder_rate=0.004,
        overrides=[f"parser.{key}" for key in keys],
    )
    return Run(settings, Folders.under(folder)).config("parser")


@pytest.fixture(scope="module")
def trained(toy_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("batched")
    sizes = ("trainer.words=300", "trainer.narrow_to=96", "training.optimizer.learn_rate=0.01")
    loop.train(english_config(folder, toy_encoder, *sizes), folder, -1)
    return spacy.load(folder / loop.TRAINED)


@pytest.fixture(scope="module")
def corpus():
    return read_corpus(str(TRAIN), str(DEV), None, None)


def batch_maker(nlp, corpus):
    return BatchMaker(corpus.table, encoder_shim(nlp).module, choose_labels(corpus, 1), recasing={})


def test_what_the_arrays_taught_is_what_the_pipeline_predicts(trained):
    assert encoder_shim(trained).cfg["config"]["intermediate_size"] == 96
    right = []
    for gold in read_sentences(TRAIN):
        starts = [word is gold.words[0] for word in gold.words]
        doc = trained(Doc(trained.vocab, [word.form for word in gold.words], sent_starts=starts))
        for token, word in zip(doc, gold.words, strict=True):
            head = token.head.i + 1 if token.head != token else 0
            right.append((head, token.pos_, token.tag_) == (word.head, word.upos, word.xpos))
    assert np.mean(right) > 0.8


def test_a_passages_scores_do_not_depend_on_its_batch(trained, corpus):
    make_batch, network = batch_maker(trained, corpus), Network(trained).eval()
    alone = network.answers(make_batch([range(3, 5)])[0]).choices
    together = network.answers(make_batch([range(3), range(3, 5)])[0]).choices
    for name in ("tag", "bundle", "basic"):
        torch.testing.assert_close(together[name][-len(alone[name]) :], alone[name])


def test_resampling_changes_only_pieces_of_letters(trained, corpus, masked_lm):
    make_batch = batch_maker(trained, corpus)
    batch, _ = make_batch(paragraphs_of(corpus.table, 0))
    batch = batch._replace(pieces=batch.pieces % 2**16)
    resample = Resampler(
        str(masked_lm), make_batch.text % 2**16, share=0.2, restart=0.0, temperature=1.0
    )
    new = resample(batch).pieces
    changed = new != batch.pieces
    pieces = transformers.AutoTokenizer.from_pretrained(masked_lm).convert_ids_to_tokens
    assert changed.any()
    for old, own in zip(pieces(batch.pieces[changed]), pieces(new[changed]), strict=True):
        assert (old + own).replace("\u2581", "").isalpha()
        assert old.startswith("\u2581") == own.startswith("\u2581")


def test_small_languages_are_sampled_up(tmp_path):
    (tmp_path / "aa_big-ud-train.conllu").write_text(TRAIN.read_text() * 9)
    (tmp_path / "bb_small-ud-train.conllu").write_text(TRAIN.read_text())
    corpus = read_corpus(str(tmp_path), str(DEV), None, None)
    shares = file_shares(corpus, silver_ratio=0.0, language_power=0.5)
    assert shares == pytest.approx({0: 0.75, 1: 0.25})
    random = np.random.default_rng(0)
    passages = next(
        draw_passages(corpus.table, shares, words=4000, mean_sentences=3, random=random)
    )
    drawn = corpus.table.sentences[[index for passage in passages for index in passage]]
    assert np.bincount(drawn["file"], drawn["length"]) == pytest.approx([3000, 1000], rel=0.1)


def test_an_interrupted_run_goes_on_from_its_narrowed_checkpoint(toy_encoder, tmp_path, capsys):
    sizes = ("trainer.words=50", "trainer.narrow_to=64", "training.max_steps=10")
    config = english_config(tmp_path, toy_encoder, *sizes)
    loss, calls = Network.loss, count(1)

    def interrupting(*arguments):
        if next(calls) == 2:
            signal.raise_signal(signal.SIGINT)
        return loss(*arguments)

    with mock.patch.object(Network, "loss", interrupting):
        with pytest.raises(KeyboardInterrupt):
            loop.train(config, tmp_path, -1)
        loop.train(config, tmp_path, -1)
    assert "Resuming from step 2" in capsys.readouterr().out
    nlp = spacy.load(tmp_path / loop.TRAINED)
    assert (next(calls), nlp.meta["training"]["steps"]) == (11, 10)
    assert encoder_shim(nlp).cfg["config"]["intermediate_size"] == 64


def test_other_methods_are_refused_before_training(toy_encoder, tmp_path):
    config = english_config(tmp_path, toy_encoder, "components.tgif_parser.graph_only=true")
    with pytest.raises(InputError, match=r"Use a config without a \[trainer\]"):
        loop.train(config, tmp_path, -1)


def test_no_test_file_reaches_the_corpora(tmp_path):
    (tmp_path / "sv_own-ud-train.conllu").write_text(TRAIN.read_text())
    (tmp_path / "sv_own-ud-test.conllu").write_text(ODDITIES)
    assert write_corpora([tmp_path], tmp_path / "out") == ["sv"]
    written = read_sentences(tmp_path / "out/sv/corpus/train.conllu")
    assert [each.text for each in written] == [each.text for each in read_sentences(TRAIN)]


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
    (tmp_path / "pl_mpdt-ud-train.conllu").write_text(text, "utf8")
    write_corpora([tmp_path], tmp_path / "out")
    [written] = read_sentences(tmp_path / "out/pl/corpus/train.conllu")
    assert written.text == written.metadata()["text"] == "Nie był em, byłem z domu"


@pytest.fixture(scope="module")
def multilingual_folder(masked_lm, tmp_path_factory):
    data, output = tmp_path_factory.mktemp("treebanks"), tmp_path_factory.mktemp("multilingual")
    (data / "sv_bare-ud-dev.conllu").write_text(without_columns(TRAIN, "DEPS") * 2)
    (data / "pt_odd-ud-dev.conllu").write_text(ODDITIES * 12)
    overrides = [f"{stage}.training.max_steps=2" for stage in ("tokenizer", "mwt")]
    for stage in ("mentor", "parser"):
        keys = [f"paths.encoder={masked_lm}", "training.max_steps=3", "trainer.words=200"]
        keys += ["components.transformer.model.transformer_config.num_hidden_layers=2"]
        overrides += [f"{stage}.{key}" for key in keys]
    overrides += ["parser.trainer.narrow_to=64", f"parser.trainer.resampling.name={masked_lm}"]
    train_multilingual([data], output, gpu=-1, overrides=overrides, preset="multilingual-mentor")
    return output / "pipeline"


@pytest.fixture
def multilingual(multilingual_folder, monkeypatch):
    """As if the workflow had copied it into the package."""
    for module in ("trained", "pipeline.shipped", "models.pretrained"):
        monkeypatch.setattr(f"spacy_tgif.{module}.MULTILINGUAL", multilingual_folder)


@pytest.mark.usefixtures("multilingual")
def test_each_language_has_its_own_labels_over_one_encoder():
    swedish = spacy_tgif.load(lang="sv")
    portuguese = spacy.load("spacy_tgif", config={"nlp.lang": "pt"})
    pipelines = (swedish, portuguese, spacy_tgif.load(lang="mul"))
    assert [nlp.lang for nlp in pipelines] == ["sv", "pt", "xx"]
    for nlp in pipelines:
        assert_sound(nlp(TEXT), TEXT)
        assert encoder_shim(nlp)._fast is encoder_shim(swedish)._fast is not None
    labels = [set(nlp.get_pipe("morphologizer").labels) for nlp in (swedish, portuguese)]
    assert labels[0] - labels[1]
    assert labels[1] - labels[0]
    with pytest.raises(InputError, match="'ja'; use one of en, pt, sv, or mul"):
        spacy_tgif.load(lang="ja")


@pytest.mark.usefixtures("multilingual")
def test_a_languages_pipeline_is_saved_whole_with_its_four_bit_embeddings(tmp_path):
    nlp = spacy_tgif.load(lang="pt")
    nlp.to_disk(tmp_path)
    again = spacy.load(tmp_path)
    assert srsly.msgpack_loads(encoder_shim(again).to_bytes())["format"] == 2
    assert spacy_tgif.to_conllu(again(TEXT)) == spacy_tgif.to_conllu(nlp(TEXT))


@pytest.mark.usefixtures("multilingual")
@pytest.mark.parametrize(("host", "guest"), [("sv", "sv"), ("da", "xx")])
def test_the_guest_follows_its_hosts_language(host, guest):
    assert spacy.blank(host).add_pipe("tgif_graph").pipeline.lang == guest


@pytest.mark.usefixtures("multilingual")
@pytest.mark.parametrize(
    ("lang", "start"),
    [("sv", init_nlp), ("mt", init_nlp), ("mt", lambda config: trial_pipeline(config)[0])],
    ids=["shipped language", "new language", "trial before training"],
)
def test_training_can_start_from_the_multilingual_pipeline(
    lang, start, masked_lm, monkeypatch, tmp_path
):
    monkeypatch.setattr("spacy_tgif.training.from_shipped._ORIGINAL", str(masked_lm))
    overrides = [f"parser.paths.{split}={TRAIN}" for split in ("train", "dev")]
    settings = Settings(encoder="spacy_tgif", lang=lang, overrides=overrides)
    nlp = start(Run(settings, Folders.under(tmp_path)).config("parser"))
    encoders = [encoder_shim(each).module for each in (nlp, spacy_tgif.load(lang="mul"))]
    words = [["We", "did", "n't", "sail", "."]]
    torch.testing.assert_close(*(each.eval()(words) for each in encoders), atol=0.3, rtol=0)
    assert encoders[0].mix.logits.equal(encoders[1].mix.logits)
