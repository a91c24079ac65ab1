package game

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

// computer fakes one whose files have these full paths, written with forward slashes.
func computer(goos, home string, files, registry map[string]string) Environment {
	return Environment{
		GOOS: goos,
		Home: home,
		Dir: func(folder string) fs.FS {
			if goos == "windows" {
				folder = strings.ReplaceAll(folder, `\`, "/")
			}
			dir := fstest.MapFS{}
			for path, text := range files {
				if name, ok := strings.CutPrefix(path, folder+"/"); ok {
					dir[name] = &fstest.MapFile{Data: []byte(text)}
				}
			}
			return dir
		},
		Registry: func(key, value string) string { return registry[key+":"+value] },
	}
}

func TestLocate(t *testing.T) {
	const libraries = `"libraryfolders" {
	"0" { "path"		"C:\\Steam"
		"apps" { "220"		"1" } }
	"1" { "path"		"E:\\Games"
		"apps" { "413150"		"5" } } }`
	const targets = "\uFEFF" + `<?xml version="1.0" encoding="utf-16"?><Project xmlns="urn:x"><PropertyGroup><!-- <GamePath>/no</GamePath> -->
		<GamePath> /opt/sdv </GamePath><GamePath>/second</GamePath></PropertyGroup></Project>`
	type texts = map[string]string
	for _, test := range []struct {
		name, goos, want string
		files, registry  texts
	}{
		{name: "Linux GOG", goos: "linux", want: "/h/GOG Games/Stardew Valley/game"},
		{name: "Linux Steam", goos: "linux", want: "/h/.steam/steam/steamapps/common/Stardew Valley"},
		{name: "Flatpak", goos: "linux", want: "/h/.var/app/com.valvesoftware.Steam/data/Steam/steamapps/common/Stardew Valley"},
		{name: "Linux library", goos: "linux", want: "/card/steamapps/common/Stardew Valley",
			files: texts{"/h/.local/share/Steam/steamapps/libraryfolders.vdf": strings.Replace(libraries, `E:\\Games`, "/card", 1)}},
		{name: "macOS GOG", goos: "darwin", want: "/Applications/Stardew Valley.app/Contents/MacOS"},
		{name: "macOS Steam", goos: "darwin", want: "/h/Library/Application Support/Steam/steamapps/common/Stardew Valley/Contents/MacOS"},
		{name: "Steam's uninstall key", goos: "windows", want: `D:\SDV`,
			registry: texts{`HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\Uninstall\Steam App 413150:InstallLocation`: `D:\SDV`}},
		{name: "GOG's key", goos: "windows", want: `D:\SDV`, registry: texts{`HKLM\SOFTWARE\WOW6432Node\GOG.com\Games\1453375253:PATH`: `D:\SDV`}},
		{name: "Windows library", goos: "windows", want: `E:\Games\steamapps\common\Stardew Valley`,
			files: texts{"c:/steam/steamapps/libraryfolders.vdf": libraries}, registry: texts{`HKCU\Software\Valve\Steam:SteamPath`: "c:/steam"}},
		{name: "Program Files", goos: "windows", want: `C:\Program Files (x86)\GOG Galaxy\Games\Stardew Valley`},
		{name: "Xbox app", goos: "windows", want: `H:\Program Files\ModifiableWindowsApps\Stardew Valley`},
		{name: "targets file first", goos: "linux", want: "/opt/sdv",
			files: texts{"/h/stardewvalley.targets": targets, "/h/GOG Games/Stardew Valley/game/Stardew Valley.dll": ""}},
		{name: "broken targets file", goos: "linux", want: "/h/GOG Games/Stardew Valley/game",
			files: texts{"/h/stardewvalley.targets": targets + "<", "/opt/sdv/Stardew Valley.dll": ""}},
		{name: "uninstalled", goos: "linux", files: texts{"/h/.steam/steam/steamapps/common/Stardew Valley/Mods/a.txt": ""}},
	} {
		t.Run(test.name, func(t *testing.T) {
			if test.files == nil {
				test.files = texts{}
			}
			if test.want != "" {
				test.files[strings.ReplaceAll(test.want, `\`, "/")+"/Stardew Valley.dll"] = ""
			}
			got, ok := Locate(computer(test.goos, "/h", test.files, test.registry))
			if got != test.want || ok != (test.want != "") {
				t.Errorf("got %q, %v; want %q", got, ok, test.want)
			}
		})
	}
}

func TestLocateWithNoHome(t *testing.T) {
	if got, ok := Locate(computer("linux", "", map[string]string{"/GOG Games/Stardew Valley/game/Stardew Valley.dll": ""}, nil)); ok {
		t.Errorf("found %q", got)
	}
}
