name: schedlint
description: Check the NPC schedules of Stardew Valley content packs, with no game files.
branding:
  icon: calendar
  color: green

# No input has a default, so that schedlint.toml decides whatever the workflow leaves open.
inputs:
  paths:
    description: The packs to check, one path to a line. By default, every pack in the repository.
  with:
    description: Other mods to merge with but not report on, one folder or zip to a line.
  since:
    description: A git revision to compare with. The summary then shows what changes, and only new findings fail the step.
  with-optional:
    description: As with, but a path that holds no mod is skipped.
  game:
    description: A catalogue file or a folder of game data. By default, the built-in catalogue.
  game-version:
    description: The game's version, 1.6 or 1.5.
  set:
    description: Parts of the game state to pin, one NAME=VALUE to a line.
  fail-on:
    description: The level that fails the step, which is error (the default), warning, unverified (a warning, or a stop that was not checked) or never.
  baseline:
    description: A file of accepted findings.
  settings:
    description: The settings file, or none. By default, the nearest schedlint.toml.
  reports:
    description: Report files to write, one to a line, ending in .html, .md, .txt, .json or .sarif.

outputs:
  errors:
    description: The number of errors.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.check.outputs.warnings }}
  notes:
    description: The number of notes.
    value: ${{ steps.check.outputs.notes }}
  unverified:
    description: The number of things that could not be checked.
    value: ${{ steps.check.outputs.unverified }}
  coverage:
    description: The percentage of the packs' stops that were fully checked, rounded down.
    value: ${{ steps.check.outputs.coverage }}
  reports:
    description: The files written for the reports input, one to a line.
    value: ${{ steps.check.outputs.reports }}
  sarif:
    description: The path of a SARIF log for code scanning, outside the workspace.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Download schedlint
      id: download
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/action/download.sh"

    - name: Set up Go
      if: steps.download.outputs.released == 'false'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build schedlint
      if: steps.download.outputs.released == 'false'
      shell: bash
      env:
        PROGRAM: ${{ steps.download.outputs.program }}
      run: bash "$GITHUB_ACTION_PATH/action/build.sh"

    - name: Check the schedules
      id: check
      shell: bash
      # An expression inside "run" would be pasted into the script as code.
      env:
        PROGRAM: ${{ steps.download.outputs.program }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_WITH: ${{ inputs.with }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_WITH_OPTIONAL: ${{ inputs.with-optional }}
        INPUT_GAME: ${{ inputs.game }}
        INPUT_GAME_VERSION: ${{ inputs.game-version }}
        INPUT_SET: ${{ inputs.set }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SETTINGS: ${{ inputs.settings }}
        INPUT_REPORTS: ${{ inputs.reports }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
