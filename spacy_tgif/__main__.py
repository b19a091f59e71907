import sys

from spacy_tgif.cli.main import main

sys.exit(main())
