package npcs

import (
	"schedlint/internal/format/record"
	"schedlint/internal/model/state"
)

// Unlocked holds where the game lets the villager appear. That is nowhere if Data/Characters lacks them.
func (n *NPC) Unlocked() state.Guard {
	where := state.Never
	if n.Character != nil {
		for _, variant := range n.Character.Variants {
			conditions := record.ReadCharacter(variant.Text.Value).UnlockConditions
			where = where.Or(variant.Guard.And(n.Cast.World.Space.GameQuerySoFar(conditions)))
		}
	}
	return where
}
