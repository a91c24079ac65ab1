package output

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Spare refuses a path at which a report, a baseline or a catalogue would destroy someone's work: a file in any
// mod's folder or in one of the given places, unless schedlint wrote it.
func Spare(path string, places ...string) error {
	mod, inMod := ModAround(path)
	if inMod && isReadByEveryPack(mod, path) {
		return ErrModsOwn(path)
	}
	info, _ := os.Stat(path)
	switch {
	case info == nil || IsOurs(os.DirFS(filepath.Dir(path)), filepath.Base(path)):
	case inMod || strings.EqualFold(filepath.Ext(path), ".zip"):
		return ErrModsOwn(path)
	case info.Size() > 0 && slices.ContainsFunc(places, func(place string) bool { return isWithin(path, place) }):
		return fmt.Errorf("cannot write %s: it would replace a file that schedlint did not write; choose another name, or delete that file", path)
	}
	return nil
}

// ErrModsOwn is the refusal to write over a mod's file.
func ErrModsOwn(path string) error {
	return fmt.Errorf("cannot write %s: it is one of the mod's own files", path)
}

// isReadByEveryPack knows the files that change a mod merely by being there.
func isReadByEveryPack(mod, path string) bool {
	absolute, _ := filepath.Abs(path)
	name, _ := filepath.Rel(mod, absolute)
	name = strings.ToLower(filepath.ToSlash(name))
	return slices.Contains([]string{"manifest.json", "content.json", "config.json"}, name) || strings.HasPrefix(name, "i18n/") && strings.HasSuffix(name, ".json")
}

// ModAround gives the nearest folder above a path that holds a manifest.json.
func ModAround(path string) (string, bool) {
	for _, dir := range foldersAbove(path) {
		entries, _ := os.ReadDir(dir)
		if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), "manifest.json") }) {
			return dir, true
		}
	}
	return "", false
}

func isWithin(path, place string) bool {
	wanted, err := os.Stat(place)
	return err == nil && slices.ContainsFunc(append(foldersAbove(path), path), func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && os.SameFile(info, wanted)
	})
}

// foldersAbove lists the folders that hold a path, nearest first: as it is written, and then as its links lead.
func foldersAbove(path string) []string {
	written, _ := filepath.Abs(filepath.Dir(path))
	resolved, _ := filepath.EvalSymlinks(written)
	var folders []string
	for _, dir := range []string{written, resolved} {
		for ; dir != "" && !slices.Contains(folders, dir); dir = filepath.Dir(dir) {
			folders = append(folders, dir)
		}
	}
	return folders
}
