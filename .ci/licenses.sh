#!/usr/bin/env bash
# Prints the licences of Go and of every module in a released binary. A module without one is an error.
# The arguments are the folders of any npm packages that are shipped with it.
set -euo pipefail
cd "$(dirname "$0")/.."

print_licenses() {
  local name=$1 folder=$2 files file
  files=$(find "$folder/" -maxdepth 1 -type f \
    \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) | LC_ALL=C sort)
  if [ -z "$files" ]; then
    echo "$name has no licence file in $folder" >&2
    exit 1
  fi
  while IFS= read -r file; do
    printf '\n======== %s: %s\n\n' "$name" "${file##*/}"
    cat "$file"
  done <<<"$files"
}

list_modules() {
  for system in darwin linux windows; do
    CGO_ENABLED=0 GOOS=$system go list -deps \
      -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/schedlint || return
  done
}

modules=$(list_modules | LC_ALL=C sort -u)
echo "schedlint includes the software below. The Go module proxy has each module's source, at the path and version given."
print_licenses "The Go standard library" "$(go env GOROOT)"
while read -r path version folder; do
  print_licenses "$path $version" "$folder"
done <<<"$modules"
for folder; do
  print_licenses "${folder##*node_modules/}, from npm" "$folder"
done
