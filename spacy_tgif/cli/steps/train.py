"""Train one stage, going on from its last checkpoint if it was interrupted."""

from argparse import ArgumentParser, Namespace

from spacy_tgif.cli.steps.variables import add_run_options, run_of
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.training.loop import train
from spacy_tgif.training.stages import STAGES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("stage", choices=STAGES)
    add_run_options(parser)


def run(arguments: Namespace) -> None:
    settings, stage = run_of(arguments), arguments.stage
    if reason := settings.reason_to_skip(stage):
        print(reason)
        return
    use_gpu(settings.gpu)
    train(settings.config(stage), settings.output(stage), settings.gpu)
