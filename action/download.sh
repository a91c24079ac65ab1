#!/usr/bin/env bash
# Fetches the released binary of the action's own repository and version.
# Outputs: "program", where the binary belongs, and "released", which is false if it has to be built.
set -euo pipefail

build_instead() {
  echo "Building schedlint $version from source: $1."
  echo "released=false" >>"$GITHUB_OUTPUT"
  exit 0
}

refuse() {
  echo "::error title=schedlint::$1, so the download was not used."
  exit 1
}

fetch() {
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 20 --max-time 300 --output "$1" \
    "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version/$1" ||
    build_instead "$1 could not be downloaded"
}

sha256() {
  if [ "$RUNNER_OS" = macOS ]; then shasum -a 256; else sha256sum; fi | cut -d ' ' -f 1
}

version=$(tr -d '[:space:]' <"$GITHUB_ACTION_PATH/action/VERSION")
program=schedlint
case $RUNNER_OS in
  Linux) system=linux format=tar.gz ;;
  macOS) system=darwin format=tar.gz ;;
  Windows) system=windows format=zip program=schedlint.exe ;;
  *) system= ;;
esac
case $RUNNER_ARCH in
  X64) processor=amd64 ;;
  ARM64) processor=arm64 ;;
  *) processor= ;;
esac

folder=$(mktemp -d "$RUNNER_TEMP/schedlint.XXXXXX")
echo "program=$folder/$program" >>"$GITHUB_OUTPUT"
echo "$folder" >>"$GITHUB_PATH"
# On Windows, tar would take a path's drive letter for a host.
cd "$folder"

if [ -z "$ACTION_REPOSITORY" ]; then
  build_instead "the action is a local copy"
elif [ -z "$system" ] || [ -z "$processor" ]; then
  build_instead "there is no release for $RUNNER_OS on $RUNNER_ARCH"
fi
archive=schedlint_${version}_${system}_$processor.$format
checksums=schedlint_${version}_checksums.txt
fetch "$checksums"
fetch "$archive"

expected=$(awk -v name="$archive" '$2 == name { lines++; sum = $1 } END { if (lines == 1) print sum }' "$checksums")
if [ -z "$expected" ]; then
  refuse "$checksums does not have exactly one line for $archive"
elif [ "$(sha256 <"$archive")" != "$expected" ]; then
  refuse "$archive does not match its checksum"
fi

if [ "$format" = zip ]; then
  unzip -q "$archive" "$program"
else
  tar -xzf "$archive" "$program"
fi
echo "Using the released schedlint $version."
echo "released=true" >>"$GITHUB_OUTPUT"
