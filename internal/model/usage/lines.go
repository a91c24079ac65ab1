package usage

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// A Line is a dialogue reference, from a stop or from an animation's entry.
type Line struct {
	Script *npcs.Script
	Stop   *schedule.WrittenStop
	// Played holds the reference. It is nil if the stop does.
	Played *Animation
	NPC    *npcs.NPC
	// Runs holds where the stop offers this line, and not another or none.
	Runs state.Guard
	Text source.Text
	// Asset and Key are the text before and after the first colon, if hasColon.
	Asset, Key source.Text
	HasColon   bool
}

// Lines lists every reference that the game looks up in an asset.
func (u *Usage) Lines() []Line { return u.references().inAssets }

// PackFileLines lists the references that name a pack's file through InternalAssetKey, which we do not read.
func (u *Usage) PackFileLines() []Line { return u.references().inPackFiles }

type references struct{ inAssets, inPackFiles []Line }

func (u *Usage) references() *references {
	if u.referenced != nil {
		return u.referenced
	}
	u.referenced = &references{}
	u.EachPerformedStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
		overridden := state.Never
		for _, played := range u.AnimationsOf(stop.Animation.Text) {
			if word := played.Dialogue; word.Text != "" {
				overridden = overridden.Or(played.Variant.Guard)
				u.addLine(Line{Script: script, Stop: stop, Played: played, Runs: played.Variant.Guard, Text: played.Variant.Text.Slice(word.At.Start, word.At.End)})
			}
		}
		if stop.HasDialogue {
			u.addLine(Line{Script: script, Stop: stop, Runs: overridden.Not(), Text: source.Concat(script.Slice(stop.Dialogue.At).Split(`"`)...)})
		}
	})
	return u.referenced
}

func (u *Usage) addLine(l Line) {
	if strings.EqualFold(l.Text.Value, "silent") || strings.Contains(l.Text.Value, "{{") {
		return
	}
	l.NPC = l.Script.NPC
	if colon := strings.IndexByte(l.Text.Value, ':'); colon >= 0 {
		l.Asset, l.Key, l.HasColon = l.Text.Slice(0, colon), l.Text.Slice(colon+1, len(l.Text.Value)), true
	}
	if strings.Contains(l.Text.Value, "marriage") {
		l.Runs = l.Runs.And(u.World.Space.Married(l.NPC.Name))
	}
	if l.HasColon && merge.IsPackFile(l.Asset.Value) {
		u.referenced.inPackFiles = append(u.referenced.inPackFiles, l)
	} else {
		u.referenced.inAssets = append(u.referenced.inAssets, l)
	}
}

// HasLine holds where the game finds a text for a key, at some time of day.
func (u *Usage) HasLine(asset *merge.Asset, key, npc string) state.Guard {
	present := asset.Has(key)
	if present == state.Always {
		return present
	}
	space := u.World.Space
	if u.Cast.Version != schedule.V15 {
		present = present.Or(asset.Has(key + ".desktop"))
		for _, status := range []string{"Friendly", "Dating", "Engaged", "Married"} {
			if has := asset.Has(key + "_" + status); has != state.Never {
				names, guards := space.Relationships(npc)
				now := guards[slices.Index(names, status)]
				if status == "Friendly" {
					// Talking to an NPC is meeting them.
					now = now.Or(guards[slices.Index(names, "Unmet")])
				}
				present = present.Or(has.And(now))
			}
		}
	}
	// The game falls back to the English asset, which patches for one translation leave alone.
	if slices.ContainsFunc(slices.Concat(asset.Loads, asset.Edits), func(a *merge.Application) bool { return a.Body.TargetLocale != nil }) {
		present = present.Or(present.Given(state.Assignment{space.Language(): 0}))
	}
	return present.ForSome(state.Moment)
}
