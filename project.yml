title: spacy_tgif
description: >-
  Train a pipeline that turns raw text into Enhanced Universal Dependencies graphs.
  To change a variable, name the folder: `spacy project run all . --vars.lang ta`.
  See docs/training.md.

# An empty setting of a stage leaves its config's own value.
vars:
  lang: en
  name: tgif
  version: "0.1.0"

  # Which of the assets below: today's releases ("current") or the shared task's ("iwpt").
  edition: current
  # A CoNLL-U file, or a folder to take the treebanks from, instead of downloading them.
  local: ""
  # "ignore" accepts local files that differ from the releases listed below.
  checksums: verify
  # Some of a language's treebanks ("ewt"), and some of the generic run's languages ("lt,sv,ta").
  treebanks: ""
  languages: ""
  # A cap on each language's training words.
  max_words: ""
  # Learn the basic trees of a treebank that has no enhanced graphs.
  basic_trees: false

  # The folder of configs: configs or configs/paper.
  recipe: configs
  # Variants of the first two stages: "sru"; "transformer" or "seq2seq".
  tokenizer: ""
  mwt: ""
  # The parser's: "tree-graph", "encoded-tree" or "tagging".
  method: ""
  # "seq2seq", the default where the recipe has a lemmatizer.cfg, or "edit-trees".
  lemmatizer: ""
  # Plain text or WikiExtractor's output, to pre-train the tokenizer or an encoder on.
  text: ""
  # Start from the weights of the run in `generic`, as the `finetune` workflow does.
  finetune: false
  generic: training/${vars.name}/mul
  encoder: ""
  # If `encoder` is empty, take the language's from this list, after Turku's Table 3.
  language_encoder: false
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
  # Use only so many of the encoder's layers, from the bottom.
  layers: ""
  encoder_rate: ""
  batch_words: ""
  charlm_steps: ""
  tokenizer_steps: ""
  mwt_steps: ""
  parser_steps: ""
  lemmatizer_steps: ""
  # The paper's baseline, without the spanning tree.
  graph_only: false
  # Write no lexicalised label that the treebank lacks.
  attested_labels_only: false
  # Model-labelled .conllu files for the parser stage to learn from as well.
  silver: ""
  gpu: -1
  mixed_precision: false

  # How the weights are stored: float32 or int8.
  storage: float32
  # A JSON file to add to the pipeline's meta.json.
  meta: ""
  # What `spacy package` builds: sdist, wheel or none.
  build: sdist
  # The `distil` workflow's teacher, the text that it labels, and the student's encoder.
  teacher: spacy_tgif
  raw_text: assets/text
  student: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  student_layers: 6
  student_rate: 0.0006
  # The `turku` workflow's parser: "encoded-tree" or "tagging".
  turku_method: encoded-tree
  # The `mlm` workflow. Clean text, by whose n-grams to filter `text`; and the size of a new
  # vocabulary, which starts the encoder from random weights.
  mlm_clean_text: ""
  mlm_pieces: ""
  mlm_steps: 10000
  mlm_rate: 0.0001
  # Sequences in a batch, and pieces in a sequence.
  mlm_batch: 32
  mlm_length: 128
  # The silver data of the `english` workflow.
  english_silver: assets/silver

  # Not for setting: these two hand the variables on to a step, or to a workflow within another.
  training_vars: >-
    --vars.lang '${vars.lang}' --vars.name '${vars.name}' --vars.recipe '${vars.recipe}'
    --vars.tokenizer '${vars.tokenizer}' --vars.mwt '${vars.mwt}' --vars.text '${vars.text}'
    --vars.finetune ${vars.finetune} --vars.generic '${vars.generic}'
    --vars.encoder '${vars.encoder}' --vars.layers '${vars.layers}'
    --vars.encoder_rate '${vars.encoder_rate}'
    --vars.batch_words '${vars.batch_words}' --vars.charlm_steps '${vars.charlm_steps}'
    --vars.tokenizer_steps '${vars.tokenizer_steps}' --vars.mwt_steps '${vars.mwt_steps}'
    --vars.parser_steps '${vars.parser_steps}' --vars.graph_only ${vars.graph_only}
    --vars.attested_labels_only ${vars.attested_labels_only} --vars.silver '${vars.silver}'
    --vars.gpu ${vars.gpu} --vars.mixed_precision ${vars.mixed_precision}
    --vars.method '${vars.method}' --vars.lemmatizer '${vars.lemmatizer}'
    --vars.lemmatizer_steps '${vars.lemmatizer_steps}'
    --vars.language_encoder ${vars.language_encoder}
  other_vars: >-
    --vars.version '${vars.version}' --vars.edition ${vars.edition} --vars.local '${vars.local}'
    --vars.checksums ${vars.checksums} --vars.treebanks '${vars.treebanks}'
    --vars.languages '${vars.languages}' --vars.max_words '${vars.max_words}'
    --vars.basic_trees ${vars.basic_trees} --vars.storage ${vars.storage}
    --vars.meta '${vars.meta}' --vars.build ${vars.build}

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
  english: [english-encoder, english-all, english-narrow, english-ship]

