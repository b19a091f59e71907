"""The steps that bypass spaCy's loop, and learning from a teacher."""

import pytest
import torch
from helpers import TRAIN, without_columns
from miniature import StepError
from spacy.training.initialize import init_nlp

from spacy_tgif.models.shim import shims_of
from spacy_tgif.models.torch.imitation import answer_imitation, choice_imitation
from spacy_tgif.training import direct, loop
from spacy_tgif.training.settings import read_settings
from spacy_tgif.training.stages import Run

pytestmark = pytest.mark.slow

COLUMNS = ("LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS")
QUICK = ["parser.training.batcher.words=150", "parser.training.optimizer.encoder_rate=0.003"]


def modules(nlp):
    return [shim.module for _, each in nlp.pipeline for shim in shims_of(each)]


def taken_gradients(nlp):
    weights = [weight for module in modules(nlp) for weight in module.parameters()]
    gradients = [weight.grad for weight in weights if weight.requires_grad]
    for module in modules(nlp):
        module.zero_grad()
    return gradients


@pytest.mark.parametrize("presets", [[], ["compact"]])
def test_the_gradients_are_those_of_spacys_update(presets, toy_encoder, tmp_path):
    changes = [f"parser.paths.{split}={TRAIN}" for split in ("train", "dev")]
    changes.append('parser.corpora.train.other_conventions=["en_"]')
    changes.append("parser.system.mixed_precision=false")
    settings = read_settings(presets, changes, encoder=str(toy_encoder))
    nlp = init_nlp(Run(settings, tmp_path).config("parser"))
    for module in modules(nlp):
        for weight in module.parameters():  # Zeros would hide what lies under them.
            weight.data += 0.05 * torch.randn_like(weight)
        for layer in module.modules():
            if isinstance(layer, torch.nn.Dropout):
                layer.p = 0.0
    corpus = loop.read_training(nlp)[1]
    drawn = list(corpus.drawn())
    corpus.drawn = lambda: drawn
    nlp.update(list(corpus(nlp)), sgd=False)
    expected, network = taken_gradients(nlp), direct.Network(nlp)
    lesson = direct.lesson_maker([network], 0.0)(drawn)
    sum(direct.lesson_losses(lesson, network, None).values()).backward()
    torch.testing.assert_close(taken_gradients(nlp), expected, rtol=1e-3, atol=1e-2)


@pytest.mark.parametrize("imitate", [answer_imitation, choice_imitation])
def test_a_student_with_the_teachers_scores_has_nothing_to_learn(imitate):
    teacher = torch.randn(5, 7)
    for shift, learns in ((torch.zeros(7), False), (torch.arange(7.0), True)):
        student = (teacher + shift).requires_grad_()
        imitate(student, teacher).sum().backward()
        assert (student.grad.abs().max() > 1e-5) == learns


def test_a_student_learns_from_unlabelled_text(project):
    changes = [*QUICK, "parser.training.max_steps=80", f"parser.paths.dev={TRAIN}"]
    project.train("parser", changes=[*changes, "parser.direct.workers=0"], output="teacher")
    labelled = TRAIN.read_text().partition("\n\n")[0]  # spaCy cannot initialize on none.
    project.write("text.conllu", f"{labelled}\n\n{without_columns(TRAIN, *COLUMNS)}")
    changes += ["parser.paths.train=text.conllu", "parser.paths.teacher=teacher/parser/model-last"]
    with pytest.raises(StepError, match=r"set direct\.workers to 0 or more"):
        project.train("parser", changes=changes)
    project.train("parser", changes=[*changes, "parser.direct.workers=2"])
    teacher, student = (project.load(f"{name}/parser/model-last") for name in ("teacher", "out"))
    assert student.pipe_labels == teacher.pipe_labels
    for score in ("las", "elas", "tag_acc", "morph_acc", "sents_f"):
        assert student.meta["performance"][score] > 0.8 * teacher.meta["performance"][score] > 0.4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("components.tgif_parser.method=encoded-tree", "with the method tree-graph"),
        ("corpora.train.level=tags", "at the level words"),
        ("training.max_epochs=2", "leave out other limits"),
    ],
)
def test_what_the_direct_steps_cannot_do_is_refused(project, change, message):
    with pytest.raises(StepError, match=message):
        project.train("parser", changes=["parser.direct.workers=0", f"parser.{change}"])
