title: The shipped English pipeline
description: >-
  Trains spacy_tgif/trained/en from UD English-EWT and from text that a large parser labelled.
  data.tsv lists the files, with their origins and checksums. See its card.

vars:
  data: data.tsv
  assets: ../../assets
  # Presets to put after this project's own.
  preset: ""
  gpu: -1
  target: ../../spacy_tgif/trained/en

workflows:
  all: [variants, train, ship]

commands:
  - name: variants
    help: "Verify the data, and add the kinds of sentence that it lacks"
    script:
      - python scripts/variants.py "${vars.data}" "${vars.assets}" corpus
    deps: ["${vars.data}", scripts]
    outputs: [corpus]

  - name: train
    help: "Train each stage, or go on from its checkpoint, and score the pipeline"
    script:
      - >-
        python -m spacy_tgif train corpus/treebank --preset compact --preset preset.cfg
        --preset "${vars.preset}" --gpu ${vars.gpu} --output training
    deps: [corpus, preset.cfg, meta.json]
    outputs: [training/pipeline]
    no_skip: true

  - name: ship
    help: "Compress the pipeline, and put it where spacy.load('spacy_tgif') finds it"
    script:
      - >-
        python -m spacy_tgif compress training/pipeline training/compressed --overwrite
        --gold training/corpus/dev.conllu
      - python ../../scripts/copy_pipeline.py training/compressed "${vars.target}"
    deps: [training/pipeline]
    outputs: ["${vars.target}"]
