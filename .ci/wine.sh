#!/usr/bin/env bash
# Runs the Windows build under Wine. It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill --wait; rm -rf "$work"' EXIT
wineboot --init >/dev/null 2>&1
wineserver --wait
wineserver --persistent
drive=$WINEPREFIX/drive_c
home="$drive/My Mods"
mkdir "$home"

GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go build -o "$home/schedlint.exe" ./cmd/schedlint
# Go's runtime needs one function of a library that Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o "$drive/windows/system32/bcryptprimitives.dll" -x c - -ladvapi32 <<'EOF'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID data, ULONG size);
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return SystemFunction036(data, (ULONG)size); }
EOF
cp -r cmd/schedlint/testdata/pack "$home/[CP] Rowan é"
cp -r cmd/schedlint/testdata/pack "$home/[CP] My Mod"
cp -r fixtures/released/game "$work/content"
cd "$home"

fail() {
  printf 'FAILED: %s\n%s\n' "$1" "$output"
  exit 1
}

# expect STATUS TEXT LINE types a line into cmd.exe, so that it is Windows that reads the quotes.
expect() {
  local status=0
  echo "+ $3"
  printf '@%s\r\n' "$3" >line.bat
  wine cmd /c line.bat >"$work/output" 2>&1 </dev/null || status=$?
  output=$(<"$work/output")
  [ "$status" = "$1" ] || fail "status $status, not $1"
  [[ $output == *"$2"* ]] || fail "the output lacks: $2"
}

expect 0 'No problems found in 1 pack' 'schedlint check "[CP] My Mod" --report report.html'
expect 0 'No problems found in 1 pack' 'schedlint check "c:\my mods\[cp] my mod\CONTENT.JSON" --report report.html'
expect 0 'Rowan' 'schedlint day Rowan "[CP] My Mod"'
expect 0 'Wrote' 'schedlint merge "[CP] My Mod" --out merged\winter'
expect 2 "one of the mod's own files" 'schedlint check "[CP] My Mod" --report "[cp] my mod\SCHEDULE.json"'
output=$(wine schedlint.exe check "[CP] Rowan é" 2>&1) || fail "a name with an accent"

# Tab completion ends a folder with a backslash, which Windows takes to escape the quote.
expect 0 'No problems found in 1 pack' 'schedlint check ".\[CP] My Mod\"'
expect 0 'Wrote my releases/[CP] My Mod 1.2.0.zip' 'schedlint pack ".\[CP] My Mod\" --out "my releases\"'
expect 0 'Wrote my releases/[CP] My Mod 1.2.0.zip' 'schedlint pack "[CP] My Mod" --out "my releases"'
expect 0 'No problems found in 1 pack' 'schedlint check "my releases\" --fail-on warning'

# A repair keeps the byte-order mark and the line ends.
schedule() { printf '\xef\xbb\xbf{\r\n  "spring": "900 %s 40 66 2"\r\n}\r\n' "$1"; }
schedule town >"[CP] My Mod/schedule.json"
expect 0 '[CP] My Mod/schedule.json:2:18: fixed' 'schedlint check "C:\My Mods\[CP] My Mod" --fix'
schedule Town | cmp - "[CP] My Mod/schedule.json" || fail "--fix changed other bytes"
schedule Twon >"[CP] My Mod/schedule.json"
expect 1 '[unknown-location]' 'schedlint "[CP] My Mod"'

# The game is in a second Steam library, which only the registry and Steam's own list lead to.
game="$drive/Games/Library/steamapps/common/Stardew Valley"
mkdir -p "$game/Mods" "$drive/Steam/steamapps"
mv "$work/content" "$game/Content"
touch "$game/Stardew Valley.dll"
printf '"libraryfolders" {\n "1" {\n "path" "C:\\\\Games\\\\Library"\n "apps" {\n "413150" "1"\n }\n }\n}\n' >"$drive/Steam/steamapps/libraryfolders.vdf"
wine reg add 'HKCU\Software\Valve\Steam' /v SteamPath /d 'c:/steam' /f >/dev/null
mv "[CP] Rowan é" "$game/Mods"
expect 0 'from C:\Games\Library\steamapps\common\Stardew Valley.' 'schedlint check "C:\Games\Library\steamapps\common\Stardew Valley\Mods\" --installed'

echo "The Windows build passed under $(wine --version 2>/dev/null)."
