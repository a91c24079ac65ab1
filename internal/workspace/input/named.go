package input

import (
	"io/fs"
	"os"
	"path"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
)

// NamedFiles lists, once each, the files that a pack names without tokens.
func NamedFiles(m *contentpatcher.Mod) []source.Text {
	if !m.IsPack() {
		return nil
	}
	pack, _ := contentpatcher.Open(m, false) // the check reports its problems
	if pack == nil {
		return nil
	}
	var paths []source.Text
	for _, location := range pack.CustomLocations {
		paths = append(paths, location.MapFile)
	}
	seen := map[string]bool{"": true}
	for queue := slices.Clone(pack.Patches); len(queue) > 0; queue = queue[1:] {
		file := queue[0].FromFile
		if file.Parts != nil || seen[file.Text.Value] {
			continue
		}
		seen[file.Text.Value] = true
		paths = append(paths, file.Text)
		if queue[0].Action == contentpatcher.Include {
			included, _ := pack.Include(file.Text)
			queue = append(queue, included...)
		}
	}
	return paths
}

// UsedFiles gives the paths of the files that the mods have read so far, and of those that they name.
func (s *Set) UsedFiles() []string {
	var paths []string
	for _, m := range slices.Concat(s.Mods, s.With) {
		for _, name := range NamedFiles(m) {
			if found, ok := m.Find(name.Value); ok {
				paths = append(paths, path.Join(m.Path, found))
			}
		}
		for _, file := range m.Files() {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// IndexSame gives the first of some paths that leads to the same real file as any of the others, or -1.
func IndexSame(paths, others []string) int {
	var files []fs.FileInfo
	for _, other := range others {
		if info, err := os.Stat(other); err == nil {
			files = append(files, info)
		}
	}
	return slices.IndexFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && slices.ContainsFunc(files, func(file fs.FileInfo) bool { return os.SameFile(info, file) })
	})
}
