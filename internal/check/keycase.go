package check

import (
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var keyCaseClash = &Rule{
	ID:       "key-case-clash",
	Severity: diag.Error,
	Summary:  "Two keys of one schedule differ only by capital letters.",
	Doc: "Content Patcher minds the case of keys, so an edit to `Spring` adds a second key beside `spring`. " +
		"Game 1.6 then logs \"failed loading schedule file\" and finds only the keys that are spelled exactly as it asks for them.",
	Bad:  `{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "Entries": { "Spring": "900 Town 40 66 2" } }`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "Entries": { "spring": "900 Town 40 66 2" } }`,
	Run: func(p *Pass) {
		if p.Cast.Version == schedule.V15 {
			return
		}
		for _, npc := range p.NPCs {
			for _, entry := range npc.Asset.Entries {
				first := npc.Spellings(entry.Key)[0]
				if first == entry {
					continue
				}
				for _, variant := range entry.Variants {
					for _, twin := range first.Variants {
						write, other := variant.Writes[0], twin.Writes[0]
						c := aboutWrite(npc.Asset, entry, write)
						c.NPC, c.Runs, c.Fault = npc.Name, npc.Active.And(variant.Guard), twin.Guard
						c = c.say("%s has both a %s and a %s schedule", npc.Name, quote(entry.Key), quote(first.Key)).
							effect("the game logs an error, and no longer finds any key of %s whose capitals differ from its own spelling", npc.Name).
							help("spell both keys %s", quote(first.Key))
						if other.Pack() == write.Pack() {
							c = c.also(other.Pack(), other.Key, "%s is set here", quote(first.Key))
						} else if other.By == nil && write.Key.Content() == entry.Key {
							c.Fix = &diag.Fix{Span: write.Key, Replacement: escapeJSON(first.Key)}
						}
						p.Report(c.between(other, other.Key, "sets the other key"))
					}
				}
			}
		}
	},
}
