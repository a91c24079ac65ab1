package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/settings"
)

// ErrNoPack is the cause when the paths hold no pack.
var ErrNoPack = errors.New("no Content Patcher pack found")

// Mods is the mods and the game of one run, ready to merge. Its files stay open until Close.
type Mods struct {
	*input.Set
	// Input is what Run merges. A caller may swap its mods or its game.
	Input merge.Input

	job *Job
	// hasPack and hasOtherPack say whether the reported mods, and the others, hold a pack.
	hasPack, hasOtherPack bool
}

// Open reads the mods and the game, and fails if the paths hold no pack.
func (j *Job) Open(ctx context.Context) (*Mods, error) {
	m, err := j.openAny(ctx)
	if err != nil {
		return nil, err
	}
	if m.hasPack {
		m.tellSkipped()
		return m, nil
	}
	m.Close()
	if cause := m.WhyEmpty(OrHere(j.Options.Paths)); cause != nil {
		return nil, cause
	}
	where := strings.Join(j.Options.Paths, ", ")
	if slices.Equal(OrHere(j.Options.Paths), []string{"."}) {
		where = "this folder"
	}
	return nil, fmt.Errorf("%w in %s: a pack is a folder with a manifest.json and a content.json", ErrNoPack, where)
}

func (j *Job) openAny(ctx context.Context) (_ *Mods, err error) {
	var set *input.Set
	defer func() {
		if err != nil && set != nil {
			set.Close()
		}
	}()
	defer contain(ctx, &err)
	if j.disputed != nil {
		return nil, j.disputed
	}
	s := j.Settings
	pins, err := state.ParsePins(s.Set)
	if err != nil {
		return nil, err
	}
	data, err := j.openGame()
	if err != nil {
		return nil, err
	}
	set, err = input.Request{
		Disk: j.Options.Disk, Paths: OrHere(j.Options.Paths), With: s.With, Optional: s.WithOptional,
		Installed: s.Installed, Links: input.Links(j.followsLinks()),
	}.Load(ctx)
	if err != nil {
		return nil, err
	}
	return &Mods{Set: set, job: j, hasPack: input.HasPack(set.Mods), hasOtherPack: input.HasPack(set.With), Input: merge.Input{
		Mods: set.Mods, With: set.With, Game: data, Installed: s.Installed, Pins: pins, Tokens: s.Supplied.Tokens,
	}}, nil
}

// followsLinks is true in a player's Mods folder. A mod cannot claim to be one, and so have other files read.
func (j *Job) followsLinks() bool {
	trusted := j.Options.Installed != nil || !j.Settings.Foreign
	return j.followLinks || j.Settings.Installed && trusted && !j.Options.StayInside
}

func (m *Mods) tellSkipped() {
	for _, path := range m.Absent {
		m.job.notify("skipped %s, given as optional: no mod is there", path)
	}
	if gaps := m.Gaps(); len(gaps) > 0 {
		m.job.notify("skipped %s", input.Summarize(gaps))
	}
}

// Run does some work on the mods, with a budget of its own. Every merge and every use of its world belongs inside one.
func (m *Mods) Run(ctx context.Context, work func(merge.Input) error) (err error) {
	defer contain(ctx, &err)
	in := m.Input
	in.Meter = budget.NewMeter(ctx, len(in.Mods)+len(in.With))
	err = work(in)
	return cmp.Or(m.Err(), err)
}

func (j *Job) openGame() (game.Data, error) {
	path := j.Settings.Game
	switch {
	case j.Options.GameData != nil:
		return j.Options.GameData, nil
	case j.Options.Disk.IsReal():
	case path == "" || strings.EqualFold(path, game.BuiltinSource):
		path = game.BuiltinSource
	default:
		return nil, fmt.Errorf("%s: a run on given files uses the built-in catalogue, and reads no game", path)
	}
	return OpenGame(path, j.Settings.GameVersion.Text)
}

// OpenGame opens the data that --game names. By default that is the installed game, unless it is of another version.
func OpenGame(path, versionText string) (game.Data, error) {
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
