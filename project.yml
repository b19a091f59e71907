title: spacy_tgif
description: >-
  Train a pipeline that turns raw text into Enhanced Universal Dependencies graphs.
  To change a variable, name the folder: `spacy project run all . --vars.lang ta`.
  See docs/training.md.

vars:
  lang: en
  name: tgif
  version: "0.1.0"
  # Which of the assets below: today's releases ("current") or the shared task's ("iwpt").
  edition: current
  # A folder to take the treebanks from, instead of downloading them.
  local: ""
  # "ignore" accepts local files that differ from the releases listed below.
  checksums: verify
  encoder: FacebookAI/xlm-roberta-base
  encoder_rate: 0.0001
  batch_words: 400
  tokenizer_steps: 2000
  mwt_steps: 1500
  parser_steps: 3000
  gpu: -1
  # What `spacy package` builds: sdist, wheel or none.
  build: sdist
  # Model-labelled .conllu files for the parser stage to learn from as well.
  silver: ""
  # Write no lexicalised label that the treebank lacks.
  attested_labels_only: false
  # How the weights are stored: float32 or int8.
  storage: float32
  # A JSON file to add to the pipeline's meta.json.
  meta: ""
  # The silver data of the `english` workflow.
  english_silver: assets/silver

directories: [assets, corpus, training, metrics, packages]

workflows:
  all: [treebanks, train-tokenizer, train-mwt, train-parser, assemble, evaluate, package]
  demo: [demo-encoder, demo-all]
  english: [english-encoder, english-all, english-ship]

commands:
  - name: treebanks
    help: "Fetch the language's treebanks, verify them and join them by split"
    script:
      - >-
        python -m spacy_tgif.cli.steps treebanks project.yml corpus/${vars.name}/${vars.lang}
        --lang ${vars.lang} --edition ${vars.edition} --local '${vars.local}'
        --checksums ${vars.checksums}

  - name: train-tokenizer
    help: "Train tgif_tokenizer on characters"
    script:
      - >-
        python -m spacy train configs/tokenizer.cfg --output training/${vars.name}/${vars.lang}/tokenizer
        --paths.train corpus/${vars.name}/${vars.lang}/train.conllu
        --paths.dev corpus/${vars.name}/${vars.lang}/dev.conllu
        --training.max_steps ${vars.tokenizer_steps} --gpu-id ${vars.gpu}
    deps:
      - configs/tokenizer.cfg
      - corpus/${vars.name}/${vars.lang}/train.conllu
      - corpus/${vars.name}/${vars.lang}/dev.conllu
    outputs:
      - training/${vars.name}/${vars.lang}/tokenizer/model-last

  - name: train-mwt
    help: "Train tgif_mwt on gold tokens"
    script:
      - >-
        python -m spacy train configs/mwt.cfg --output training/${vars.name}/${vars.lang}/mwt
        --paths.train corpus/${vars.name}/${vars.lang}/train.conllu
        --paths.dev corpus/${vars.name}/${vars.lang}/dev.conllu
        --training.max_steps ${vars.mwt_steps} --gpu-id ${vars.gpu}
    deps:
      - configs/mwt.cfg
      - corpus/${vars.name}/${vars.lang}/train.conllu
      - corpus/${vars.name}/${vars.lang}/dev.conllu
    outputs:
      - training/${vars.name}/${vars.lang}/mwt/model-last

  - name: train-parser
    help: "Train the encoder, sentence splitter, taggers, lemmatizer and parser on gold words"
    script:
      - >-
        python -m spacy train configs/parser.cfg --output training/${vars.name}/${vars.lang}/parser
        --paths.train corpus/${vars.name}/${vars.lang}/train.conllu
        --paths.dev corpus/${vars.name}/${vars.lang}/dev.conllu
        --training.max_steps ${vars.parser_steps} --gpu-id ${vars.gpu}
        --paths.encoder '${vars.encoder}' --training.optimizer.encoder_rate ${vars.encoder_rate}
        --training.batcher.words ${vars.batch_words} --paths.silver '${vars.silver}'
        --components.tgif_parser.attested_labels_only ${vars.attested_labels_only}
    deps:
      - configs/parser.cfg
      - corpus/${vars.name}/${vars.lang}/train.conllu
      - corpus/${vars.name}/${vars.lang}/dev.conllu
    outputs:
      - training/${vars.name}/${vars.lang}/parser/model-last

  - name: assemble
    help: "Join the stages into one pipeline"
    script:
      - >-
        python -m spacy_tgif.cli.steps assemble training/${vars.name}/${vars.lang}/pipeline
        training/${vars.name}/${vars.lang}/tokenizer/model-last
        training/${vars.name}/${vars.lang}/mwt/model-last
        training/${vars.name}/${vars.lang}/parser/model-last
        --lang ${vars.lang} --storage ${vars.storage} --meta '${vars.meta}'

  - name: evaluate
    help: "Score the pipeline on the test split's raw text"
    script:
      - >-
        python -m spacy_tgif evaluate corpus/${vars.name}/${vars.lang}/test.conllu
        --model training/${vars.name}/${vars.lang}/pipeline
        --json --output metrics/${vars.lang}_${vars.name}.json
      - python -m json.tool metrics/${vars.lang}_${vars.name}.json

  - name: package
    help: "Make the pipeline an installable package"
    script:
      - >-
        python -m spacy package training/${vars.name}/${vars.lang}/pipeline packages
        --name ${vars.name} --version ${vars.version} --build ${vars.build} --force

  - name: demo-encoder
    help: "Make a tiny untrained encoder"
    script:
      - python -m spacy_tgif.cli.steps encoder training/demo/encoder assets/demo/en_demo-ud-train.conllu

  - name: demo-all
    help: "Run `all` on the toy treebank, offline"
    script:
      - >-
        python -m spacy project run all . --vars.name demo --vars.local assets/demo
        --vars.encoder training/demo/encoder --vars.encoder_rate 0.002 --vars.build none
        --vars.tokenizer_steps 250 --vars.mwt_steps 250 --vars.parser_steps 250

  - name: english-encoder
    help: "Cut MiniLM down to six layers and English pieces"
    script:
      - >-
        python -m spacy project run treebanks . --vars.name tgif_small --vars.local '${vars.local}'
      - >-
        python -m spacy_tgif.cli.steps encoder training/tgif_small/encoder
        corpus/tgif_small/en/train.conllu '${vars.english_silver}'
        --trim sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        --layers 6 --pieces 32000 --dropout 0

  - name: english-all
    help: "Run `all` with the shipped pipeline's settings"
    script:
      - >-
        python -m spacy project run all . --vars.name tgif_small --vars.local '${vars.local}'
        --vars.gpu ${vars.gpu} --vars.build none
        --vars.encoder training/tgif_small/encoder --vars.encoder_rate 0.0006
        --vars.batch_words 1500 --vars.parser_steps 1975
        --vars.silver '${vars.english_silver}' --vars.attested_labels_only true
        --vars.storage int8 --vars.meta configs/english.json

  - name: english-ship
    help: "Put the pipeline where spacy.load('spacy_tgif') finds it"
    script:
      - >-
        python -c "import shutil; shutil.copytree('training/tgif_small/en/pipeline',
        'spacy_tgif/pipelines/en', dirs_exist_ok=True)"

