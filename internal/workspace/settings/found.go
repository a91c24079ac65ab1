package settings

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"schedlint/internal/game"
	"schedlint/internal/workspace/input"
)

// ReadFound is Read for a file that Find gave. One that lies in a folder being checked came with that
// folder, so it may lead nowhere else, unless the user works in that folder, or gave every file that there is.
func ReadFound(disk input.Disk, path string, checked, rules []string) (*Settings, error) {
	dir := filepath.Dir(path)
	if !disk.IsReal() || disk.Same(path, findAbove(disk, ".")) ||
		!slices.ContainsFunc(checked, func(given string) bool { return disk.Same(dir, input.Location(given)) }) {
		return Read(disk, path, rules)
	}
	if !staysInside(disk, dir, FileName) {
		return nil, leadsOut(path, "the link")
	}
	s, err := Read(disk, path, rules)
	if err != nil {
		return nil, err
	}
	s.Foreign = true
	read := slices.Concat([]string{s.Baseline}, s.With, s.WithOptional)
	if !strings.EqualFold(s.Game, game.BuiltinSource) {
		read = append(read, s.Game)
	}
	for _, name := range read {
		if name == "" {
			continue
		}
		if inside, err := filepath.Rel(dir, name); err != nil || !staysInside(disk, dir, inside) {
			return nil, leadsOut(path, fmt.Sprintf("the path %q", name))
		}
	}
	return s, nil
}

func leadsOut(path, what string) error {
	return fmt.Errorf(`%s: %s leads out of the folder that this file came in; if you wrote the file, pass --settings "%[1]s", and otherwise --settings none`, path, what)
}
