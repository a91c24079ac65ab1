package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"schedlint/internal/engine"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/settings"
)

// worldFlags say what the packs are merged with, and in which states. Several commands share them.
type worldFlags struct {
	game, gameVersion, settings string
	with, withOptional, set     []string
	installed                   bool
	given                       *pflag.FlagSet
}

func (f *worldFlags) addTo(command *cobra.Command) {
	f.given = command.Flags()
	f.given.SortFlags = false
	f.given.StringVar(&f.game, "game", "", "the game's `FOLDER`, a catalogue file, or builtin (default: the installed game, else builtin)")
	f.given.StringVar(&f.gameVersion, "game-version", "", "the game's `VERSION`, 1.6 or 1.5 (default: that of the game's data)")
	f.given.StringArrayVar(&f.with, "with", nil, "other mods to merge with but not report on, at `PATH` (repeatable)")
	f.given.StringArrayVar(&f.withOptional, "with-optional", nil, "as --with, but a `PATH` that is not there is skipped (repeatable)")
	f.given.BoolVar(&f.installed, "installed", false, "PATH is a player's whole Mods folder: other mods are absent, each config.json stands")
	f.given.StringArrayVar(&f.set, "set", nil, "pin part of the game state as `NAME=VALUE`, such as Season=fall (repeatable)")
	f.given.StringVar(&f.settings, "settings", "", "the settings `FILE`, or none (default: the nearest "+settings.FileName+" from PATH upwards)")
}

// options gives the engine's options for some paths.
func (a *app) options(f *worldFlags, paths []string) engine.Options {
	options := engine.Options{
		Paths: paths, With: f.with, WithOptional: f.withOptional,
		Game: f.game, GameVersion: f.gameVersion, Set: f.set, Settings: f.settings, Tool: version,
		Notify: func(text string) { a.say("schedlint: %s", text) }, Progress: a.progress.start,
	}
	if f.given.Changed("installed") {
		options.Installed = &f.installed
	}
	return options
}

func (a *app) warnOfUnusedPins(pins []diag.UnusedPin) {
	for _, pin := range pins {
		a.say("schedlint: %s", engine.UnusedPinNotice(pin))
	}
}
