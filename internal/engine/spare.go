package engine

import (
	"context"
	"slices"

	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/output"
)

// Spare refuses to replace a real file that a pack reads or names, in any game state.
// That pack is one of these mods, or the one in whose folder the file lies.
func (m *Mods) Spare(ctx context.Context, paths []string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !input.Exists(input.Real{}, path) })
	if len(paths) == 0 {
		return nil
	}
	used := m.UsedFiles()
	seen := map[string]bool{}
	for _, path := range paths {
		if folder, ok := output.ModAround(path); ok && !seen[folder] {
			seen[folder] = true
			used = append(used, filesUsedBy(ctx, folder)...)
		}
	}
	if at := input.IndexSame(paths, used); at >= 0 {
		return output.ErrModsOwn(paths[at])
	}
	return nil
}

// filesUsedBy merges a mod over all states, since a token in a FromFile picks other files in other states.
func filesUsedBy(ctx context.Context, folder string) []string {
	job, err := New(Options{Paths: []string{folder}, Settings: NoSettings, Game: game.BuiltinSource})
	if err != nil {
		return nil
	}
	job.followLinks = true // nothing of what is read is shown
	mods, err := job.Open(ctx)
	if err != nil {
		return nil // no pack, so nothing is read
	}
	defer mods.Close()
	_ = mods.Run(ctx, func(in merge.Input) error { // what was read before a failure still counts
		merge.New(in).MergeAll()
		return nil
	})
	return mods.UsedFiles()
}
