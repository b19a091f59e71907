# The project.yml of version 0.1.0, as users have copied it, up to its `assemble` step.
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
  all: [treebanks, check, train-tokenizer, train-mwt, train-parser, train-lemmatizer, assemble]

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

assets: []
