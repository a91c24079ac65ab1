# .ci/act.sh runs this in a scratch repository that holds a sound pack, a broken one, and a copy of schedlint.
on: push
jobs:
  released:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: A broken pack fails
        id: broken
        continue-on-error: true
        uses: example/schedlint@v1
        with:
          paths: |
            [CP] Broken, Deluxe
          with-optional: Absent Mod
          reports: my report.html
      - name: The failed step still has its outputs, and the program was downloaded
        env:
          OUTCOME: ${{ steps.broken.outcome }}
          ERRORS: ${{ steps.broken.outputs.errors }}
          REPORTS: ${{ steps.broken.outputs.reports }}
          SARIF: ${{ steps.broken.outputs.sarif }}
        run: |
          test "$OUTCOME" = failure
          test "$ERRORS" -gt 0
          test -s "$REPORTS"
          test -s "$SARIF"
          test "$(schedlint --version)" = "schedlint released"
      - name: An old fault does not fail a comparison
        uses: example/schedlint@v1
        with:
          paths: "[CP] Broken, Deluxe"
          since: HEAD
  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: A sound pack passes
        id: sound
        uses: ./schedlint
        with:
          paths: "[CP] Sound"
      - name: The program was built, and later steps have it
        env:
          ERRORS: ${{ steps.sound.outputs.errors }}
        run: |
          test "$ERRORS" = 0
          schedlint pack "[CP] Sound" --out releases
