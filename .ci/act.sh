#!/usr/bin/env bash
# Runs the Action under act, with no container and no network. A folder stands in for GitHub's releases.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$(<action/VERSION)
release=$work/server/example/schedlint/releases/download/v$version
archive=schedlint_${version}_linux_$(go env GOARCH).tar.gz
mkdir -p "$release" "$work/repository/schedlint"
CGO_ENABLED=0 go build -buildvcs=false -trimpath -ldflags '-X main.version=released' -o "$work/schedlint" ./cmd/schedlint
tar -czf "$release/$archive" -C "$work" schedlint
(cd "$release" && sha256sum "$archive" >"schedlint_${version}_checksums.txt")

cp -r action action.yml cmd contentpatcher internal lint schedule source go.mod go.sum "$work/repository/schedlint"
cp -r cmd/schedlint/testdata/pack "$work/repository/[CP] Sound"
cp -r fixtures/bugs/goto-loop/broken "$work/repository/[CP] Broken, Deluxe"
cd "$work/repository"
git init --quiet
git add .
git -c user.name=test -c user.email=test@example.invalid commit --quiet --message test

status=0
ACT_DISABLE_VERSION_CHECK=1 act push --workflows "$root/.ci/act/workflow.yml" --platform ubuntu-latest=-self-hosted \
  --action-offline-mode --no-cache-server --container-daemon-socket - --action-cache-path "$work/cache" \
  --env "GITHUB_SERVER_URL=file://$work/server" \
  --local-repository "file://$work/server/example/schedlint@v1=$PWD/schedlint" \
  --local-repository "file://$work/server/actions/setup-go@v6=$root/.ci/act/setup-go" >"$work/log" 2>&1 || status=$?

for wanted in '::error file=[CP] Broken%2C Deluxe/' 'skipped Absent Mod' '# Schedule merge report' 'the action is a local copy'; do
  grep --quiet --fixed-strings -- "$wanted" "$work/log" || { echo "The log lacks: $wanted" && status=1; }
done
if [ "$status" != 0 ]; then
  cat "$work/log"
  exit 1
fi
echo "The Action passed under $(act --version)."
