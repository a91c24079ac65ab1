package villager

import (
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// ScheduleLoadedInPlay finds a schedule whose Load turns on after the NPC has looked for it.
var ScheduleLoadedInPlay = &check.Rule{
	ID:       "schedule-loaded-in-play",
	Severity: diag.Warning,
	Summary:  "A schedule's Load starts to apply while the NPC is already there.",
	Doc: "An NPC who finds no schedule asset does not look again until the save is next loaded. `UnlockConditions` that turn true on the same day do not help: " +
		"the NPC spawns overnight, before Content Patcher updates. Load the schedule with no `When`, and put the conditions on `EditData` patches. " +
		"One `When` on both the NPC's entry and the Load is safe too.",
	Bad:  `{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "assets/schedule.json", "When": { "HasSeenEvent": "191393" } }`,
	Good: blankSchedule,
	Run:  run(func(v *checker) { v.eachSpawning(v.checkScheduleLoad) }),
}

func (v *checker) checkScheduleLoad(r *npcs.Record) {
	asset := v.World.Asset(merge.SchedulesFolder + r.Name)
	if asset.Exists == state.Always || asset.Exists == state.Never {
		return
	}
	lacking := r.Variant.Guard.Without(asset.Exists)
	// An edit that applies while there is no asset has a finding of its own, and so has a Load that fails.
	if slices.ContainsFunc(asset.Edits, func(edit *merge.Application) bool { return edit.Guard.Overlaps(lacking) }) || v.hasLostPatches(asset.Name) {
		return
	}
	for _, load := range asset.Loads {
		turnedOn := load.Wins.And(v.World.Space.After(lacking))
		// A Load that may come before the NPC's arrival is in time.
		if !turnedOn.Possible() || !turnedOn.And(r.Variant.Guard).Implies(r.Spawns) {
			continue
		}
		c := check.AboutPatch(load, load.Target.Text.Span())
		c.NPC, c.Runs, c.Fault, c.Cause = r.Name, r.Spawns, turnedOn, r.Name
		v.Report(c.Say("%s's schedule is loaded only when %s, which can come true in play", r.Name, conditionOf(load)).
			WithEffect("%s has found no schedule by then, and stands still until the save is loaded again", r.Name).
			WithHelp("remove this patch's When; to hold %s back until then, use UnlockConditions", r.Name))
	}
}

func conditionOf(patch *merge.Application) string {
	if words := patch.ConditionWords(); words != "" {
		return words
	}
	return "its tokens have the right values"
}

// LocationAddedInPlay finds a location that is visited before the game has made it.
var LocationAddedInPlay = &check.Rule{
	ID:       "location-added-in-play",
	Severity: diag.Warning,
	Summary:  "An NPC goes to a location that is added in the middle of play.",
	Doc: "The game makes its locations only when a save is loaded. One whose entry in `Data/Locations` waits for an event, a date or hearts " +
		"is not there until the player has quit and loaded again. Add the location with no `When`, and put the condition on the warps that lead to it. " +
		"Config options and `HasMod` do not change in play, and are fine.",
	Bad:  `{ "Action": "EditData", "Target": "Data/Locations", "When": { "HasSeenEvent": "191393" }, "Entries": { "Studio": { ... } } }`,
	Good: `{ "Action": "EditData", "Target": "Data/Locations", "Entries": { "Studio": { ... } } }`,
	Run: run(func(v *checker) {
		late := map[string]state.Guard{}
		visit := func(location string, use check.Claim, how string) {
			if _, done := late[location]; !done {
				exists := v.Cast.LocationExists(location)
				late[location] = exists.And(v.World.Space.After(exists.Not()))
			}
			// A visit while there is no such location has a finding of its own.
			if use.Runs.Overlaps(late[location]) && use.Runs.Implies(v.Cast.LocationExists(location)) {
				v.reportLateLocation(location, late[location], use, how)
			}
		}
		v.Used.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if name := stop.Location.Text; name != "" && !stop.Bed && !script.Unused && v.Used.LacksLocation(name) {
				use := v.AboutStop(script, stop, stop.Location.At)
				visit(name, use, use.ScheduleName()+" goes there")
			}
		})
		v.eachSpawning(func(r *npcs.Record) {
			for _, home := range v.Cast.HomesIn(r.Variant) {
				if name := home.Place.Location; name != "" && v.Used.LacksLocation(name) {
					use, _ := v.aboutMember(r, name, func(f merge.Field) bool { return f.Is("home", "location") })
					use.Runs = use.Runs.And(home.Guard)
					visit(name, use, r.Name+" lives there")
				}
			}
		})
	}),
}

func (v *checker) reportLateLocation(location string, late state.Guard, use check.Claim, how string) {
	asset := v.World.Asset(merge.LocationsAsset)
	entry := asset.Entry(location)
	for _, variant := range entry.Variants {
		write := variant.Writes[0]
		if write.By == nil {
			continue
		}
		c := check.AboutWrite(asset, entry, write)
		c.NPC, c.Key, c.Runs, c.Fault, c.Cause = use.NPC, "", use.Runs, late.And(variant.Guard), location
		if use.Patch != nil {
			c = c.Also(use.Patch.Pack, use.Span, "%s", how)
		}
		v.Report(c.Say("the location %s is added only when %s, which can come true in play", location, conditionOf(write.By)).
			WithEffect("the game makes locations only when a save is loaded, so %s cannot be there until the player has loaded again", use.NPC).
			WithHelp("remove the When from the patch that adds it, and keep the condition on the warps that lead there"))
	}
}
