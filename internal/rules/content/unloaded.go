package content

import (
	"cmp"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

var EditWithoutLoad = &check.Rule{
	ID:       "edit-without-load",
	Severity: diag.Error,
	Summary:  "A patch edits a schedule, or its lines, but nothing loads that asset.",
	Doc: "EditData never creates an asset. If neither the game nor a Load supplies it, the edits never run and nothing is logged. " +
		"Load a file that holds just `{}` first. It is a note for lines that no stop uses.",
	Bad: `{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": { "spring": "900 Town 40 66 2" } }`,
	Good: `{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "assets/blank.json" },` + "\n" +
		`{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": { "spring": "900 Town 40 66 2" } }`,
	Run: func(p *check.Pass) {
		for _, npc := range p.Used.NPCs {
			for _, edit := range npc.Asset.Edits {
				if npc.Character == nil || npc.Asset.Exists == state.Always || p.Supplied.HasAsset(npc.Asset.Name) {
					continue
				}
				use := check.Claim{Runs: edit.Guard.And(npc.Character.Present), Fault: npc.Asset.Exists.Not()}
				use.NPC = npc.Name
				// A conditional Load of real scripts, unlike one of a blank file, says when the NPC is meant to have a schedule.
				if loadsScripts(npc.Asset) {
					use = use.LowerTo(diag.Warning)
				}
				// An edit to another mod's NPC is meant to do nothing without that mod.
				if npc.Asset.Exists == state.Never || npc.Asset.LoadedBy(edit.Patch) {
					reportUnloaded(p, npc.Asset, edit, use.WithEffect("%s has no schedule, and stands at home all day", npc.Name))
				}
			}
		}
		for _, asset := range p.World.Merged() {
			if name, lines := merge.InFolder(asset.Name, merge.LinesFolder); lines && asset.Exists == state.Never && !p.Supplied.HasAsset(asset.Name) && p.Used.MeantTarget(asset.Name) == "" {
				for _, edit := range asset.Edits {
					use := check.Claim{Runs: edit.Guard, Fault: state.Always, AtMost: diag.Note, Idle: "no stop that we can see uses these lines"}
					use.NPC = name
					reportUnloaded(p, asset, edit, use.WithEffect("the game will not find them"))
				}
			}
		}
	},
}

func loadsScripts(asset *merge.Asset) bool {
	return slices.ContainsFunc(asset.Entries, func(entry *merge.Entry) bool { return entry.Writes[0].Action == result.Load })
}

// editBehind finds the edit with which a pack means to supply the line of one of its stops.
func editBehind(asset *merge.Asset, use check.Claim) *merge.Application {
	var first *merge.Application
	for _, edit := range asset.Edits {
		if use.Patch == nil || edit.Pack != use.Patch.Pack || edit.Guard == state.Never {
			continue
		}
		if use.Runs.Implies(edit.Guard) {
			return edit
		}
		first = cmp.Or(first, edit)
	}
	return first
}

// reportUnloaded blames an edit for an asset that a use of it finds missing.
func reportUnloaded(p *check.Pass, asset *merge.Asset, edit *merge.Application, use check.Claim) {
	c := check.AboutPatch(edit, edit.Target.Text.Span()).ForStopOf(use)
	c.NPC, c.Asset, c.Runs, c.Fault = use.NPC, asset.Name, use.Runs, use.Fault
	c.Idle, c.Effect, c.As, c.AtMost = use.Idle, use.Effect, use.As, use.AtMost
	for _, entry := range asset.Entries {
		if c.Key == "" && slices.ContainsFunc(entry.Writes, func(write *merge.Write) bool { return write.By == edit }) {
			c.Key = entry.Key
		}
	}
	needAsset(p, c.Say("this patch edits %s, which nothing loads", asset.Name).
		WithHelp(`add a Load patch with this Target, from a file that holds just {}`), asset)
}

var UnknownNPC = &check.Rule{
	ID:       "unknown-npc",
	Severity: diag.Warning,
	Summary:  "A schedule belongs to an NPC who does not exist.",
	Doc: "The last part of a schedule's Target must be the NPC's key in `Data/Characters`, which is not always the name that players see. " +
		"Otherwise the game never asks for the schedule. In a pack of Format 2.0 or later, `Data/NPCDispositions` no longer adds NPCs.",
	Bad:  `"Target": "Characters/schedules/Abigial"`,
	Good: `"Target": "Characters/schedules/Abigail"`,
	Run: func(p *check.Pass) {
		for _, npc := range p.Used.NPCs {
			if npc.Character == nil && !npc.Asset.InBase && !p.Supplied.HasAsset(npc.Asset.Name) && p.Used.MeantTarget(npc.Asset.Name) == "" {
				for _, patch := range slices.Concat(npc.Asset.Loads, npc.Asset.Edits) {
					reportUnknownNPC(p, npc, patch)
				}
			}
		}
	},
}

func reportUnknownNPC(p *check.Pass, npc *npcs.NPC, patch *merge.Application) {
	c := check.AboutPatch(patch, patch.Target.Text.Span())
	c.NPC, c.Asset = npc.Name, npc.Asset.Name
	c = c.Say("this patch gives a schedule to %s, but no NPC has that name", check.Quote(npc.Name)).
		WithEffect("the game never asks for the schedule").
		WithHelp(`use the NPC's key in Data/Characters; for another mod's NPC, add "HasMod" to the patch's When`)
	p.ReportMissing(check.Need{Claim: c, Kind: "NPC", Setting: "assets", Name: npc.Name, In: p.World.Asset(merge.CharactersAsset), Known: p.Cast.Characters})
}
