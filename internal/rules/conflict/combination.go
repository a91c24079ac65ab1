package conflict

import (
	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/model/npcs"
	"schedlint/internal/result/diag"
)

var InCombination = &check.Rule{
	ID:       check.CombinationID,
	Severity: diag.Error,
	Summary:  "Two mods that each work alone break a schedule together.",
	Doc: "One mod removes or replaces a key, line, animation or location that the other's schedule uses, " +
		"or both add stops to one script and the times collide. The finding has the level of the fault and names both mods. " +
		"Either author can guard the patch with HasMod; a mod that loads a whole asset can use EditData instead.",
	Bad:  `{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": { "market": null } }`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": { "market": null },` + "\n" + `  "When": { "HasMod |contains=Other.Mod": false } }`,
}

// reportStrandedEdits reports the text that a pack adds to a script which another pack's Load leaves out.
func reportStrandedEdits(p *check.Pass, npc *npcs.NPC) {
	if len(npc.Asset.Loads) == 0 || !isContested(npc.Asset) {
		return
	}
	for _, script := range npc.Scripts {
		first := script.Variant.Writes[0]
		if !first.Partial {
			continue
		}
		for _, gone := range npc.Asset.Removals(script.Entry.Key) {
			c := check.AboutWrite(npc.Asset, script.Entry, first)
			if c.NPC, c.Runs, c.Fault = npc.Name, script.Runs, gone.Guard; gone.By.Action == contentpatcher.Load && c.Runs.Overlaps(c.Fault) {
				c = c.WithEffect("the text that was meant to be added becomes the whole of %s", c.ScheduleName())
				p.ReportRemoval(c, check.Need{Kind: "entry", Name: c.Key, In: npc.Asset}, gone)
			}
		}
	}
}
