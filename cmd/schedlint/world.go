package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"schedlint/internal/check"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/settings"
)

const noSettings = "none"

// worldFlags say what the packs are merged with, and in which states. Several commands share them.
type worldFlags struct {
	game, gameVersion, settings string
	with, set                   []string
	installed                   bool
	given                       *pflag.FlagSet
}

func (f *worldFlags) addTo(command *cobra.Command) {
	f.given = command.Flags()
	f.given.SortFlags = false
	f.given.StringVar(&f.game, "game", "", "the game's `FOLDER`, a catalogue file, or builtin (default: the installed game, else builtin)")
	f.given.StringVar(&f.gameVersion, "game-version", "", "the game's `VERSION`, 1.6 or 1.5 (default: that of the game's data)")
	f.given.StringArrayVar(&f.with, "with", nil, "other mods to merge with but not report on, at `PATH` (repeatable)")
	f.given.BoolVar(&f.installed, "installed", false, "PATH is a player's whole Mods folder: other mods are absent, each config.json stands")
	f.given.StringArrayVar(&f.set, "set", nil, "pin part of the game state as `NAME=VALUE`, such as Season=fall (repeatable)")
	f.given.StringVar(&f.settings, "settings", "", "the settings `FILE`, or none (default: the nearest "+settings.FileName+" from PATH upwards)")
}

// readSettings gives the settings for some paths, with these flags laid over them.
func (f *worldFlags) readSettings(paths []string) (*settings.Settings, error) {
	if whole := strings.Join(paths, " "); len(paths) > 1 && !exists(paths[0]) && exists(whole) {
		return nil, fmt.Errorf(`%s: no such file or folder; put the path in quotes: "%s"`, paths[0], whole)
	}
	s, path := &settings.Settings{}, f.settings
	var err error
	switch rules := ruleNames(check.Rules()); path {
	case noSettings:
	case "":
		if path, err = settings.Find(orHere(paths)); path != "" {
			s, err = settings.ReadFound(path, paths, rules)
		}
	default:
		s, err = settings.Read(path, rules)
	}
	if err != nil {
		return nil, err
	}
	s.Game = cmp.Or(f.game, s.Game)
	s.GameVersion.Text = cmp.Or(f.gameVersion, s.GameVersion.Text)
	s.With = slices.Concat(s.With, f.with)
	s.Set = slices.Concat(s.Set, f.set)
	if f.given.Changed("installed") {
		s.Installed = f.installed
	}
	return s, nil
}

func orHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}

// A world is the mods and the game of one run, ready to merge. Its files stay open until Close.
type world struct {
	*input.Set
	input merge.Input
}

// openWorld reads the mods and the game. It is no error if the paths hold no pack.
func (a *app) openWorld(paths []string, s *settings.Settings) (*world, error) {
	pins, err := state.ParsePins(s.Set)
	if err != nil {
		return nil, err
	}
	data, err := openGame(s.Game, s.GameVersion.Text)
	if err != nil {
		return nil, err
	}
	set, err := input.Load(orHere(paths), s.With, s.Installed)
	if err != nil {
		return nil, err
	}
	for _, cause := range set.Skipped {
		a.say("schedlint: skipped %v", cause)
	}
	return &world{set, merge.Input{
		Mods: set.Mods, With: set.With, Game: data, Installed: s.Installed, Pins: pins, Tokens: s.Supplied.Tokens,
	}}, nil
}

// openPacks is openWorld for the commands that have nothing to do without a pack.
func (a *app) openPacks(paths []string, s *settings.Settings) (*world, error) {
	w, err := a.openWorld(paths, s)
	if err != nil || input.HasPack(w.Mods) {
		return w, err
	}
	w.Close()
	where := strings.Join(paths, ", ")
	if slices.Equal(orHere(paths), []string{"."}) {
		where = "this folder"
	}
	return nil, fmt.Errorf("no Content Patcher pack found in %s: a pack is a folder with a manifest.json and a content.json", where)
}

// openGame opens the data that --game names. By default that is the installed game, unless it is of another version.
func openGame(path, versionText string) (game.Data, error) {
	version, err := settings.ParseGameVersion(versionText)
	if err != nil {
		return nil, err
	}
	if path != "" && !strings.EqualFold(path, game.BuiltinSource) {
		return game.Open(input.Display(path), version)
	}
	if path == "" {
		if installed, found := game.Locate(game.HostEnvironment()); found {
			data, err := game.Open(installed, version)
			if err == nil {
				return data, nil
			} else if !errors.Is(err, game.ErrWrongVersion) {
				return nil, fmt.Errorf("%w; pass --game builtin to do without the installed game", err)
			}
		}
	}
	return game.Open(game.BuiltinSource, version)
}

// warnOfUnusedPins says which --set names changed nothing, since a typo there would otherwise pass unseen.
func (a *app) warnOfUnusedPins(names []string) {
	for _, name := range names {
		a.say("schedlint: --set %s changed nothing: neither the game nor these packs know that name", name)
	}
}
