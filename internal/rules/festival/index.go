package festival

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// DroppedIndex is a replaced entry of one of the game's villagers that loses their festival spots.
var DroppedIndex = &check.Rule{
	ID:       "dropped-festival-index",
	Severity: diag.Warning,
	Summary:  "A pack replaces a villager's whole entry, and leaves out `FestivalVanillaActorIndex`.",
	Doc: "The festival maps name the game's villagers by that number, so without it the villager is at no festival. " +
		"Change single fields with `Fields` or `TargetField`, or copy the number into your entry. " +
		"Nothing is reported if the entry sets it to -1, if the villager is not social, or if a festival's list has them.",
	Bad:  `"Entries": { "Evelyn": { "DisplayName": "Evelyn", "Manner": "Rude" } }`,
	Good: `"Fields": { "Evelyn": { "Manner": "Rude" } }`,
	Run: func(p *check.Pass) {
		characters := p.World.Asset(merge.CharactersAsset)
		base, ok := p.World.Game.Dictionary(merge.CharactersAsset)
		if !ok || len(p.Festivals.All) == 0 {
			return
		}
		for _, original := range base.Entries {
			entry := characters.Entry(original.Key)
			for _, variant := range entry.Variants {
				c := check.AboutWrite(characters, entry, variant.Writes[0])
				if !p.IsChecked(c) || variant.Gap != nil || strings.Contains(variant.Text.Value, "FestivalVanillaActorIndex") {
					continue
				}
				index := record.ReadCharacter(original.Value).ActorIndex
				if index < 0 || !record.ReadCharacter(variant.Text.Value).Social() {
					continue
				}
				c.NPC, c.Key, c.Runs, c.Fault = entry.Key, "", variant.Guard, droppedFrom(p, entry.Key, index)
				p.Report(c.Say("this replaces the whole entry of %s, and leaves out FestivalVanillaActorIndex", entry.Key).WithEffect("%s is at no festival", entry.Key).
					WithHelp(`add "FestivalVanillaActorIndex": %d, or change single fields with "Fields"`, index))
			}
		}
	},
}

// droppedFrom holds at the festivals whose maps have an index, unless some list has the NPC, which shows that the author knows.
func droppedFrom(p *check.Pass, npc string, index int) state.Guard {
	dropped := state.Never
	for _, f := range p.Festivals.All {
		for _, scene := range f.Scenes() {
			if slices.ContainsFunc(scene.Listed, func(l festivals.Listed) bool { return l.NPC == npc }) {
				return state.Never
			}
			if scene.Indexes[index] {
				dropped = dropped.Or(scene.Guard.And(p.Festivals.CanAttend(npc)))
			}
		}
	}
	return dropped
}
