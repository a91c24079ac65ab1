package game

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"schedlint/internal/format/source"
)

// Environment is what Locate may see of a computer.
type Environment struct {
	// GOOS is the operating system, as in package runtime.
	GOOS string
	// Home is the user's home folder, or "".
	Home string
	// Dir opens a folder by its full path, as os.DirFS does.
	Dir func(path string) fs.FS
	// Registry reads a text value under a key like `HKCU\Software\Valve\Steam`, or gives "". Only Windows needs it.
	Registry func(key, value string) string
}

// HostEnvironment describes this computer.
func HostEnvironment() Environment {
	home, _ := os.UserHomeDir() // without one, the places outside it are still tried
	return Environment{GOOS: runtime.GOOS, Home: home, Dir: os.DirFS, Registry: readRegistry}
}

// Locate finds the folder of the installed game.
func Locate(env Environment) (string, bool) {
	if custom := env.customPath(); env.isGame(custom) {
		return custom, true
	}
	usual := env.usualPaths()
	if i := slices.IndexFunc(usual, env.isGame); i >= 0 {
		return usual[i], true
	}
	return "", false
}

// isGame looks for the program, since uninstalling leaves the folder and its Mods behind.
func (env Environment) isGame(folder string) bool {
	return folder != "" && slices.ContainsFunc([]string{"Stardew Valley.dll", "Stardew Valley.exe", "StardewValley.exe"}, func(program string) bool {
		_, err := fs.Stat(env.Dir(folder), program)
		return err == nil
	})
}

// join adds a slash-separated path to a folder in the system's own style. Under an unknown folder ("") it is unknown too.
func (env Environment) join(folder, relative string) string {
	switch {
	case folder == "":
		return ""
	case env.GOOS == "windows":
		return strings.ReplaceAll(strings.TrimRight(folder, `/\`)+"/"+relative, "/", `\`)
	}
	return strings.TrimRight(folder, "/") + "/" + relative
}

// text is a file's text, or "" if it cannot be read: each file that Locate reads is only a hint.
func (env Environment) text(folder, name string) string {
	if folder == "" {
		return ""
	}
	data, _ := source.ReadBytes(env.Dir(folder), name)
	return source.Decode(name, data).Text
}

// customPath is the GamePath in stardewvalley.targets, where mod authors tell their tools about an unusual install.
func (env Environment) customPath() string {
	decoder := xml.NewDecoder(strings.NewReader(env.text(env.Home, "stardewvalley.targets")))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var paths []string
	for {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "GamePath" {
			paths = append(paths, "")
			err = decoder.DecodeElement(&paths[len(paths)-1], &start)
		}
		if errors.Is(err, io.EOF) && len(paths) > 0 {
			return strings.TrimSpace(paths[0])
		} else if err != nil {
			return ""
		}
	}
}

func (env Environment) usualPaths() []string {
	switch env.GOOS {
	case "windows":
		return env.windowsPaths()
	case "darwin":
		paths := []string{"/Applications/Stardew Valley.app"}
		paths = append(paths, env.steamPaths(env.join(env.Home, "Library/Application Support/Steam"))...)
		for i, path := range paths {
			paths[i] = env.join(path, "Contents/MacOS")
		}
		return paths
	}
	paths := []string{env.join(env.Home, "GOG Games/Stardew Valley/game")}
	for _, steam := range []string{".steam/steam", ".local/share/Steam", ".var/app/com.valvesoftware.Steam/data/Steam"} {
		paths = append(paths, env.steamPaths(env.join(env.Home, steam))...)
	}
	return paths
}

func (env Environment) windowsPaths() []string {
	paths := []string{
		env.Registry(`HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\Uninstall\Steam App `+steamAppID, "InstallLocation"),
		env.Registry(`HKLM\SOFTWARE\WOW6432Node\GOG.com\Games\1453375253`, "PATH"),
	}
	paths = append(paths, env.steamPaths(env.Registry(`HKCU\Software\Valve\Steam`, "SteamPath"))...)
	for _, programs := range []string{`C:\Program Files`, `C:\Program Files (x86)`} {
		for _, store := range []string{"GalaxyClient/Games", "GOG Galaxy/Games", "GOG Games", "Steam/steamapps/common"} {
			paths = append(paths, env.join(programs, store+"/Stardew Valley"))
		}
	}
	for _, drive := range "CDEFGH" {
		paths = append(paths, string(drive)+`:\Program Files\ModifiableWindowsApps\Stardew Valley`)
	}
	return paths
}

const steamAppID = "413150"

// steamPaths gives the game's place under Steam's own folder, and under each library that lists the game.
func (env Environment) steamPaths(steam string) []string {
	const game = "steamapps/common/Stardew Valley"
	paths := []string{env.join(steam, game)}
	text := env.text(steam, "steamapps/libraryfolders.vdf")
	if text == "" {
		return paths
	}
	var library string
	// Within a library, its path comes before its apps.
	for _, pair := range regexp.MustCompile(`"([^"\n]*)"[ \t]+"([^"\n]*)"`).FindAllStringSubmatch(text, -1) {
		switch key, value := pair[1], pair[2]; key {
		case "path":
			library = strings.ReplaceAll(value, `\\`, `\`)
		case steamAppID:
			paths = append(paths, env.join(library, game))
		}
	}
	return paths
}
