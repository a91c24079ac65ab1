package game

import (
	"slices"

	"github.com/tidwall/gjson"

	"schedlint/internal/format/record"
	"schedlint/internal/format/tilemap"
)

// A catalogue of format 1 has no images but sprites, no festival spots, seats or water, and less of each NPC.
// The built-in catalogue supplies those, and the user's own facts stand.

// firstCharacterMembers is what format 1 kept of an entry of Data/Characters.
var firstCharacterMembers = []string{"Home", "UnlockConditions", "SpawnIfMissing", "Gender", "CanBeRomanced", "TextureName", "Size"}

func (c *catalog) completeFrom(newer *catalog) {
	c.newer = newer
	for id, member := range newer.members {
		if own, has := c.members[id]; member.kind == spriteMember && (!has || own.kind == nameMember) {
			c.members[id] = member
		}
	}
}

func (c *catalog) completeDictionary(old *Dictionary) {
	newer, ok := c.newer.Dictionary(old.Name)
	if !ok {
		return
	}
	byKey := make(map[string]Entry, len(newer.Entries))
	for _, entry := range newer.Entries {
		byKey[entry.Key] = entry
	}
	for i := range old.Entries {
		entry, twin := &old.Entries[i], byKey[old.Entries[i].Key]
		entry.Cues = twin.Cues
		switch newer.Name {
		case SeatsAsset:
			entry.Value = twin.Value
		case charactersAsset:
			for name, value := range gjson.Parse(twin.Value).ForEach {
				if slices.Contains(firstCharacterMembers, name.Str) {
					continue
				}
				if completed, failure := record.For(charactersAsset).SetEntry(entry.Value, nil, name.Str, value.Raw); failure == nil {
					entry.Value = completed
				}
			}
		}
	}
}

func (c *catalog) completeMap(asset string, old *tilemap.Map) *tilemap.Map {
	newer, err := c.newer.Map(asset)
	switch {
	case err != nil:
		return old
	case old.WalksLike(newer):
		return newer
	}
	old.ActorLayers = newer.ActorLayers
	return old
}
