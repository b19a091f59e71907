title: spacy_tgif
description: >-
  Train a pipeline that turns raw text into Enhanced Universal Dependencies graphs.
  To change a variable, name the folder: `spacy project run all . --vars.lang ta`.
  See docs/training.md.

# Each variable is the option of the same name in `spacy-tgif train --help`.
# An empty one leaves the value to the preset, or else to the config.
vars:
  lang: en
  name: tgif
  # Files in configs/presets, such as laptop or paper.
  preset: ""

  # The treebanks.
  local: ""
  edition: ""
  checksums: ""
  treebanks: ""
  languages: ""
  max_words: ""
  basic_trees: ""
  enhance: ""

  # The stages.
  recipe: ""
  tokenizer: ""
  mwt: ""
  lemmatizer: ""
  dictionary: ""
  method: ""
  graph_only: ""
  attested_labels_only: ""
  text: ""
  silver: ""
  finetune: ""
  from_generic: ""
  generic: ""
  overrides: ""

  # The encoder.
  encoder: ""
  layers: ""
  language_encoder: ""
  mentor_encoder: ""

  # Training.
  encoder_rate: ""
  batch_words: ""
  charlm_steps: ""
  tokenizer_steps: ""
  mwt_steps: ""
  mentor_steps: ""
  parser_steps: ""
  lemmatizer_steps: ""
  gpu: ""
  mixed_precision: ""
  checks: ""
  force: ""

  # The result.
  version: ""
  meta: ""
  storage: ""
  build: ""

  # The `mlm` workflow.
  mlm_clean_text: ""
  mlm_pieces: ""
  mlm_steps: ""
  mlm_rate: ""
  mlm_batch: ""
  mlm_length: ""

  # Only the `distil`, `turku` and English workflows read these.
  teacher: ""
  raw_text: ""
  student: ""
  student_layers: ""
  student_rate: ""
  turku_method: ""
  english_silver: assets/silver

  # The encoders that `language_encoder` chooses from, after Turku's Table 3.
  encoders:
    ar: asafaya/bert-base-arabic
    bg: DeepPavlov/bert-base-bg-cs-pl-ru-cased
    cs: DeepPavlov/bert-base-bg-cs-pl-ru-cased
    en: google-bert/bert-base-cased
    fi: TurkuNLP/bert-base-finnish-cased-v1
    fr: almanach/camembert-base
    it: dbmdz/bert-base-italian-xxl-cased
    nl: GroNLP/bert-base-dutch-cased
    pl: DeepPavlov/bert-base-bg-cs-pl-ru-cased
    ru: DeepPavlov/rubert-base-cased
    sv: KB/bert-base-swedish-cased
    other: google-bert/bert-base-multilingual-cased

  # Not for setting. Weasel cannot hand a step all the variables at once, so this lists them.
  # It pastes the list into JSON, which is why the quotes are escaped.
  run: python -m spacy_tgif.cli.steps run
  options: >-
    --lang \"${vars.lang}\" --name \"${vars.name}\" --preset \"${vars.preset}\"
    --local \"${vars.local}\" --edition \"${vars.edition}\" --checksums \"${vars.checksums}\"
    --treebanks \"${vars.treebanks}\" --languages \"${vars.languages}\"
    --max-words \"${vars.max_words}\" --basic-trees \"${vars.basic_trees}\"
    --recipe \"${vars.recipe}\" --tokenizer \"${vars.tokenizer}\" --mwt \"${vars.mwt}\"
    --lemmatizer \"${vars.lemmatizer}\" --method \"${vars.method}\"
    --graph-only \"${vars.graph_only}\" --attested-labels-only \"${vars.attested_labels_only}\"
    --dictionary \"${vars.dictionary}\"
    --text \"${vars.text}\" --silver \"${vars.silver}\" --finetune \"${vars.finetune}\"
    --from-generic \"${vars.from_generic}\" --generic \"${vars.generic}\"
    --encoder \"${vars.encoder}\" --layers \"${vars.layers}\"
    --language-encoder \"${vars.language_encoder}\" --mentor-encoder \"${vars.mentor_encoder}\"
    --encoder-rate \"${vars.encoder_rate}\" --batch-words \"${vars.batch_words}\"
    --charlm-steps \"${vars.charlm_steps}\" --tokenizer-steps \"${vars.tokenizer_steps}\"
    --mwt-steps \"${vars.mwt_steps}\" --mentor-steps \"${vars.mentor_steps}\"
    --parser-steps \"${vars.parser_steps}\" --lemmatizer-steps \"${vars.lemmatizer_steps}\"
    --gpu \"${vars.gpu}\" --mixed-precision \"${vars.mixed_precision}\" --checks \"${vars.checks}\"
    --force \"${vars.force}\" --version \"${vars.version}\" --meta \"${vars.meta}\"
    --storage \"${vars.storage}\" --build \"${vars.build}\"
    --mlm-clean-text \"${vars.mlm_clean_text}\" --mlm-pieces \"${vars.mlm_pieces}\"
    --mlm-steps \"${vars.mlm_steps}\" --mlm-rate \"${vars.mlm_rate}\"
    --mlm-batch \"${vars.mlm_batch}\" --mlm-length \"${vars.mlm_length}\"
    --enhance \"${vars.enhance}\" --overrides \"${vars.overrides}\"

