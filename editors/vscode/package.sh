#!/usr/bin/env bash
# Builds the extension for one system, with the program inside. It needs Node.js, and `npm ci` in this folder first.
# Usage: package.sh PROGRAM GOOS GOARCH VERSION OUT-FOLDER
set -euo pipefail
program=$(realpath "$1") system=$2 processor=$3 version=$4
mkdir -p "$5"
out=$(realpath "$5")
cd "$(dirname "$0")"

# The release builds all systems at once, so each gets a folder of its own.
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/bin"
case $system in
windows) install -m 755 "$program" "$stage/bin/schedlint.exe" ;;
*) install -m 755 "$program" "$stage/bin/schedlint" ;;
esac
cp package.json README.md ../../LICENSE "$stage"
node_modules/.bin/esbuild src/extension.js --bundle --minify --platform=node --external:vscode --log-level=warning \
  --outfile="$stage/out/extension.js"
mapfile -t bundled < <(npm ls --omit=dev --all --parseable | tail -n +2)
bash ../../.ci/licenses.sh "${bundled[@]}" >"$stage/THIRD-PARTY-LICENSES.txt"

vsce=$PWD/node_modules/.bin/vsce
target=${system/windows/win32}-${processor/amd64/x64}
cd "$stage"
"$vsce" package "$version" --no-git-tag-version --target "$target" --no-dependencies --allow-missing-repository \
  --out "$out/schedlint_${version}_${system}_$processor.vsix"