assets:
  - dest: assets/current/UD_English-EWT/en_ewt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.16/en_ewt-ud-train.conllu
    checksum: "fa9865539033efcf99ea90f8b93d6646"
  - dest: assets/current/UD_English-EWT/en_ewt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.16/en_ewt-ud-dev.conllu
    checksum: "cb1da95ff28a449cb9bc286c922e15e1"
  - dest: assets/current/UD_English-EWT/en_ewt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.16/en_ewt-ud-test.conllu
    checksum: "01630da0129f8600ef761dbcfd18b9e2"
  - dest: assets/iwpt/UD_English-EWT/en_ewt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.7/en_ewt-ud-train.conllu
    checksum: "761d9cc288826b6258663b568759b0e7"
    extra: true
  - dest: assets/iwpt/UD_English-EWT/en_ewt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.7/en_ewt-ud-dev.conllu
    checksum: "1dc86d27e7f021be11ab057fe3997cd6"
    extra: true
  - dest: assets/iwpt/UD_English-EWT/en_ewt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.7/en_ewt-ud-test.conllu
    checksum: "56fe1b20299f9922c5d7ae4ca527921f"
    extra: true
  - dest: assets/iwpt/UD_English-GUM/en_gum-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/r2.8/en_gum-ud-train.conllu
    checksum: "c23aff590082c255f74a67595f645de6"
    extra: true
  - dest: assets/iwpt/UD_English-GUM/en_gum-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/r2.8/en_gum-ud-dev.conllu
    checksum: "5314545349ee506ef300c8fa2ae34bb0"
    extra: true
  - dest: assets/iwpt/UD_English-GUM/en_gum-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/r2.8/en_gum-ud-test.conllu
    checksum: "376131e880b9fff2e579f497b60d7c9e"
    extra: true
  - dest: assets/iwpt/UD_Estonian-EWT/et_ewt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Estonian-EWT/r2.8/et_ewt-ud-train.conllu
    checksum: "7230daef25264bc8d9c92f2ac353c12a"
    extra: true
  - dest: assets/iwpt/UD_Estonian-EWT/et_ewt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Estonian-EWT/r2.8/et_ewt-ud-dev.conllu
    checksum: "a98202fa12145d62d1bf889940658178"
    extra: true
  - dest: assets/iwpt/UD_Estonian-EWT/et_ewt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Estonian-EWT/r2.8/et_ewt-ud-test.conllu
    checksum: "0be0fcf4274213424f68f027e56f457b"
    extra: true
  - dest: assets/iwpt/UD_Tamil-TTB/ta_ttb-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Tamil-TTB/r2.8/ta_ttb-ud-train.conllu
    checksum: "a849333969b11403ae092797454e1f4d"
    extra: true
  - dest: assets/iwpt/UD_Tamil-TTB/ta_ttb-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Tamil-TTB/r2.8/ta_ttb-ud-dev.conllu
    checksum: "bbb8d9c674a6222051c8b24e4299098b"
    extra: true
  - dest: assets/iwpt/UD_Tamil-TTB/ta_ttb-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Tamil-TTB/r2.8/ta_ttb-ud-test.conllu
    checksum: "7354d1eee7447397efb52266d9fe65a1"
    extra: true
