- id: schedlint
  name: schedlint
  description: Check the NPC schedules of Stardew Valley content packs.
  language: golang
  entry: schedlint check
  # A change to one file can break another, so whole packs are checked.
  pass_filenames: false
  files: '(?i)(\.(json|tmx|tsx|tbin|xnb|png)|(^|/)schedlint\.toml)$'
