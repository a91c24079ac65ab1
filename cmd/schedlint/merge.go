package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"schedlint/internal/engine"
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

func (a *app) merge(flags *worldFlags, paths []string, out string) error {
	job, err := engine.New(a.options(flags, paths))
	if err != nil {
		return err
	}
	mods, err := job.Open(a.ctx)
	if err != nil {
		return err
	}
	defer mods.Close()
	merged, err := mods.Merge(a.ctx)
	if err != nil {
		return err
	}

	var files []output.Entry
	var targets []string
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(report.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	incomplete := false
	for _, asset := range merged.Assets {
		name := asset.Name + ".json"
		// A folder named like a file could stand in another asset's way.
		if !output.Portable(name) || strings.Contains(strings.ToLower(name), ".json/") {
			line("Left out the asset %q: no file below --out can have that name.", asset.Name)
			continue
		}
		files = append(files, output.Entry{Name: name, Data: asset.JSON})
		targets = append(targets, filepath.ToSlash(filepath.Join(out, name)))
		line("%s", targets[len(targets)-1])
		if len(asset.LeftOut) > 0 {
			line("  left out: %s", strings.Join(asset.LeftOut, ", "))
			incomplete = true
		}
	}
	if err := mods.Spare(a.ctx, targets); err != nil {
		return err
	}
	if err := a.save(func() error { return output.Tree(a.ctx, out, files) }); err != nil {
		return err
	}
	line("Wrote %s to %s.", report.Count(len(files), "asset"), out)
	if incomplete {
		line("The text of the entries left out is not at hand. For the base game's, pass --game with the game's folder.")
	}
	a.warnOfUnusedPins(merged.UnusedPins)
	return a.print(text.String())
}
