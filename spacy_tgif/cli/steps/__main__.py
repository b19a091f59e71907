import sys

from spacy_tgif.cli.runner import run_command
from spacy_tgif.cli.steps import assemble, encoder, treebanks

_STEPS = {"treebanks": treebanks, "encoder": encoder, "assemble": assemble}

sys.exit(run_command("python -m spacy_tgif.cli.steps", _STEPS, None))
