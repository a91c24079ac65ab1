// Package usage says what the schedules use: whose days packs can change, the lines and animations
// that their stops name, and the patches that supply those.
package usage

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Usage is the part of a merged world that schedules depend on. Each fact is worked out when first needed.
type Usage struct {
	World    *merge.World
	Cast     *npcs.Cast
	Supplied mods.Supplied
	// NPCs are those whose days a pack can change.
	NPCs []*npcs.NPC
	// Scripts are theirs that have a text, from any author.
	Scripts []*npcs.Script

	animations map[string][]*Animation
	locations  []string
	referenced *references
	relevant   *Relevant
	slips      []TargetSlip
	// walkedOn holds the lower-case names of the maps that decide some pack's walk.
	walkedOn map[string]bool
}

// New works out whose days the packs can change.
func New(cast *npcs.Cast, supplied mods.Supplied) *Usage {
	u := &Usage{World: cast.World, Cast: cast, Supplied: supplied, animations: map[string][]*Animation{}, walkedOn: map[string]bool{}}
	u.NPCs = u.affectedNPCs()
	for _, npc := range u.NPCs {
		for _, script := range npc.Scripts {
			if script.Parsed != nil {
				u.Scripts = append(u.Scripts, script)
			}
			u.Scripts = append(u.Scripts, script.Fragments...)
		}
	}
	return u
}

// breaksBaseAnimation reports whether a pack gives one of the game's animations an entry that cannot be read.
func (u *Usage) breaksBaseAnimation() bool {
	return slices.ContainsFunc(u.World.Asset(merge.AnimationsAsset).Entries, func(entry *merge.Entry) bool {
		return entry.Writes[0].By == nil && len(entry.Writes) > 1 &&
			slices.ContainsFunc(u.AnimationsOf(entry.Key), func(a *Animation) bool { return len(a.Faults) > 0 })
	})
}

// affectedNPCs gives those whose schedules packs write to, and the base NPCs from whom a pack may have taken something.
func (u *Usage) affectedNPCs() []*npcs.NPC {
	npcs := u.Cast.Touched()
	everyone := u.World.Asset(merge.AnimationsAsset).LosesBaseEntries() || u.World.Asset(merge.LocationsAsset).LosesBaseEntries() || u.breaksBaseAnimation()
	for _, name := range u.Cast.ScheduleNames() {
		lines := merge.LinesFolder + name
		if everyone || len(u.World.PatchesFor(lines)) > 0 && u.World.Asset(lines).LosesBaseEntries() {
			if npc := u.Cast.NPC(name); !slices.Contains(npcs, npc) {
				npcs = append(npcs, npc)
			}
		}
	}
	return npcs
}

// EachPerformedStop visits the stops whose animation and dialogue the game uses, and reads as the author meant.
func (u *Usage) EachPerformedStop(visit func(script *npcs.Script, stop *schedule.WrittenStop)) {
	u.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
		if stop.Time == 0 || stop.Animation.Text == "" && !stop.HasDialogue && !stop.Bed {
			return
		}
		if how, _ := u.Misread(script, stop); how == ReadRightly {
			visit(script, stop)
		}
	})
}

// EachStop visits every stop that parsed, in every script.
func (u *Usage) EachStop(visit func(script *npcs.Script, stop *schedule.WrittenStop)) {
	for _, script := range u.Scripts {
		for _, stop := range script.Parsed.Stops {
			visit(script, stop)
		}
	}
}

// LacksLocation reports whether a location is absent in some state, and the settings do not declare it.
func (u *Usage) LacksLocation(name string) bool {
	return u.Cast.LocationExists(name) != state.Always && !u.Supplied.HasLocation(name) && !strings.Contains(name, "{{")
}

// LocationNames lists the locations that exist in some state.
func (u *Usage) LocationNames() []string {
	if u.locations == nil {
		u.locations = u.Cast.Locations()
	}
	return u.locations
}

// MarkWalkedOn records that a map decides some pack's walk.
func (u *Usage) MarkWalkedOn(asset string) { u.walkedOn[strings.ToLower(asset)] = true }

// MarkNeeded records that an NPC cannot do without an image or a map, so that its patches matter as those of a walk's map do.
func (u *Usage) MarkNeeded(asset string) { u.MarkWalkedOn(asset) }

// IsWalkedOn reports whether MarkWalkedOn was given the map.
func (u *Usage) IsWalkedOn(asset string) bool { return u.walkedOn[strings.ToLower(asset)] }

// MapPatches picks, of the patches that change tiles or warps, those of checked packs on maps that decide some walk.
// It adds the Includes above them.
func (u *Usage) MapPatches(changes []*merge.Application) []*merge.Patch {
	var patches []*merge.Patch
	seen := map[source.Span]bool{}
	for _, a := range changes {
		for patch := a.Patch; patch != nil && a.Pack.Checked && u.IsWalkedOn(a.Asset) && !seen[patch.Span]; patch = patch.Parent {
			seen[patch.Span], patches = true, append(patches, patch)
		}
	}
	return patches
}
