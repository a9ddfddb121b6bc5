site_name: Modwright
site_description: Safe mods for any game.
site_dir: build/site
# Pages are files, so they also open from disk; only search needs a web server.
use_directory_urls: false
exclude_docs: |
  *.py
  __pycache__/

strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, navigation.tabs, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

plugins:
  - search:
      # jieba splits Chinese into words, and puts a zero-width space between them.
      separator: '[\s\u200b\-.()=:,，。：；、（）“”]+'

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      # The same anchors as on GitHub, for Chinese headings too.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

nav:
  - Home: index.md
  - Add mods to your game:
      - Python tutorial: add-mods.md
      - Godot tutorial: godot.md
      - games.md
      - bounds.md
      - card-text.md
      - embedding.md
      - mod-list.md
      - shipping.md
  - Make a mod:
      - quickstart.md
      - quickstart.zh-CN.md
      - editor.md
      - mod-format.md
      - rules.md
      - settings.md
      - assets.md
      - scenarios.md
      - authoring.md
  - Check mods in CI: ci.md
  - Games and tools:
      - Example games:
          - caravan.md
          - delve.md
          - treasures.md
          - talents.md
          - red-lines.md
          - vocabulary.md
          - hosting.md
      - Studio and balance lab:
          - studio.md
          - studio-pages.md
          - balance.md
          - balance-games.md
          - balance-methods.md
      - Loot and drops:
          - loot.md
          - diablo2.md
          - diablo2-items.md
          - diablo2-resurrected.md
          - drops.md
          - drop-files.md
          - drop-mods.md
          - drop-api.md
          - quickstart-drops.zh-CN.md
  - Reference:
      - glossary.md
      - commands.md
      - diagnostics.md
      - api.md
      - godot-runtime.md
      - bundle.md
      - engines.md
      - plugins.md
      - performance.md
      - architecture.md
      - contributing.md
