package release

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/match"

	"schedlint/contentpatcher"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/output"
	"schedlint/internal/workspace/settings"
)

const ours = "schedlint's own"

// choose sorts every file of the origin into Files and LeftOut. The mods are given by their folders.
func (r *Release) choose(mods map[string]*contentpatcher.Mod) error {
	leadsToMod := withParents(slices.Collect(maps.Keys(mods)))
	lowered := map[string]string{}

	return fs.WalkDir(r.origin.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		shown := path.Join(r.origin.Path, name)
		if err != nil {
			return input.Describe(shown, err)
		}
		folder := name
		for mods[folder] == nil && folder != "." {
			folder = path.Dir(folder)
		}
		mod := mods[folder]

		reason := ""
		switch {
		case name == ".":
		case mod == nil && !leadsToMod[name]:
			reason = "not part of a mod"
		case name == folder && isUnbuilt(mod):
			reason = fmt.Sprintf("a C# mod whose %s is not here", mod.EntryDLL)
		case !leadsToMod[name] && slices.ContainsFunc(r.options.Own, func(own string) bool { return input.SameFile(own, shown) }):
			reason = ours
		default:
			reason = r.whyLeftOut(name, strings.TrimPrefix(name, folder+"/"), entry)
		}

		switch {
		case reason != "" && entry.IsDir():
			r.LeftOut = append(r.LeftOut, Omission{shown + "/", reason})
			return fs.SkipDir
		case reason != "":
			r.LeftOut = append(r.LeftOut, Omission{shown, reason})
		case entry.IsDir():
		case !output.Portable(name):
			return fmt.Errorf("%s: Windows cannot unpack a file of this name; rename or exclude it", shown)
		case lowered[strings.ToLower(name)] != "":
			return fmt.Errorf("%s and %s are one file on Windows; rename or exclude one", lowered[strings.ToLower(name)], shown)
		default:
			lowered[strings.ToLower(name)] = shown
			r.shipped[folder] = mod
			r.Files = append(r.Files, name)
		}
		return nil
	})
}

func isUnbuilt(m *contentpatcher.Mod) bool {
	_, built := m.Find(m.EntryDLL)
	return m.EntryDLL != "" && !m.IsPack() && !built
}

// whyLeftOut gives "" for what belongs in the zip. The name is from the origin, and inMod from the mod's folder.
func (r *Release) whyLeftOut(name, inMod string, entry fs.DirEntry) string {
	base := strings.ToLower(entry.Name())
	switch {
	case slices.Contains([]string{"__macosx", ".ds_store", "desktop.ini", "thumbs.db", "__folder_managed_by_vortex"}, base):
		return "system clutter"
	case strings.HasPrefix(base, "."):
		return "its name starts with a dot"
	case strings.EqualFold(inMod, "config.json"):
		return "it would overwrite the player's settings"
	case path.Ext(base) == ".zip":
		return "another zip"
	case !entry.IsDir() && isLeftover(base):
		return "an editor's backup or working file"
	case r.isOurs(name, inMod, entry):
		return ours
	}
	for _, pattern := range r.options.Exclude {
		if excludes(pattern, inMod) || excludes(pattern, name) {
			return fmt.Sprintf("the settings exclude %q", pattern)
		}
	}
	if !entry.IsDir() && !entry.Type().IsRegular() {
		if info, err := fs.Stat(r.origin.FS, name); err != nil || !info.Mode().IsRegular() {
			return "not a file, nor a link to one inside the folder"
		}
	}
	return ""
}

// isLeftover knows, by a lower-case name, what editors leave beside the files that the game reads.
func isLeftover(name string) bool {
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, "~$") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		slices.Contains([]string{
			".bak", ".backup", ".old", ".orig", ".rej", ".tmp", ".swp", ".swo",
			".psd", ".psb", ".xcf", ".kra", ".pdn", ".ora", ".clip", ".sai", ".sai2", ".ase", ".aseprite", ".pyxel", ".piskel", ".procreate",
			".tiled-project", ".tiled-session", ".code-workspace", ".sublime-project", ".sublime-workspace",
		}, path.Ext(name))
}

// excludes matches a pattern against a whole path or, if it has no slash, against the last name of it.
// Only * and ? are special, so that "[CP] My Mod" means itself.
func excludes(pattern, name string) bool {
	pattern = strings.TrimRight(strings.ToLower(strings.ReplaceAll(pattern, `\`, "/")), "/")
	name = strings.ToLower(name)
	if !strings.Contains(pattern, "/") {
		name = path.Base(name)
	}
	pattern = strings.TrimPrefix(path.Clean(pattern), "/")
	return matches(name, pattern) || matches(name, strings.ReplaceAll(pattern, "**/", ""))
}

func matches(name, pattern string) bool {
	const maxWork = 1000 // per character of the name, against patterns of many stars
	matched, _ := match.MatchLimit(name, pattern, maxWork)
	return matched
}

func (r *Release) isOurs(name, inMod string, entry fs.DirEntry) bool {
	base := strings.ToLower(entry.Name())
	if base == settings.FileName || strings.HasSuffix(strings.TrimSuffix(base, ".json"), ".sarif") {
		return true
	}
	// The reports of earlier runs have whatever names the author gave them.
	return !strings.Contains(inMod, "/") && entry.Type().IsRegular() && output.IsOurs(r.origin.FS, name)
}