commands:
  - name: treebanks
    help: "Fetch the language's treebanks, verify them and join them by split"
    script:
      - >-
        python -m spacy_tgif.cli.steps treebanks project.yml corpus/${vars.name}/${vars.lang}
        --lang ${vars.lang} --edition ${vars.edition} --local '${vars.local}'
        --checksums ${vars.checksums} --treebanks '${vars.treebanks}'
        --languages '${vars.languages}' --max-words '${vars.max_words}'
        --basic-trees ${vars.basic_trees}

  - name: check
    help: "Report on the columns and the encoder's coverage, and estimate the time"
    script:
      - python -m spacy_tgif.cli.steps check ${vars.training_vars}

  - name: pretrain
    help: "Pre-train the tokenizer's encoder as a masked language model, if there is text"
    script:
      - python -m spacy_tgif.cli.steps train charlm ${vars.training_vars}

  - name: train-tokenizer
    help: "Train tgif_tokenizer on characters"
    script:
      - python -m spacy_tgif.cli.steps train tokenizer ${vars.training_vars}

  - name: train-mwt
    help: "Train tgif_mwt on gold tokens"
    script:
      - python -m spacy_tgif.cli.steps train mwt ${vars.training_vars}

  - name: train-parser
    help: "Train the encoder, sentence splitter, taggers and parser on gold words"
    script:
      - python -m spacy_tgif.cli.steps train parser ${vars.training_vars}

  - name: train-lemmatizer
    help: "Train tgif_lemmatizer on gold words and tags, unless edit trees are to be used"
    script:
      - python -m spacy_tgif.cli.steps train lemmatizer ${vars.training_vars}

  - name: assemble
    help: "Join the stages into one pipeline"
    script:
      - >-
        python -m spacy_tgif.cli.steps assemble training/${vars.name}/${vars.lang}/pipeline
        ${vars.training_vars}
        --lang ${vars.lang} --storage ${vars.storage} --meta '${vars.meta}'

  - name: evaluate
    help: "Score the pipeline on the test split's raw text"
    script:
      - >-
        python -m spacy_tgif evaluate corpus/${vars.name}/${vars.lang}/test.conllu
        --model training/${vars.name}/${vars.lang}/pipeline --gpu-id ${vars.gpu}
        --json --output metrics/${vars.lang}_${vars.name}.json
      - python -m json.tool metrics/${vars.lang}_${vars.name}.json

  - name: package
    help: "Make the pipeline an installable package"
    script:
      - >-
        python -m spacy package training/${vars.name}/${vars.lang}/pipeline packages
        --name ${vars.name} --version ${vars.version} --build ${vars.build} --force

  - name: generic-all
    help: "Run `all` on every language at once"
    script:
      - python -m spacy project run all . ${vars.training_vars} ${vars.other_vars} --vars.lang mul

  - name: finetune-all
    help: "Run `all` on one language, from the generic weights"
    script:
      - >-
        python -m spacy project run all . ${vars.training_vars} ${vars.other_vars}
        --vars.finetune true

  - name: turku-all
    help: "Run `all` with Turku's parser, expander, lemmatizer and choice of encoder"
    script:
      - >-
        python -m spacy project run all . ${vars.training_vars} ${vars.other_vars}
        --vars.method ${vars.turku_method} --vars.mwt seq2seq --vars.lemmatizer seq2seq
        --vars.language_encoder true

  - name: mlm-train
    help: "Train an encoder as a masked language model, further or from the start"
    script:
      - >-
        python -m spacy_tgif.cli.steps mlm ${vars.training_vars}
        --clean-text '${vars.mlm_clean_text}' --pieces '${vars.mlm_pieces}'
        --steps ${vars.mlm_steps} --rate ${vars.mlm_rate} --batch ${vars.mlm_batch}
        --length ${vars.mlm_length}

  - name: distil-label
    help: "Have the teacher label the raw text"
    script:
      - >-
        python -m spacy_tgif parse '${vars.raw_text}' --model '${vars.teacher}' --gpu-id ${vars.gpu}
        --output-dir corpus/${vars.name}/${vars.lang}/silver

  - name: distil-all
    help: "Run `all` for the student, on gold and on the teacher's labels"
    script:
      - >-
        python -m spacy project run all . ${vars.training_vars} ${vars.other_vars}
        --vars.silver corpus/${vars.name}/${vars.lang}/silver --vars.encoder '${vars.student}'
        --vars.layers ${vars.student_layers} --vars.encoder_rate ${vars.student_rate}
        --vars.lemmatizer edit-trees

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
    help: "Run `all` on the toy treebank, offline"
    script:
      - >-
        python -m spacy project run all . --vars.name demo --vars.local assets/demo
        --vars.encoder training/demo/encoder --vars.encoder_rate 0.002 --vars.build none
        --vars.tokenizer_steps 100 --vars.mwt_steps 100 --vars.parser_steps 250
        --vars.lemmatizer_steps 30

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
        --vars.batch_words 1500 --vars.parser_steps 2300
        --vars.silver '${vars.english_silver}' --vars.attested_labels_only true
        --vars.lemmatizer edit-trees

  - name: english-narrow
    help: "Narrow the encoder's feed-forward layers, and train further"
    script:
      - >-
        python -m spacy_tgif.cli.steps narrow training/tgif_small/en/pipeline
        training/tgif_small/en/narrow --treebank corpus/tgif_small/en/train.conllu --units 896
      - >-
        python -m spacy train configs/continue.cfg --output training/tgif_small/en/further
        --gpu-id ${vars.gpu} --paths.source training/tgif_small/en/narrow
        --paths.train corpus/tgif_small/en/train.conllu --paths.dev corpus/tgif_small/en/dev.conllu
        --paths.silver '${vars.english_silver}' --corpora.train.silver_ratio 3 --system.seed 2
        --training.max_steps 1400 --training.eval_frequency 350 --training.batcher.words 1500
        --training.optimizer.learn_rate 0.0011 --training.optimizer.encoder_rate 0.00035
        --training.optimizer.warmup 0.02

  - name: english-ship
    help: "Put the pipeline where spacy.load('spacy_tgif') finds it"
    script:
      - >-
        python -m spacy_tgif.cli.steps assemble training/tgif_small/en/final
        training/tgif_small/en/further/model-last --lang en --storage float32
        --meta configs/english.json
      - >-
        python -m spacy_tgif compress training/tgif_small/en/final training/tgif_small/en/compressed
        --overwrite --gold corpus/tgif_small/en/dev.conllu
      - >-
        python -c "import shutil; shutil.copytree('training/tgif_small/en/compressed',
        'spacy_tgif/trained/en', dirs_exist_ok=True)"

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
