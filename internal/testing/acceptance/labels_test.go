package acceptance

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"schedlint/contentpatcher"
	"schedlint/internal/engine"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/testenv"
	"schedlint/internal/workspace/input"
)

// A label is a judgement of one finding in a real Mods folder.
type label struct {
	rule   string
	at     line
	isTrue bool
	why    string
}

// A labelledRun is a pack, checked alone or with the mods that it requires.
type labelledRun struct {
	folder       string
	withRequired bool
	// withGame is set for the walks of the game's own scripts, which the catalogue lacks.
	withGame bool
}

func readLabels(t *testing.T) map[labelledRun][]label {
	data, err := os.ReadFile(testenv.Shared(t, "modpack/labels.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	labels := map[labelledRun][]label{}
	for _, row := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		number, err := strconv.Atoi(fields[3])
		if err != nil {
			t.Fatal(err)
		}
		run := labelledRun{"Mods/" + fields[0], strings.HasPrefix(fields[6], "[with required mods]"), fields[1] == "conflict-map-edit"}
		labels[run] = append(labels[run], label{fields[1], line{run.folder + "/" + fields[2], number}, fields[5] == "true", fields[6]})
	}
	return labels
}

// requiredFolders lists the folders of the mods that a pack requires, directly or not.
func requiredFolders(mods []*contentpatcher.Mod, folder string) []string {
	folders := []string{folder}
	for i := 0; i < len(folders); i++ {
		own := mods[slices.IndexFunc(mods, func(mod *contentpatcher.Mod) bool { return mod.Path == folders[i] })]
		for _, mod := range mods {
			isRequired := func(d contentpatcher.Dependency) bool { return d.Required && strings.EqualFold(d.ID, mod.ID) }
			if slices.ContainsFunc(own.Dependencies, isRequired) && !slices.Contains(folders, mod.Path) {
				folders = append(folders, mod.Path)
			}
		}
	}
	return folders[1:]
}

// isFoundBy reports whether a finding is the labelled one, or stands for it.
func (l label) isFoundBy(f diag.Finding) bool {
	return slices.ContainsFunc(append([]diag.Former{f.AsFormer()}, f.Formerly...), func(was diag.Former) bool {
		return was.Rule == l.rule && lineOf(was.Span) == l.at
	})
}

func TestLabelledFindings(t *testing.T) {
	t.Parallel()
	labels := readLabels(t)
	archive, err := zip.OpenReader(testenv.Shared(t, "modpack/Mods.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }() // it was only read
	folder, err := fs.Sub(archive, "Mods")
	if err != nil {
		t.Fatal(err)
	}
	mods, err := contentpatcher.FindMods(folder, "Mods", true)
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range slices.SortedFunc(maps.Keys(labels), func(a, b labelledRun) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
		options := engine.Options{Disk: input.InFS(archive), Paths: []string{run.folder}, Settings: engine.NoSettings}
		if run.withRequired {
			options.With = requiredFolders(mods, run.folder)
		}
		if run.withGame {
			if options.GameData, err = engine.OpenGame(testenv.Shared(t, "game/1.6/unpacked"), ""); err != nil {
				t.Fatal(err)
			}
		}
		job, err := engine.New(options)
		if err != nil {
			t.Fatal(err)
		}
		checked, err := job.Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range labels[run] {
			found := slices.IndexFunc(checked.Findings, l.isFoundBy)
			if l.isTrue && found < 0 {
				t.Errorf("no longer reported: %s [%s]: %s", l.at, l.rule, l.why)
			} else if !l.isTrue && found >= 0 && checked.Findings[found].Severity == diag.Error {
				t.Errorf("still an error: %s: %s", describe(checked.Findings[found]), l.why)
			}
		}
	}
}
