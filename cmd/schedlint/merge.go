package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"schedlint/internal/base/budget"
	"schedlint/internal/model/merge"
	"schedlint/internal/report"
	"schedlint/internal/workspace/output"
)

func (a *app) mergeCommand() *cobra.Command {
	var flags worldFlags
	var out string
	command := &cobra.Command{
		Use:   "merge [PATH...] --out DIR",
		Short: "Write the merged assets for one game state",
		Long: `Write, as the game would have them on one day, the assets that schedules depend on and that a pack changes.

What --set leaves open is as on a new game's first day. Each config.json stands, and a mod is installed
only if it is given. Faults do not change the exit status: check is the command that reports them.`,
		Example: `  schedlint merge "[CP] My Mod" --out merged
  schedlint merge "[CP] My Mod" --out merged --set Season=winter --set Spouse=Penny`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if out == "" {
				return errors.New("merge needs --out DIR, the folder to write to")
			}
			return a.merge(&flags, paths, out)
		},
	}
	command.Flags().StringVar(&out, "out", "", "the `DIR` to write to")
	flags.addTo(command)
	return command
}

func (a *app) merge(flags *worldFlags, paths []string, out string) (err error) {
	defer budget.Catch(&err)
	s, err := flags.readSettings(paths)
	if err != nil {
		return err
	}
	w, err := a.openPacks(paths, s)
	if err != nil {
		return err
	}
	defer w.Close()
	a.progress.start("Merging")
	w.input.OneState = true
	merged := merge.New(w.input)

	var files []output.Entry
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(report.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	incomplete := false
	for _, asset := range merged.Snapshot().Assets {
		name := asset.Name + ".json"
		// A folder named like a file could stand in another asset's way.
		if !output.Portable(name) || strings.Contains(strings.ToLower(name), ".json/") {
			line("Left out the asset %q: no file below --out can have that name.", asset.Name)
			continue
		}
		data, err := encodeAsset(asset)
		if err != nil {
			return fmt.Errorf("%s: %w", asset.Name, err)
		}
		files = append(files, output.Entry{Name: name, Data: data})
		line("%s", filepath.ToSlash(filepath.Join(out, name)))
		if len(asset.LeftOut) > 0 {
			line("  left out: %s", strings.Join(asset.LeftOut, ", "))
			incomplete = true
		}
	}
	if err := w.Err(); err != nil {
		return err
	}
	if err := a.save(func() error { return output.Tree(a.ctx, out, files) }); err != nil {
		return err
	}
	line("Wrote %s to %s.", report.Count(len(files), "asset"), out)
	if incomplete {
		line("The text of the entries left out is not at hand. For the base game's, pass --game with the game's folder.")
	}
	a.warnOfUnusedPins(merged.UnusedPins())
	return a.print(text.String())
}

// encodeAsset writes the entries in one pass: setting them one by one would copy the asset each time.
func encodeAsset(asset merge.SnapshotAsset) ([]byte, error) {
	compact := bytes.NewBufferString("{")
	keys := json.NewEncoder(compact)
	keys.SetEscapeHTML(false)
	for i, entry := range asset.Entries {
		if i > 0 {
			compact.WriteByte(',')
		}
		if err := keys.Encode(entry.Key); err != nil {
			return nil, err
		}
		compact.WriteString(":" + entry.JSON)
	}
	compact.WriteString("}\n")
	var indented bytes.Buffer
	err := json.Indent(&indented, compact.Bytes(), "", "  ")
	return indented.Bytes(), err
}
