title: spacy_tgif
description: >-
  Train a pipeline that turns raw text into Enhanced Universal Dependencies graphs.
  To change a variable, name the folder: `spacy project run all . --vars.lang ta`.
  Every other setting goes in a preset. See docs/guides/train.md.

vars:
  lang: en
  name: tgif
  # A CoNLL-U file or a folder of treebanks. Without it, the language's are downloaded to assets/.
  local: ""
  # Names in configs/presets or files of your own, with commas between them.
  preset: ""
  # A Hugging Face encoder. Without it, the preset or the config decides.
  encoder: ""
  gpu: -1

directories: [assets, training]

workflows:
  all: [treebanks, train, evaluate, package]

# Most commands have `no_skip`, since `deps` cannot follow your own treebank or preset.
# They check those files for themselves, and train only what has changed.
commands:
  - name: treebanks
    help: "Fetch the language's treebanks, verify them and join them by split"
    script:
      - >-
        python -m spacy_tgif train "${vars.local}" --stage treebanks --project .
        --lang ${vars.lang} --preset "${vars.preset}" --output training/${vars.name}/${vars.lang}
    deps: [configs/treebanks.tsv]
    outputs: ["training/${vars.name}/${vars.lang}/corpus"]
    no_skip: true

  - name: train
    help: "Estimate the time, train each stage, and join the stages into one pipeline"
    script:
      - >-
        python -m spacy_tgif train --stage check --stage charlm --stage tokenizer --stage mwt
        --stage parser --stage lemmatizer --stage assemble --project . --lang ${vars.lang}
        --preset "${vars.preset}" --encoder "${vars.encoder}" --gpu ${vars.gpu}
        --name ${vars.name} --output training/${vars.name}/${vars.lang}
    deps: [configs, "training/${vars.name}/${vars.lang}/corpus"]
    outputs: ["training/${vars.name}/${vars.lang}/pipeline"]
    no_skip: true

  - name: evaluate
    help: "Score the pipeline on the test split's raw text"
    script:
      - python -m spacy_tgif train --stage evaluate --gpu ${vars.gpu} --output training/${vars.name}/${vars.lang}
    deps: ["training/${vars.name}/${vars.lang}/pipeline", "training/${vars.name}/${vars.lang}/corpus"]
    outputs: ["training/${vars.name}/${vars.lang}/metrics.json"]

  - name: package
    help: "Make the pipeline an installable package"
    script:
      - >-
        python -m spacy_tgif train --stage package --project . --preset "${vars.preset}"
        --lang ${vars.lang} --name ${vars.name} --output training/${vars.name}/${vars.lang}
    deps: ["training/${vars.name}/${vars.lang}/pipeline"]
    outputs: ["training/${vars.name}/${vars.lang}/packages"]
    no_skip: true

  - name: generic
    help: "TGIF's first stage: train one pipeline on all languages"
    script:
      - >-
        python -m spacy_tgif train "${vars.local}" --lang mul --project . --preset "${vars.preset}"
        --encoder "${vars.encoder}" --gpu ${vars.gpu} --name ${vars.name} --output training/${vars.name}/mul
    deps: [configs]
    outputs: ["training/${vars.name}/mul/pipeline"]
    no_skip: true

  - name: finetune
    help: "TGIF's second stage: train one language from the generic weights"
    script:
      - >-
        python -m spacy_tgif train "${vars.local}" --finetune --lang ${vars.lang} --project .
        --preset "${vars.preset}" --encoder "${vars.encoder}" --gpu ${vars.gpu}
        --name ${vars.name} --output training/${vars.name}/${vars.lang}
    deps: ["training/${vars.name}/mul/parser/model-last"]
    outputs: ["training/${vars.name}/${vars.lang}/pipeline"]
    no_skip: true

  - name: turku
    help: "Train with Turku's parser, expander, lemmatizer and choice of encoder"
    script:
      - >-
        python -m spacy_tgif train "${vars.local}" --preset turku --lang ${vars.lang} --project .
        --preset "${vars.preset}" --encoder "${vars.encoder}" --gpu ${vars.gpu}
        --name ${vars.name} --output training/${vars.name}/${vars.lang}
    deps: [configs]
    outputs: ["training/${vars.name}/${vars.lang}/pipeline"]
    no_skip: true

  - name: demo
    help: "Do every step offline, on a toy treebank and an untrained encoder"
    script:
      - python scripts/toy_encoder.py assets/demo/en_demo-ud-train.conllu training/demo/encoder
      - >-
        python -m spacy_tgif train --preset demo --project . --preset "${vars.preset}"
        --encoder "${vars.encoder}" --gpu ${vars.gpu} --output training/demo/en
    deps: [assets/demo, configs]
    outputs: [training/demo/en/pipeline]
    no_skip: true
