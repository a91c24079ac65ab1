package engine

import (
	"context"
	"errors"
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/view/explain"
)

// Day works out one NPC's day. With no pack, that is the base game's.
func (j *Job) Day(ctx context.Context, npc string) (*explain.Day, error) {
	mods, err := j.openAny(ctx)
	if err != nil {
		return nil, err
	}
	defer mods.Close()
	if cause := mods.WhyEmpty(j.Options.Paths); cause != nil && !mods.hasPack {
		return nil, cause
	}
	mods.tellSkipped()
	return mods.Day(ctx, npc)
}

// Day works out one NPC's day, in the state that Input pins.
func (m *Mods) Day(ctx context.Context, npc string) (*explain.Day, error) {
	var day *explain.Day
	j := m.job
	err := m.Run(ctx, func(in merge.Input) (err error) {
		if !m.hasPack && !m.hasOtherPack {
			if !explain.HasScripts(in.Game) {
				return errors.New("no Content Patcher pack found, and the catalogue holds none of the game's own schedules: " +
					"give a pack's folder after the NPC's name, or pass the game's folder with --game")
			}
			if paths := j.Options.Paths; len(paths) > 0 {
				j.notify("no Content Patcher pack found in %s, so this is the base game", strings.Join(paths, ", "))
			}
		}
		j.begin("Merging")
		day, err = explain.Explain(explain.Input{Input: in, Supplied: j.Supplied(), Set: j.Settings.Set}, npc)
		return err
	})
	if err != nil {
		return nil, err
	}
	return day, nil
}
