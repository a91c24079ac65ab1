package usage

import (
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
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
	// Asset and Key are the text before and after the first colon, if HasColon.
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
		for _, played := range u.AnimationsOf(timeline.AnimationName(script.NPC, stop)) {
			if played.Dialogue.Text != "" {
				overridden = overridden.Or(played.Variant.Guard)
				u.addLine(Line{Script: script, Stop: stop, Played: played, Runs: played.Variant.Guard, Text: played.Reference()})
			}
		}
		if stop.HasDialogue {
			u.addLine(Line{Script: script, Stop: stop, Runs: overridden.Not(), Text: source.Concat(script.Slice(stop.Dialogue.At).Split(`"`)...)})
		}
	})
	return u.referenced
}

func (u *Usage) addLine(l Line) {
	if timeline.IsSilent(l.Text.Value) || strings.Contains(l.Text.Value, "{{") {
		return
	}
	l.NPC = l.Script.NPC
	if colon := strings.IndexByte(l.Text.Value, ':'); colon >= 0 {
		l.Asset, l.Key, l.HasColon = l.Text.Slice(0, colon), l.Text.Slice(colon+1, len(l.Text.Value)), true
	}
	l.Runs = l.Runs.And(timeline.Offered(l.NPC, l.Text.Value))
	if l.HasColon && merge.IsPackFile(l.Asset.Value) {
		u.referenced.inPackFiles = append(u.referenced.inPackFiles, l)
	} else {
		u.referenced.inAssets = append(u.referenced.inAssets, l)
	}
}
