title: The shipped multilingual pipeline
description: >-
  Trains spacy_tgif/trained/mul, and the large size, from UD treebanks under open licences.
  data.tsv and texts.tsv list the files, with their origins and checksums. See its card.

vars:
  data: data.tsv
  texts: texts.tsv
  assets: ../../assets
  # Presets to put after this project's own: for the small size, and for the adapters.
  preset: ""
  large_preset: ""
  gpu: -1
  target: ../../spacy_tgif/trained

workflows:
  all: [corpora, parts, adapters, neighbours, texts, generic, ship, ship-large]
  large: [corpora, parts, adapters, neighbours, ship-large]

commands:
  - name: corpora
    help: "Verify the treebanks, mend them, complete their graphs and hold out dev sentences"
    script:
      - python scripts/corpora.py "${vars.data}" "${vars.assets}" corpus
    deps: ["${vars.data}", scripts/corpora.py, scripts/mending.py]
    outputs: [corpus]

  - name: parts
    help: "Train a tokenizer, an expander and a lemmatizer for any text, and from them each language's"
    script:
      - >-
        python -m spacy_tgif train --stage tokenizer --stage mwt --stage lemmatizer
        --preset compact --preset treebanks.cfg --preset generic.cfg
        --preset "${vars.preset}" --gpu ${vars.gpu} --output training/mul
      - python scripts/languages.py corpus training/mul training/languages --preset "${vars.preset}" --gpu ${vars.gpu}
    deps: [corpus, generic.cfg, language.cfg]
    outputs: [training/languages]
    no_skip: true

  - name: adapters
    help: "Train adapters over XLM-R large on all languages, or go on from their checkpoint"
    script:
      - >-
        python -m spacy_tgif train --stage parser --stage assemble --preset large
        --preset treebanks.cfg --preset large.cfg --preset "${vars.large_preset}" --gpu ${vars.gpu}
        --output training/large
    deps: [corpus, treebanks.cfg, large.cfg, large.json]
    outputs: [training/large/pipeline]
    no_skip: true

  - name: neighbours
    help: "Label text in the languages that have no treebank, and train their small components on it"
    script:
      - >-
        python scripts/labelling.py "${vars.texts}" "${vars.assets}" training/languages
        training/large training/labelled --gpu ${vars.gpu}
      - python scripts/languages.py training/labelled training/mul training/languages --preset "${vars.preset}" --gpu ${vars.gpu}
    deps: ["${vars.texts}", training/large/pipeline]
    outputs: [training/labelled]

  - name: texts
    help: "Verify the unlabelled text, cut it into words, and put it beside the treebanks"
    script:
      - >-
        python scripts/texts.py "${vars.texts}" "${vars.assets}" corpus training/mul
        training/languages training/texts
    deps: ["${vars.texts}", corpus, training/languages]
    outputs: [training/texts]

  - name: generic
    help: "Distil the large parser into a small one, or go on from its checkpoint"
    script:
      - >-
        python -m spacy_tgif train --stage parser --stage assemble
        --preset compact --preset treebanks.cfg --preset generic.cfg
        --preset "${vars.preset}" --gpu ${vars.gpu} --output training/mul
    deps: [training/texts, treebanks.cfg, generic.cfg, meta.json]
    outputs: [training/mul/pipeline]
    no_skip: true

  - name: ship
    help: "Compress the pipeline, and put it where spacy_tgif.load(lang=...) finds it"
    script:
      - python scripts/shipping.py training/mul/pipeline training/compressed corpus training/labelled --runs training/languages
      - python ../../scripts/copy_pipeline.py training/compressed "${vars.target}/mul"
    deps: [corpus, decoding.json, training/mul/pipeline, training/languages]
    outputs: ["${vars.target}/mul"]

  - name: ship-large
    help: "Compress the adapters, and put them where spacy_tgif.load(size='large') finds them"
    script:
      - python scripts/shipping.py training/large/pipeline training/large/compressed corpus training/labelled
      - python ../../scripts/copy_pipeline.py training/large/compressed "${vars.target}/large"
    deps: [corpus, decoding.json, training/large/pipeline, training/labelled]
    outputs: ["${vars.target}/large"]
