package script

import (
	"schedlint/internal/check"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var KeyCaseClash = &check.Rule{
	ID:       "key-case-clash",
	Severity: diag.Error,
	Summary:  "Two keys of one schedule differ only by capital letters.",
	Doc: "Content Patcher minds the case of keys, so an edit to `Spring` adds a second key beside `spring`. " +
		"Game 1.6 then logs \"failed loading schedule file\" and finds only the keys that are spelled exactly as it asks for them.",
	Bad:  `{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "Entries": { "Spring": "900 Town 40 66 2" } }`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "Entries": { "spring": "900 Town 40 66 2" } }`,
	Run: func(p *check.Pass) {
		if p.Cast.Version == schedule.V15 {
			return
		}
		for _, npc := range p.Used.NPCs {
			for _, entry := range npc.Asset.Entries {
				first := npc.Spellings(entry.Key)[0]
				if first == entry {
					continue
				}
				for _, variant := range entry.Variants {
					for _, twin := range first.Variants {
						write, other := variant.Writes[0], twin.Writes[0]
						c := check.AboutWrite(npc.Asset, entry, write)
						c.NPC, c.Runs, c.Fault = npc.Name, npc.Active.And(variant.Guard), twin.Guard
						c = c.Say("%s has both a %s and a %s schedule", npc.Name, check.Quote(entry.Key), check.Quote(first.Key)).
							WithEffect("the game logs an error, and no longer finds any key of %s whose capitals differ from its own spelling", npc.Name).
							WithHelp("spell both keys %s", check.Quote(first.Key))
						if other.Pack() == write.Pack() {
							c = c.Also(other.Pack(), other.Key, "%s is set here", check.Quote(first.Key))
						} else if other.By == nil && write.Key.Content() == entry.Key {
							c.Fix = &diag.Fix{Span: write.Key, Replacement: check.EscapeJSON(first.Key)}
						}
						p.Report(c.Between(other, other.Key, "sets the other key"))
					}
				}
			}
		}
	},
}
