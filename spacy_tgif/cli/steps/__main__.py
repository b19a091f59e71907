import sys

from spacy_tgif.cli.runner import run_command
from spacy_tgif.cli.steps import assemble, check, encoder, mlm, narrow, train, treebanks

STEPS = {
    "treebanks": treebanks,
    "encoder": encoder,
    "mlm": mlm,
    "check": check,
    "train": train,
    "assemble": assemble,
    "narrow": narrow,
}

if __name__ == "__main__":
    sys.exit(run_command("python -m spacy_tgif.cli.steps", STEPS, None))
