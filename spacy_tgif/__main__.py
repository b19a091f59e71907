import sys

from spacy_tgif_command import main

sys.exit(main())
