package patch

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

var MidDaySwap = &check.Rule{
	ID:       "mid-day-swap",
	Severity: diag.Warning,
	Summary:  "A patch can change a schedule while the NPC is following it.",
	Doc: "With `Update` set to `OnLocationChange` or `OnTimeChange`, a patch whose conditions change during the day takes effect at once. " +
		"SMAPI then makes the NPC choose again and resume from the latest stop, on a route that starts somewhere else. " +
		"Without `Update` the change waits for the next morning.",
	Bad:  `"When": { "HasSeenEvent": "34" }, "Update": "OnLocationChange"`,
	Good: `"When": { "HasSeenEvent": "34" }`,
	Run: func(p *check.Pass) {
		for _, npc := range p.Used.NPCs {
			// SMAPI finds the NPC by the asset's name, which mainland Leo's is not.
			if !strings.EqualFold(npc.Asset.Name, merge.SchedulesFolder+npc.Name) {
				continue
			}
			for _, a := range slices.Concat(npc.Asset.Loads, npc.Asset.Edits) {
				checkUpdateRate(p, npc, a)
			}
		}
	},
}

func checkUpdateRate(p *check.Pass, npc *npcs.NPC, a *merge.Application) {
	for patch, inner := a.Patch, (*merge.Patch)(nil); patch != nil; patch, inner = patch.Parent, patch {
		if !patch.Body.OnTimeChange && !patch.Body.OnLocationChange {
			continue
		}
		guards := guardsOfResult(a)
		if inner != nil {
			guards = []state.Guard{inner.Reached}
		}
		if cause := changesByDay(p, patch, guards); cause != nil {
			c := check.AboutPatch(a, patch.Body.UpdateSpan)
			c.NPC, c.Asset, c.Runs = npc.Name, npc.Asset.Name, a.Guard.And(npc.Active)
			c.Cause = npc.Name
			p.Report(c.Say("this patch can swap %s's schedule in the middle of the day, when %s changes", npc.Name, cause.Name).
				WithEffect("%s drops the day's plan and resumes from the latest stop, often through walls or off the map", npc.Name).
				WithHelp(`remove "Update", so that the change waits for the next morning`))
		}
	}
}

// guardsOfResult gives what decides whether a patch applies, and which texts it writes.
func guardsOfResult(a *merge.Application) []state.Guard {
	guards := []state.Guard{a.Guard}
	for _, file := range a.Files() {
		guards = append(guards, file.Guard)
	}
	for template := range a.Body.Templates() {
		for _, form := range a.Expand(template) {
			guards = append(guards, form.Guard)
		}
	}
	return guards
}

// changesByDay finds a variable of the guards that play can change after the morning, and that the patch itself asks about.
func changesByDay(p *check.Pass, patch *merge.Patch, guards []state.Guard) *state.Variable {
	inherited := patch.Reached.Variables()
	for _, guard := range guards {
		for _, v := range guard.Variables() {
			isOption := strings.HasPrefix(v.Name, patch.Pack.ID+"/")
			overnight := v == p.World.Space.Year || strings.HasPrefix(v.Name, "DayEvent") || strings.HasPrefix(v.Name, "FarmType")
			if v.Kind != state.Free && !isOption && !overnight && !slices.Contains(inherited, v) {
				return v
			}
		}
	}
	return nil
}
