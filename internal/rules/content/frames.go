package content

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var FrameOffSheet = &check.Rule{
	ID:       "frame-off-sheet",
	Severity: diag.Warning,
	Summary:  "An animation uses a frame that the NPC's sprite sheet does not have.",
	Doc: "Frames count from 0, left to right and then down, so a sheet of 64 by 128 pixels has frames 0 to 15. " +
		"Most of the game's villagers have a second sheet for winter, which needs the new frames too. " +
		"Nothing is reported where an image is not at hand.",
	Bad:  `"wren_read": "16/16 170/16"`,
	Good: `"wren_read": "16/16 17/16"`,
	Run: func(p *check.Pass) {
		sheets := newSheets(p.World)
		outfits := map[*npcs.NPC][]outfit{}
		p.Used.EachPlayedAnimation(func(script *npcs.Script, stop *schedule.WrittenStop, played *usage.Animation) {
			npc := script.NPC
			if _, known := outfits[npc]; !known {
				outfits[npc] = outfitsOf(p, npc, sheets)
			}
			for _, worn := range outfits[npc] {
				beyond := func(frame schedule.Frame) bool { return frame.Number >= worn.frames }
				if !slices.ContainsFunc(played.Frames, beyond) {
					continue
				}
				var known bool
				if worn.frames, known = worn.mostFrames(npc, sheets); known && slices.ContainsFunc(played.Frames, beyond) {
					reportFrame(p, script, stop, played, played.Frames[slices.IndexFunc(played.Frames, beyond)], worn)
					return
				}
			}
		})
	},
}

// An outfit is a sprite sheet that an NPC wears in some states.
type outfit struct {
	asset string
	guard state.Guard
	frame pixels
	// frames is how many the sheet holds before any EditImage patch.
	frames int
	// seasonal marks the base game's winter sheet.
	seasonal bool
}

// outfitsOf leaves out the sheets whose size is not known.
func outfitsOf(p *check.Pass, npc *npcs.NPC, sheets *sheets) []outfit {
	if npc.Character == nil {
		return nil
	}
	var outfits []outfit
	add := func(worn outfit) {
		if size, known := sheets.loaded(worn.asset); known && worn.frame.width > 0 && worn.frame.height > 0 {
			worn.frames = size.frames(worn.frame)
			outfits = append(outfits, worn)
		}
	}
	for _, variant := range npc.Character.Variants {
		if variant.Gap != nil {
			continue
		}
		character := record.ReadCharacter(variant.Text.Value)
		worn := outfit{asset: merge.SpritesFolder + npc.Name, guard: variant.Guard, frame: pixels{character.Width, character.Height}}
		if character.TextureName != "" {
			worn.asset = contentpatcher.AssetName(merge.SpritesFolder + character.TextureName)
		}
		add(worn)
		if worn.asset += "_Winter"; variant.Writes[0].By == nil && p.World.Game.Has(worn.asset) {
			worn.guard, worn.seasonal = worn.guard.And(p.World.Space.Season.Is("winter")), true
			add(worn)
		}
	}
	return outfits
}

// mostFrames is the most that the NPC can have: with every edit of the sheet, or in any appearance that a pack adds.
func (o outfit) mostFrames(npc *npcs.NPC, sheets *sheets) (int, bool) {
	own, known := sheets.edited(o.asset)
	if !known {
		return 0, false
	}
	others, known := sheets.appearances(npc.Name)
	most := own.frames(o.frame)
	for _, asset := range others {
		size, sized := sheets.edited(asset)
		most, known = max(most, size.frames(o.frame)), known && sized
	}
	return most, known
}

func reportFrame(p *check.Pass, script *npcs.Script, stop *schedule.WrittenStop, played *usage.Animation, frame schedule.Frame, worn outfit) {
	name, use := played.Entry.Key, p.AboutStop(script, stop, stop.At)
	c := p.AboutAnimation(script, stop, played, played.Variant.Text.SpanOf(frame.At.Start, frame.At.End))
	if c.Mod == nil {
		// The animation is the game's, so the fault is to give it to this NPC.
		if worn.seasonal || stop.Animation.Text == "" {
			return
		}
		c = p.AboutStop(script, stop, stop.Animation.At)
		c.Runs = c.Runs.And(played.Variant.Guard)
	} else if use.Patch != nil {
		c = c.Also(use.Patch.Pack, use.Span, "%s plays it", use.ScheduleName())
	}
	if c.Fault = worn.guard; !p.IsChecked(c) || !c.Runs.Overlaps(c.Fault) {
		return
	}
	loadsSheet := slices.ContainsFunc(p.World.PatchesFor(worn.asset), func(patch *merge.Patch) bool { return patch.Pack == c.Patch.Pack })
	if !loadsSheet && p.Mods.MayBeSupplied(c.Patch, c.Runs) {
		asked, _ := p.Mods.AskedFor(c.Patch)
		required := p.Mods.SuppliersOf(c.Patch.Pack)
		mods := state.List(slices.Concat(asked, required.Unseen, required.Code), "or")
		p.Unverified(c, diag.AbsentMod, name, fmt.Sprintf("frame %d of %s may come from %s", frame.Number, worn.asset, mods), "pass "+mods+" with --with")
		return
	}
	c.Cause = name + " " + strings.ToLower(worn.asset)
	p.Report(c.Say("the animation %s uses frame %d, but %s has only frames 0 to %d", check.Quote(name), frame.Number, worn.asset, worn.frames-1).
		WithEffect("%s turns invisible or shows the wrong picture", c.NPC).WithHelp("correct the number, or add rows to the bottom of the sheet"))
}
