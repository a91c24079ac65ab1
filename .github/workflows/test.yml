name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # Chromium's sandbox does not start on later Ubuntu images as they come.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: bash .ci/run
      - if: runner.os != 'Linux'
        run: go test ./...

  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - name: A sound pack passes
        uses: ./
        with:
          paths: fixtures/bugs/goto-loop/fixed
      - name: A broken pack fails
        id: broken
        continue-on-error: true
        uses: ./
        with:
          paths: fixtures/bugs/goto-loop/broken
      - name: The failed step still has its outputs
        env:
          OUTCOME: ${{ steps.broken.outcome }}
          ERRORS: ${{ steps.broken.outputs.errors }}
          SARIF: ${{ steps.broken.outputs.sarif }}
        run: |
          test "$OUTCOME" = failure
          test "$ERRORS" -gt 0
          test -s "$SARIF"
          schedlint --version
