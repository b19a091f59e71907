import sys

from spacy_tgif.cli.steps.main import main

sys.exit(main())
