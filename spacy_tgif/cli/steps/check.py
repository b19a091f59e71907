"""Report on the treebank's columns and the encoder's coverage, and estimate the time."""

from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from spacy_tgif.cli.steps.variables import add_run_options, run_of
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.training import checks
from spacy_tgif.training.loop import is_trained


def configure(parser: ArgumentParser) -> None:
    add_run_options(parser)


def run(arguments: Namespace) -> None:
    settings = run_of(arguments)
    use_gpu(settings.gpu)
    treebank = settings.corpus("train")
    print(*checks.describe_columns(treebank), sep="\n")
    seconds = {}
    for stage in settings.stages:
        config = settings.config(stage)
        if not is_trained(config, settings.output(stage)):
            nlp, examples = checks.trial_pipeline(config)
            for line in checks.describe_coverage(nlp, treebank):
                print(line)
            seconds[stage] = checks.estimate_seconds(nlp, examples)
    if seconds:
        parts = ", ".join(f"{stage} {tqdm.format_interval(own)}" for stage, own in seconds.items())
        total = tqdm.format_interval(sum(seconds.values()))
        print(f"Estimated training time, without evaluations: {total} ({parts})")
