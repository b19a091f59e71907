import sys
from itertools import takewhile

from spacy_tgif.cli.steps.main import main
from spacy_tgif.cli.steps.weasel import outlive_weasel, weasel_arguments
from spacy_tgif.training.presets import STAGES

words = set(takewhile(lambda argument: not argument.startswith("--"), sys.argv[1:]))
trains = words == {"run"} or bool(words & set(STAGES))
sys.exit(outlive_weasel(main) if trains and weasel_arguments() else main())