directories: [assets, corpus, training, metrics, packages]

workflows:
  all:
    - treebanks
    - check
    - pretrain
    - train-tokenizer
    - train-mwt
    - train-parser
    - train-lemmatizer
    - assemble
    - evaluate
    - package
  generic: [generic-all]
  finetune: [finetune-all]
  turku: [turku-all]
  mlm: [mlm-train]
  distil: [distil-label, distil-all, distil-compress]
  demo: [demo-encoder, demo-all]
  english: [english-train, english-pack]
  english-minilm: [english-encoder, english-all, english-narrow, english-ship]
  multilingual: [multilingual-all, multilingual-ship]

# A step sees for itself whether its result is up to date, so none lists `outputs` for weasel.
commands:
  - name: treebanks
    help: "Fetch the language's treebanks, verify them and join them by split"
    script:
      - ${vars.run} treebanks ${vars.options}

  - name: check
    help: "Report on the columns and the encoder's coverage, and estimate the time"
    script:
      - ${vars.run} check ${vars.options}
    deps: ["corpus/${vars.name}/${vars.lang}/train.conllu"]

  - name: pretrain
    help: "Pre-train the tokenizer's encoder as a masked language model, if there is text"
    script:
      - ${vars.run} charlm ${vars.options}

  - name: train-tokenizer
    help: "Train tgif_tokenizer on characters"
    script:
      - ${vars.run} tokenizer ${vars.options}
    deps: ["corpus/${vars.name}/${vars.lang}/train.conllu"]

  - name: train-mwt
    help: "Train tgif_mwt on gold tokens"
    script:
      - ${vars.run} mwt ${vars.options}
    deps: ["corpus/${vars.name}/${vars.lang}/train.conllu"]

  - name: train-parser
    help: "Train the encoder, sentence splitter, taggers and parser on gold words"
    script:
      - ${vars.run} mentor parser ${vars.options}
    deps: ["corpus/${vars.name}/${vars.lang}/train.conllu"]

  - name: train-lemmatizer
    help: "Train tgif_lemmatizer on gold words and tags, unless edit trees are to be used"
    script:
      - ${vars.run} lemmatizer ${vars.options}
    deps: ["corpus/${vars.name}/${vars.lang}/train.conllu"]

  - name: assemble
    help: "Join the stages into one pipeline"
    script:
      - ${vars.run} assemble ${vars.options}
    deps: ["training/${vars.name}/${vars.lang}/parser/model-last"]

  - name: evaluate
    help: "Score the pipeline on the test split's raw text"
    script:
      - ${vars.run} evaluate ${vars.options}
    deps: ["training/${vars.name}/${vars.lang}/pipeline", "corpus/${vars.name}/${vars.lang}/test.conllu"]

  - name: package
    help: "Make the pipeline an installable package"
    script:
      - ${vars.run} package ${vars.options}
    deps: ["training/${vars.name}/${vars.lang}/pipeline"]

  - name: generic-all
    help: "Do every step on all languages at once"
    script:
      - ${vars.run} ${vars.options} --lang mul

  - name: finetune-all
    help: "Do every step on one language, from the generic weights"
    script:
      - ${vars.run} ${vars.options} --finetune true

  - name: turku-all
    help: "Do every step with Turku's parser, expander, lemmatizer and choice of encoder"
    script:
      - ${vars.run} --preset turku ${vars.options} --turku-method "${vars.turku_method}"

  - name: mlm-train
    help: "Train an encoder as a masked language model, further or from the start"
    script:
      - ${vars.run} mlm ${vars.options}

  - name: distil-label
    help: "Have the teacher label the raw text"
    script:
      - >-
        ${vars.run} label --preset distil ${vars.options}
        --teacher "${vars.teacher}" --raw-text "${vars.raw_text}"

  - name: distil-all
    help: "Do every step for the student, on gold and on the teacher's labels"
    script:
      - >-
        ${vars.run} --preset distil ${vars.options}
        --teacher "${vars.teacher}" --raw-text "${vars.raw_text}" --student "${vars.student}"
        --student-layers "${vars.student_layers}" --student-rate "${vars.student_rate}"

  - name: distil-compress
    help: "Make the student small and fast"
    script:
      - >-
        python -m spacy_tgif compress training/${vars.name}/${vars.lang}/pipeline
        training/${vars.name}/${vars.lang}/compressed --overwrite
        --gold corpus/${vars.name}/${vars.lang}/dev.conllu
        --vocabulary corpus/${vars.name}/${vars.lang}/train.conllu corpus/${vars.name}/${vars.lang}/silver

  - name: demo-encoder
    help: "Make a tiny untrained encoder"
    script:
      - python -m spacy_tgif.cli.steps encoder training/demo/encoder assets/demo/en_demo-ud-train.conllu

  - name: demo-all
    help: "Do every step on the toy treebank, offline"
    script:
      - ${vars.run} --preset demo ${vars.options} --name demo --lang en

  - name: english-train
    help: "Do every step with the shipped pipeline's settings"
    script:
      - >-
        ${vars.run} --preset english ${vars.options} --name tgif_small --lang en
        --english-silver "${vars.english_silver}"

  - name: english-pack
    help: "Compress the pipeline, and put it where spacy.load('spacy_tgif') finds it"
    script:
      - >-
        python -m spacy_tgif compress training/tgif_small/en/pipeline training/tgif_small/en/compressed
        --overwrite --gold corpus/tgif_small/en/dev.conllu
      - >-
        python -c "import shutil; shutil.copytree('training/tgif_small/en/compressed',
        'spacy_tgif/trained/en', dirs_exist_ok=True)"

  - name: english-encoder
    help: "Cut MiniLM down to six layers and English pieces"
    script:
      - ${vars.run} treebanks --name tgif_small --local "${vars.local}"
      - >-
        python -m spacy_tgif.cli.steps encoder training/tgif_small/encoder
        corpus/tgif_small/en/train.conllu "${vars.english_silver}"
        --trim sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        --layers 6 --pieces 32000 --dropout 0

  - name: english-all
    help: "Do every step over that encoder"
    script:
      - >-
        ${vars.run} --preset english-minilm ${vars.options} --name tgif_small --lang en
        --english-silver "${vars.english_silver}"

  - name: english-narrow
    help: "Narrow the encoder's feed-forward layers, and train further"
    script:
      - >-
        python -m spacy_tgif.cli.steps narrow training/tgif_small/en/pipeline
        training/tgif_small/en/narrow --treebank corpus/tgif_small/en/train.conllu --units 896
      - >-
        python -m spacy train configs/continue.cfg --output training/tgif_small/en/further
        --paths.source training/tgif_small/en/narrow
        --paths.train corpus/tgif_small/en/train.conllu --paths.dev corpus/tgif_small/en/dev.conllu
        --paths.silver "${vars.english_silver}" --corpora.train.silver_ratio 3 --system.seed 2
        --training.max_steps 1400 --training.eval_frequency 350 --training.batcher.words 1500
        --training.optimizer.learn_rate 0.0011 --training.optimizer.encoder_rate 0.00035
        --training.optimizer.warmup 0.02

  - name: english-ship
    help: "Put the pipeline where spacy.load('spacy_tgif') finds it"
    script:
      - >-
        python -m spacy_tgif.cli.steps assemble training/tgif_small/en/final
        training/tgif_small/en/further/model-last --lang en --storage float32
        --meta configs/english-minilm.json
      - >-
        python -m spacy_tgif compress training/tgif_small/en/final training/tgif_small/en/compressed
        --overwrite --gold corpus/tgif_small/en/dev.conllu
      - >-
        python -c "import shutil; shutil.copytree('training/tgif_small/en/compressed',
        'spacy_tgif/trained/en', dirs_exist_ok=True)"

  - name: multilingual-all
    help: "Train a multilingual pipeline on the treebanks in assets/open and assets/current"
    script:
      - >-
        python -m spacy_tgif.cli.steps multilingual assets/open assets/current
        --output training/tgif_multilingual --gpu "${vars.gpu}" --preset "${vars.preset}"

  - name: multilingual-ship
    help: "Put the pipeline where spacy_tgif.load(lang=...) finds it"
    script:
      - >-
        python -c "import shutil; shutil.copytree('training/tgif_multilingual/pipeline',
        'spacy_tgif/trained/mul', dirs_exist_ok=True)"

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
  - dest: assets/iwpt/UD_Arabic-PADT/ar_padt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Arabic-PADT/r2.8/ar_padt-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Arabic-PADT/ar_padt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Arabic-PADT/r2.8/ar_padt-ud-dev.conllu
    extra: true
  - dest: assets/iwpt/UD_Arabic-PADT/ar_padt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Arabic-PADT/r2.8/ar_padt-ud-test.conllu
    extra: true
  - dest: assets/iwpt/UD_Bulgarian-BTB/bg_btb-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Bulgarian-BTB/r2.7/bg_btb-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Bulgarian-BTB/bg_btb-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Bulgarian-BTB/r2.7/bg_btb-ud-dev.conllu
    checksum: "07cac5613fcc569ca1bc26394b02d7f6"
    extra: true
  - dest: assets/iwpt/UD_Bulgarian-BTB/bg_btb-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Bulgarian-BTB/r2.7/bg_btb-ud-test.conllu
    checksum: "d9b7ab0dd80252447a4529a29cf2d3f8"
    extra: true
  - dest: assets/iwpt/UD_Czech-CAC/cs_cac-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/r2.8/cs_cac-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-CAC/cs_cac-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/r2.8/cs_cac-ud-dev.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-CAC/cs_cac-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/r2.8/cs_cac-ud-test.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-FicTree/cs_fictree-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-FicTree/r2.8/cs_fictree-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-FicTree/cs_fictree-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-FicTree/r2.8/cs_fictree-ud-dev.conllu
    checksum: "150e02e5627ad7587b47c53c3bb708df"
    extra: true
  - dest: assets/iwpt/UD_Czech-FicTree/cs_fictree-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-FicTree/r2.8/cs_fictree-ud-test.conllu
    checksum: "ca22dd4a887292382b3b1d95fd97fc00"
    extra: true
  - dest: assets/iwpt/UD_Czech-PDT/cs_pdt-ud-train-c.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-PDT/r2.8/cs_pdt-ud-train-c.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-PDT/cs_pdt-ud-train-l.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-PDT/r2.8/cs_pdt-ud-train-l.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-PDT/cs_pdt-ud-train-m.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-PDT/r2.8/cs_pdt-ud-train-m.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-PDT/cs_pdt-ud-train-v.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-PDT/r2.8/cs_pdt-ud-train-v.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-PDT/cs_pdt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-PDT/r2.8/cs_pdt-ud-dev.conllu
    extra: true
  - dest: assets/iwpt/UD_Czech-PDT/cs_pdt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-PDT/r2.8/cs_pdt-ud-test.conllu
    extra: true
  - dest: assets/iwpt/UD_Dutch-Alpino/nl_alpino-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-Alpino/r2.7/nl_alpino-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Dutch-Alpino/nl_alpino-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-Alpino/r2.7/nl_alpino-ud-dev.conllu
    checksum: "13539055c42ca1a6f0c6ce35f472dd31"
    extra: true
  - dest: assets/iwpt/UD_Dutch-Alpino/nl_alpino-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-Alpino/r2.7/nl_alpino-ud-test.conllu
    checksum: "b78ebb2ef9849548432c7bcd42ec9020"
    extra: true
  - dest: assets/iwpt/UD_Dutch-LassySmall/nl_lassysmall-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-LassySmall/r2.7/nl_lassysmall-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Dutch-LassySmall/nl_lassysmall-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-LassySmall/r2.7/nl_lassysmall-ud-dev.conllu
    extra: true
  - dest: assets/iwpt/UD_Dutch-LassySmall/nl_lassysmall-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-LassySmall/r2.7/nl_lassysmall-ud-test.conllu
    extra: true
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
  - dest: assets/iwpt/UD_Estonian-EDT/et_edt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Estonian-EDT/r2.8/et_edt-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Estonian-EDT/et_edt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Estonian-EDT/r2.8/et_edt-ud-dev.conllu
    extra: true
  - dest: assets/iwpt/UD_Estonian-EDT/et_edt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Estonian-EDT/r2.8/et_edt-ud-test.conllu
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
  - dest: assets/iwpt/UD_Finnish-TDT/fi_tdt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Finnish-TDT/r2.8/fi_tdt-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Finnish-TDT/fi_tdt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Finnish-TDT/r2.8/fi_tdt-ud-dev.conllu
    checksum: "cdc23b029f5f1ec02506740e12682d38"
    extra: true
  - dest: assets/iwpt/UD_Finnish-TDT/fi_tdt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Finnish-TDT/r2.8/fi_tdt-ud-test.conllu
    checksum: "d4767f90600e3d1d360a67d459761c0f"
    extra: true
  - dest: assets/iwpt/UD_French-Sequoia/fr_sequoia-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Sequoia/r2.8/fr_sequoia-ud-train.conllu
    checksum: "1a15d3cc4b45c32a3969291aed7f19a0"
    extra: true
  - dest: assets/iwpt/UD_French-Sequoia/fr_sequoia-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Sequoia/r2.8/fr_sequoia-ud-dev.conllu
    checksum: "eba2e55bf5e8f114e2eaec2252bf12ba"
    extra: true
  - dest: assets/iwpt/UD_French-Sequoia/fr_sequoia-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Sequoia/r2.8/fr_sequoia-ud-test.conllu
    checksum: "a79d4a0026f93651285062fbe1b28fef"
    extra: true
  - dest: assets/iwpt/UD_Italian-ISDT/it_isdt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-ISDT/r2.7/it_isdt-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Italian-ISDT/it_isdt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-ISDT/r2.7/it_isdt-ud-dev.conllu
    checksum: "2871c866178ad4c80713171d3e36e5ad"
    extra: true
  - dest: assets/iwpt/UD_Italian-ISDT/it_isdt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-ISDT/r2.7/it_isdt-ud-test.conllu
    checksum: "c8d84793614ed252e9cd46eb5bf7a4ef"
    extra: true
  - dest: assets/iwpt/UD_Latvian-LVTB/lv_lvtb-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Latvian-LVTB/r2.8/lv_lvtb-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Latvian-LVTB/lv_lvtb-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Latvian-LVTB/r2.8/lv_lvtb-ud-dev.conllu
    checksum: "04145e51997bcb5564cdf2f9ec971ea0"
    extra: true
  - dest: assets/iwpt/UD_Latvian-LVTB/lv_lvtb-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Latvian-LVTB/r2.8/lv_lvtb-ud-test.conllu
    checksum: "03c2ac1ed0dfb213b59f841b4dbe1190"
    extra: true
  - dest: assets/iwpt/UD_Lithuanian-ALKSNIS/lt_alksnis-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Lithuanian-ALKSNIS/r2.8/lt_alksnis-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Lithuanian-ALKSNIS/lt_alksnis-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Lithuanian-ALKSNIS/r2.8/lt_alksnis-ud-dev.conllu
    checksum: "6a16d57a8c02986d3a95605044a45713"
    extra: true
  - dest: assets/iwpt/UD_Lithuanian-ALKSNIS/lt_alksnis-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Lithuanian-ALKSNIS/r2.8/lt_alksnis-ud-test.conllu
    checksum: "8f3b4d50f8ca831a40af4110e6f7dc80"
    extra: true
  - dest: assets/iwpt/UD_Polish-LFG/pl_lfg-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-LFG/r2.8/pl_lfg-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Polish-LFG/pl_lfg-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-LFG/r2.8/pl_lfg-ud-dev.conllu
    checksum: "dca2cb3d98632929fd24238008b9d1a3"
    extra: true
  - dest: assets/iwpt/UD_Polish-LFG/pl_lfg-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-LFG/r2.8/pl_lfg-ud-test.conllu
    checksum: "f190597c90ba21cbf2fe9a8a67b4f7e4"
    extra: true
  - dest: assets/iwpt/UD_Polish-PDB/pl_pdb-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-PDB/r2.8/pl_pdb-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Polish-PDB/pl_pdb-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-PDB/r2.8/pl_pdb-ud-dev.conllu
    extra: true
  - dest: assets/iwpt/UD_Polish-PDB/pl_pdb-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-PDB/r2.8/pl_pdb-ud-test.conllu
    extra: true
  - dest: assets/iwpt/UD_Russian-SynTagRus/ru_syntagrus-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Russian-SynTagRus/r2.8/ru_syntagrus-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Russian-SynTagRus/ru_syntagrus-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Russian-SynTagRus/r2.8/ru_syntagrus-ud-dev.conllu
    extra: true
  - dest: assets/iwpt/UD_Russian-SynTagRus/ru_syntagrus-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Russian-SynTagRus/r2.8/ru_syntagrus-ud-test.conllu
    extra: true
  - dest: assets/iwpt/UD_Slovak-SNK/sk_snk-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Slovak-SNK/r2.8/sk_snk-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Slovak-SNK/sk_snk-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Slovak-SNK/r2.8/sk_snk-ud-dev.conllu
    checksum: "63b9327326d19b2e6209dc48d1fd5fdc"
    extra: true
  - dest: assets/iwpt/UD_Slovak-SNK/sk_snk-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Slovak-SNK/r2.8/sk_snk-ud-test.conllu
    checksum: "116d521c9ef16aa1baa36f68aaaa3c97"
    extra: true
  - dest: assets/iwpt/UD_Swedish-Talbanken/sv_talbanken-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Swedish-Talbanken/r2.7/sv_talbanken-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Swedish-Talbanken/sv_talbanken-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Swedish-Talbanken/r2.7/sv_talbanken-ud-dev.conllu
    checksum: "ff5ffcc10e5315aef60d08b09a775317"
    extra: true
  - dest: assets/iwpt/UD_Swedish-Talbanken/sv_talbanken-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Swedish-Talbanken/r2.7/sv_talbanken-ud-test.conllu
    checksum: "b8e060df80edd8ead43118a9689fb979"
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
  - dest: assets/iwpt/UD_Ukrainian-IU/uk_iu-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Ukrainian-IU/r2.8/uk_iu-ud-train.conllu
    extra: true
  - dest: assets/iwpt/UD_Ukrainian-IU/uk_iu-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Ukrainian-IU/r2.8/uk_iu-ud-dev.conllu
    checksum: "9b93095664ed2236c1a740ca95b7b258"
    extra: true
  - dest: assets/iwpt/UD_Ukrainian-IU/uk_iu-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Ukrainian-IU/r2.8/uk_iu-ud-test.conllu
    checksum: "ed21f8ec34008249b44227f6140e210a"
    extra: true
