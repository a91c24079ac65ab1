package explain

import (
	"schedlint/internal/base/typo"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
)

// find gives the schedule that a villager follows, and why they are not in the game if they are not.
func find(cast *npcs.Cast, name string) (*npcs.NPC, *Absence, error) {
	npc := cast.Villager(name)
	if npc.Character != nil && holds(npc.Unlocked()) {
		return npc, nil, nil
	}

	// Only a merge over all states can tell an NPC who comes later from one who never does.
	in := cast.World.Input
	in.OneState, in.Pins = false, nil
	everyone := npcs.New(merge.New(in))
	later := everyone.Villager(name)
	switch {
	case later.Character != nil:
		npc = cast.Villager(later.Name)
		return npc, absenceOf(npc, later), nil
	case npc.Asset.Touched() || later.Asset.Touched():
		spelled, _ := merge.InFolder(later.Asset.Name, merge.SchedulesFolder)
		npc.Name = spelled
		return npc, nil, nil
	}
	// Newer mods put their ID before the name, which nobody wants to type.
	if full, ok := typo.WithPrefix(name, everyone.Characters()); ok {
		return find(cast, full)
	}
	return nil, nil, everyone.UnknownName(name)
}

// absenceOf takes one villager in this state and over all states.
func absenceOf(npc, later *npcs.NPC) *Absence {
	npc.Name = later.Name
	absence := &Absence{Reason: "no active patch adds " + npc.Name + " to " + merge.CharactersAsset}
	if npc.Character != nil {
		conditions := record.ReadCharacter(npc.Character.Variants[0].Text.Value).UnlockConditions
		absence.Reason = "the UnlockConditions " + quote(conditions) + " do not hold"
	}
	absence.Witness = later.Cast.World.Space.Witness(later.Unlocked()).Settings
	return absence
}
