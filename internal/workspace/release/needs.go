package release

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/workspace/input"
)

// Complete names each file that a patch asks for by a plain path and that is left out of the zip.
// The check sees to the files of schedules; this also covers those that it never opens, such as portraits.
func (r *Release) Complete() error {
	var missing []error
	for _, folder := range slices.Sorted(maps.Keys(r.shipped)) {
		whole := r.shipped[folder]
		at := slices.IndexFunc(r.Mods, func(m *contentpatcher.Mod) bool { return m.Path == whole.Path })
		if at < 0 {
			missing = append(missing, fmt.Errorf("%s: this mod's manifest.json is left out of the zip", whole.Path))
			continue
		}
		for _, file := range input.NamedFiles(r.Mods[at]) {
			_, exists := whole.Find(file.Value)
			if _, shipped := r.Mods[at].Find(file.Value); exists && !shipped {
				span := file.Span()
				missing = append(missing, fmt.Errorf("%s:%d:%d: the pack needs %q, which is left out of the zip",
					span.Path(), span.From().Line, span.From().Column, file.Value))
			}
		}
	}
	return errors.Join(missing...)
}
