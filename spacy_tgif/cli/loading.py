"""The pipeline that a command runs."""

from argparse import ArgumentParser, Namespace

import spacy
from spacy.language import Language

import spacy_tgif
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.devices import use_gpu, use_mixed_precision
from spacy_tgif.pipeline.parser.component import Parser

SHIPPED = "spacy_tgif"


def add_device_options(parser: ArgumentParser) -> None:
    parser.add_argument("--gpu-id", type=int, default=-1, metavar="ID", help="default: the CPU")
    parser.add_argument(
        "--mixed-precision", action="store_true", help="run the encoder in 16 bits on the GPU"
    )


def load_pipeline(arguments: Namespace) -> Language:
    """The one that --model names, on the device that `add_device_options` asks for."""
    if arguments.mixed_precision and arguments.gpu_id < 0:
        raise InputError("--mixed-precision needs a GPU; add --gpu-id 0")
    use_gpu(arguments.gpu_id)
    nlp = load_model(arguments.model)
    if arguments.mixed_precision:
        use_mixed_precision(nlp)
    return nlp


def load_model(name: str) -> Language:
    try:
        nlp = spacy_tgif.load() if name == SHIPPED else spacy.load(name)
    except InputError:
        raise
    except Exception as error:  # Damaged files and packages that are no pipelines fail in any way.
        cause = " ".join(str(error).split()).partition(". ")[0]
        raise InputError(
            f"--model {name}: cannot be loaded ({cause}); give a pipeline's folder or package name"
        ) from error
    if not parsers_of(nlp):
        raise InputError(f"--model {name}: has no tgif_parser; give a pipeline trained with one")
    return nlp


def parsers_of(nlp: Language) -> list[Parser]:
    return [component for _, component in nlp.pipeline if isinstance(component, Parser)]
