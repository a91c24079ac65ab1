name: setup-go
description: Stands in for actions/setup-go, which act cannot download. The installed Go is used.
inputs:
  go-version-file:
    description: The file that names Go's version.
  cache:
    description: Not used.
runs:
  using: composite
  steps:
    - shell: bash
      env:
        FILE: ${{ inputs.go-version-file }}
      run: grep '^go ' "$FILE"
