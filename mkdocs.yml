site_name: spacy_tgif
strict: true
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]

hooks: [scripts/reference.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            filters: ["!^_", "^__call__$"]
            members_order: source
            separate_signature: true
            show_bases: false
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

nav:
  - Start: index.md
  - Guides:
      - guides/graphs.md
      - guides/text.md
      - guides/facts.md
      - guides/corpus.md
      - guides/news.md
      - guides/search.md
      - guides/enhance.md
      - guides/train.md
      - guides/papers.md
      - guides/spacy.md
  - Pipelines:
      - English: pipelines/english.md
      - Multilingual: pipelines/multilingual.md
      - Large: pipelines/large.md
      - pipelines/speed.md
  - Reference:
      - reference/python.md
      - reference/commands.md
      - reference/patterns.md
      - reference/tables.md
      - reference/components.md
      - reference/settings.md
      - reference/glossary.md
  - Project:
      - design.md
      - Changelog: changelog.md
      - Contributing: contributing.md
