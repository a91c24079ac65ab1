#!/usr/bin/env bash
# Builds the action's own source into $PROGRAM.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

# The job may have set these for Go code of its own.
unset GOOS GOARCH GOFLAGS
GOWORK=off CGO_ENABLED=0 go build -buildvcs=false -o "$PROGRAM" ./cmd/schedlint
