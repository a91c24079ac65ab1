#!/usr/bin/env bash
# Runs $PROGRAM on the action's inputs, and exits as it does. macOS has bash 3.2, so nothing newer is used.
set -euo pipefail

# Prints an input's lines, without blank ones or the white space around them.
lines() {
  local line
  while read -r line; do
    line=${line%"${line##*[![:space:]]}"}
    [ -z "$line" ] || printf '%s\n' "$line"
  done <<<"$1"
}

# Adds an argument for each line of an input: the prefix, and then the line.
add() {
  local prefix=$1 line
  while read -r line; do
    arguments+=("$prefix$line")
  done < <(lines "$2")
}

folder=$(mktemp -d "$RUNNER_TEMP/schedlint-report.XXXXXX")
sarif=$folder/schedlint.sarif
arguments=(check)
[ -z "$(lines "$INPUT_SINCE")" ] || arguments=(diff)
arguments+=(--format=github --github-step "--report=$sarif")
add --since= "$INPUT_SINCE"
add --with= "$INPUT_WITH"
add --with-optional= "$INPUT_WITH_OPTIONAL"
add --game= "$INPUT_GAME"
add --game-version= "$INPUT_GAME_VERSION"
add --set= "$INPUT_SET"
add --fail-on= "$INPUT_FAIL_ON"
add --baseline= "$INPUT_BASELINE"
add --settings= "$INPUT_SETTINGS"
add --report= "$INPUT_REPORTS"
arguments+=(--)
add "" "$INPUT_PATHS"

status=0
# Git's bash for Windows would rewrite arguments that look like Unix paths.
MSYS2_ARG_CONV_EXCL='*' "$PROGRAM" "${arguments[@]}" 2>"$folder/messages" || status=$?
messages=$(<"$folder/messages")

# No input and no pack can know this marker, so none can end a block early.
marker=schedlint-$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')

# The messages quote inputs and packs, which the runner must not obey.
if [ -n "$messages" ]; then
  printf '::stop-commands::%s\n%s\n::%s::\n' "$marker" "$messages" "$marker"
fi

if [ "$status" -le 1 ]; then
  printf 'sarif=%s\nreports<<%s\n%s\n%s\n' "$sarif" "$marker" "$(lines "$INPUT_REPORTS")" "$marker" >>"$GITHUB_OUTPUT"
else
  messages=${messages:-it ended with status $status}
  messages=${messages//\%/%25}
  messages=${messages//$'\r'/%0D}
  printf '::error title=schedlint could not run::%s\n' "${messages//$'\n'/%0A}"
fi
exit "$status"
