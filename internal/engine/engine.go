// Package engine puts a run together: settings, game, mods, merge, rules. Every front end goes through it.
// No panic leaves it, and a cancelled context ends a run with that context's error.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/game"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/settings"
)

// Version is schedlint's version, where the build names no other.
const Version = "0.1.0"

// NoSettings, as Options.Settings, reads no settings file.
const NoSettings = "none"

// Options says what to run on. What it leaves empty is up to the settings file.
type Options struct {
	// Disk holds every path. Nil is the computer's own files.
	Disk input.Disk
	// Paths are reported on, and With are only merged with. No Paths means the current folder.
	Paths, With []string
	// WithOptional is as With, but a path that holds no mod is skipped.
	WithOptional []string
	// Game is a game folder, a catalogue or "builtin". Only a real Disk has any but the last.
	Game, GameVersion string
	// GameData, if set, is a game that is open already, and is used in place of those.
	GameData game.Data
	// Installed says whether Paths is a player's whole Mods folder.
	Installed *bool
	// Set pins parts of the game state, as NAME=VALUE.
	Set []string
	// Settings is the settings file, or NoSettings. The default is the nearest from Paths upwards.
	Settings string
	Baseline string
	// NoBaseline leaves even the baseline of the settings unread.
	NoBaseline bool
	// StayInside follows no link out of a folder, even in a player's Mods folder.
	StayInside bool
	// NPCs narrows a check to what concerns them.
	NPCs []string
	// Calendars asks a check for what only the HTML page shows.
	Calendars bool
	// Release says that the mods are checked as players will get them, so that no image may be left out.
	Release bool
	// Tool replaces Version in results.
	Tool string
	// Notify, if set, hears what the user should know and no result holds. Progress hears each step begin.
	Notify, Progress func(text string)
}

// A Job is options with their settings read. It can be run any number of times, and reads the mods anew each time.
type Job struct {
	Options Options
	// Settings is the settings file with the options laid over it.
	Settings *settings.Settings

	scopes []scope
	// disputed is set where the paths have several settings files, which only Check can serve.
	disputed    error
	followLinks bool
}

// New reads the settings for some options.
func New(o Options) (_ *Job, err error) {
	defer contain(context.Background(), &err)
	if o.Disk == nil {
		o.Disk = input.Real{}
	}
	if whole := strings.Join(o.Paths, " "); len(o.Paths) > 1 && !input.Exists(o.Disk, o.Paths[0]) && input.Exists(o.Disk, whole) {
		return nil, fmt.Errorf(`%s: no such file or folder; put the path in quotes: "%s"`, o.Paths[0], whole)
	}
	scopes, err := readScopes(o)
	if err != nil {
		return nil, err
	}
	j := &Job{Options: o, Settings: scopes[0].settings, scopes: scopes}
	if len(scopes) > 1 && scopes[1].settings.Path != "" {
		j.Settings = o.over(&settings.Settings{})
		j.disputed = differentSettings(scopes)
	}
	return j, nil
}

// AllSettings gives the settings of each group of paths that share a file, or have none.
func (j *Job) AllSettings() []*settings.Settings {
	var all []*settings.Settings
	for _, s := range j.scopes {
		all = append(all, s.settings)
	}
	return all
}

// OrHere gives the current folder in place of no paths.
func OrHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}

func (j *Job) notify(format string, args ...any) {
	if j.Options.Notify != nil {
		j.Options.Notify(fmt.Sprintf(format, args...))
	}
}

func (j *Job) begin(step string) {
	if j.Options.Progress != nil {
		j.Options.Progress(step)
	}
}

// A Crash is a panic in the engine: a fault of schedlint's, not of the input.
type Crash struct {
	Cause any
	Stack string
}

func (c *Crash) Error() string {
	cause, _, _ := strings.Cut(fmt.Sprint(c.Cause), "\n")
	return "schedlint stopped at a fault of its own, which is not your mod's: " + cause
}

// contain, when deferred, turns a spent budget, a cancelled context or a panic into an error.
func contain(ctx context.Context, err *error) {
	switch cause := recover().(type) {
	case nil:
	case *budget.Error:
		*err = cause
	default:
		*err = &Crash{cause, fmt.Sprintf("%v\n\n%s", cause, debug.Stack())}
	}
	// Files that could not be read after the cancel make any result worthless.
	*err = cmp.Or(ctx.Err(), *err)
}

// UnusedPinNotice says that a pin changed nothing, since a typo there would otherwise pass unseen.
func UnusedPinNotice(pin diag.UnusedPin) string {
	reason := "neither the game nor these packs know that name"
	if pin.NPC != "" {
		reason = "there is no NPC called " + pin.NPC
	}
	if pin.Meant != "" {
		reason += "; did you mean " + pin.Meant + "?"
	}
	return "--set " + pin.Setting + " changed nothing: " + reason
}
