// Package lint checks the NPC schedules of Stardew Valley content packs. It is the engine of the schedlint command.
//
// Its functions write no file, are safe for concurrent use, and never panic. A cancelled context ends a run
// soon, with that context's error. A fault in a mod is a result, never an error.
package lint

import (
	"io/fs"

	"schedlint/internal/engine"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/input"
)

// Options says what to read. Each field is the command's flag of that name, and what is empty is up to the settings file.
type Options struct {
	// FS, if set, is all that is read: mods, settings and baseline. The game's data is then the built-in catalogue.
	// It must be safe for concurrent use. With no FS, paths are those of the computer's own files.
	FS fs.FS
	// Paths are the mods to report on: each a mod's folder, a zip, or a folder of mods. The default is ".".
	Paths []string
	// With are other mods to merge with.
	With []string
	// WithOptional is as With, but a path that holds no mod is skipped, with a notice.
	WithOptional []string
	// Game is the game's folder, a catalogue file, or "builtin". The default is the installed game, else "builtin".
	Game string
	// GameVersion is "1.6" or "1.5". The default is that of the game's data.
	GameVersion string
	// Installed says that Paths is a player's whole Mods folder.
	Installed bool
	// Set pins parts of the game state, such as "Season=fall".
	Set []string
	// NPCs narrows a check to what concerns them.
	NPCs []string
	// Settings is the settings file, or "none". The default is the nearest schedlint.toml from Paths upwards.
	Settings string
	// Baseline is a file of findings to accept.
	Baseline string
}

// job reads the settings. What the run has to say beside its result is added to notices.
func (o Options) job(notices *[]string) (*engine.Job, error) {
	options := engine.Options{
		Paths: o.Paths, With: o.With, WithOptional: o.WithOptional, Game: o.Game, GameVersion: o.GameVersion,
		Set: o.Set, NPCs: o.NPCs, Settings: o.Settings, Baseline: o.Baseline,
		Notify: func(text string) { *notices = append(*notices, text) },
	}
	if o.FS != nil {
		options.Disk = input.InFS(o.FS)
	}
	if o.Installed {
		options.Installed = &o.Installed
	}
	return engine.New(options)
}

func unusedPinNotices(pins []diag.UnusedPin) []string { return each(pins, engine.UnusedPinNotice) }

func each[From, To any](items []From, convert func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
