package villager

import (
	"image"
	"maps"
	"slices"
	"strings"

	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

const blankSchedule = `{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "assets/schedule.json" }`

// NoSchedule finds a new villager whom no patch gives a schedule.
var NoSchedule = &check.Rule{
	ID:       "no-schedule",
	Severity: diag.Note,
	Summary:  "A new villager has no schedule at all.",
	Doc: "The NPC stands on the home tile every day, and can be talked to. That suits a shopkeeper, so it is only a note. " +
		"An NPC with `\"CanSocialize\": \"FALSE\"` is not reported.",
	Run: run(func(v *checker) {
		v.eachSpawning(func(r *npcs.Record) {
			asset := merge.SchedulesFolder + r.Name
			if !r.IsNew() || !r.Social() || len(v.World.PatchesFor(asset)) > 0 || v.World.Game.Has(asset) || v.mayHaveUnseenSchedule(r) {
				return
			}
			v.Report(v.aboutEntry(r).Say("%s has no schedule: nothing loads %s", r.Name, asset).
				WithEffect("%s stands on one tile every day", r.Name).
				WithHelp(`if that is not meant, add a Load patch with that Target, from a file with at least the key "spring"`))
		})
	}),
}

// mayHaveUnseenSchedule reports whether a schedule may come from where we cannot see, or is there under a wrong name
// or in a file that cannot be read, which have findings of their own.
func (v *checker) mayHaveUnseenSchedule(r *npcs.Record) bool {
	asset := merge.SchedulesFolder + r.Name
	misnamed := func(npc *npcs.NPC) bool {
		if npc.Character != nil {
			return false
		}
		_, near := typo.NearestPerson(npc.Name, []string{r.Name})
		return near
	}
	return v.Supplied.HasAsset(asset) || slices.ContainsFunc(v.Used.NPCs, misnamed) || v.hasLostPatches(asset) ||
		slices.ContainsFunc(v.World.UnknownNames, func(unknownName merge.UnknownName) bool { return unknownName.Name.Fits(asset) })
}

// hasLostPatches reports whether a patch that may be meant for an asset is refused or has a wrong Target.
func (v *checker) hasLostPatches(asset string) bool {
	return len(v.RefusedFor(asset)) > 0 ||
		slices.ContainsFunc(v.Used.TargetSlips(), func(slip usage.TargetSlip) bool { return strings.EqualFold(slip.Meant, asset) }) ||
		slices.ContainsFunc(v.World.Problems, func(problem merge.Problem) bool { return strings.EqualFold(problem.Asset, asset) })
}

// DaysWithoutKey finds the days on which a new villager has no script.
var DaysWithoutKey = &check.Rule{
	ID:       "days-without-key",
	Severity: diag.Warning,
	Summary:  "A new villager has no schedule key for some days.",
	Doc: "With no key for the day the NPC stands on the home tile until night, and nothing is logged. `spring` is used on every day of the year that has no better key. " +
		"To keep an NPC at home on purpose, give `spring` one stop at time 0 on the home tile. This is reported only for a social NPC with some key for a season or a weekday, " +
		"whose home can be reached from town.",
	Bad:  `"Mon": "900 Town 40 66 2"`,
	Good: `"Mon": "900 Town 40 66 2",` + "\n" + `"spring": "900 Beach 36 14 2"`,
	Run:  run(func(v *checker) { v.eachSpawning(v.checkDays) }),
}

func (v *checker) checkDays(r *npcs.Record) {
	if !r.IsNew() || !r.Social() {
		return
	}
	npc, space := v.Cast.NPC(r.Name), v.World.Space
	everyday := slices.IndexFunc(npc.Choices, func(choice *npcs.Choice) bool { return isEverydayKey(choice.Entry.Key) && choice.Applies.Possible() })
	if everyday < 0 {
		return
	}
	// Nobody follows a schedule on the day of a festival.
	ordinary := r.Spawns.And(npc.Active).Without(space.Married(r.Name)).Without(space.OnFestivals())
	idle := ordinary
	for _, choice := range npc.Choices {
		idle = idle.Without(choice.Chosen)
	}
	if !idle.Possible() || v.keysMayBeLost(r, npc) {
		return
	}
	idle = idle.And(space.GameQuery(r.CanSocialize)).And(v.livesInReach(npc))
	// A story may well close a gap before the NPC has any use for the key.
	if state.Judge(ordinary, idle) != state.Certain {
		return
	}
	c := v.aboutEntry(r)
	c.Runs, c.Fault, c.Asset = ordinary, idle, npc.Asset.Name
	first := npc.Choices[everyday].Entry
	c = c.Say("%s has no schedule key on %d of the year's %d days", r.Name, countDays(space, idle), len(state.Seasons)*state.DaysInSeason).
		WithEffect("%s stands at home on those days, and nothing is logged", r.Name).
		WithHelp(`add a "spring" key, which the game uses on any day that has no other; to stay at home, one stop at time 0 is enough`)
	if spring := npc.Spellings(npcs.SpringKey); len(spring) > 0 && spring[0].Present.Possible() {
		first = spring[0]
		c = c.WithHelp(`"spring" is not there on those days: write it in a patch with no When, before the others`)
	}
	write := first.Writes[len(first.Writes)-1]
	if write.By != nil {
		c = c.Also(write.Pack(), write.Key, "%s is set here%s", check.Quote(first.Key), check.Prefixed(", when ", write.By.ConditionWords()))
	}
	v.Report(c)
}

// isEverydayKey reports whether a key is a season, a weekday, or both.
func isEverydayKey(key string) bool {
	form, ok := npcs.ReadKeyForm(key)
	return ok && !form.Married && !form.Rain && len(form.Numbers) == 0
}

// keysMayBeLost reports whether the key for a day may be one that we cannot compute, or one that has a finding of its own.
func (v *checker) keysMayBeLost(r *npcs.Record, npc *npcs.NPC) bool {
	misspelt := func(entry *merge.Entry) bool {
		_, asked := npc.AskedAs(entry.Key)
		return !asked && isEverydayKey(entry.Key)
	}
	needsSpring := func(run *npcs.Run) bool { return run.Day.Failure != nil && run.Day.Failure.Wanted == npcs.SpringKey }
	return slices.ContainsFunc(npc.Runs, needsSpring) || len(npc.Asset.UnknownNames) > 0 || npc.Clash.Possible() || slices.ContainsFunc(npc.Asset.Entries, misspelt) || v.mayHaveUnseenSchedule(r)
}

// livesInReach holds where a route leads from town to the NPC's home. A home with none is a waiting room,
// which hides an NPC on purpose, and so is one off the map.
func (v *checker) livesInReach(npc *npcs.NPC) state.Guard {
	square, reached := schedule.Place{Location: "Town", X: 29, Y: 67}, state.Never
	for _, home := range npc.Homes {
		for _, genderCase := range v.Maps.Genders(npc) {
			if walk := v.Maps.Walk(square, home.Place, genderCase.Gender); walk != nil {
				onMap := v.Maps.Location(home.Place.Location).Inside(image.Pt(home.Place.X, home.Place.Y))
				reached = reached.Or(home.Guard.And(genderCase.Guard).And(walk.Routed()).And(onMap))
			}
		}
	}
	return reached
}

// countDays counts the dates on which a guard holds, other things being as in its witness.
func countDays(space *state.Space, g state.Guard) (days int) {
	values := state.Assignment{}
	maps.Copy(values, space.Sample(g))
	for values[space.Season] = range space.Season.Values {
		for values[space.Day] = range space.Day.Values {
			if g.Holds(values) {
				days++
			}
		}
	}
	return days
}

// FestivalShopWithoutSchedule finds a Desert Festival seller who has no schedule asset.
var FestivalShopWithoutSchedule = &check.Rule{
	ID:       "festival-shop-without-schedule",
	Severity: diag.Error,
	Summary:  "An NPC has a Desert Festival shop and no schedule.",
	Doc: "The game picks each day's sellers among the NPCs who have a `DesertFestival_<name>` entry in `Data/Shops`, and looks into the schedule of each. " +
		"If one has no schedule asset, setting up the festival fails overnight. An empty schedule is enough.",
	Bad:  `{ "Action": "EditData", "Target": "Data/Shops", "Entries": { "DesertFestival_Wren": { ... } } }`,
	Good: blankSchedule + ",\n" + `{ "Action": "EditData", "Target": "Data/Shops", "Entries": { "DesertFestival_Wren": { ... } } }`,
	Run:  run((*checker).checkFestivalShops),
}

const shopsAsset, festivalShop = "Data/Shops", "DesertFestival_"

func (v *checker) checkFestivalShops() {
	for _, patch := range v.World.PatchesFor(shopsAsset) {
		if !patch.Pack.Checked || !strings.Contains(patch.Span.Content(), festivalShop) {
			continue
		}
		seen := map[string]bool{}
		for _, field := range patch.Fields(shopsAsset, func(merge.Field) bool { return len(patch.Body.Data.TargetField) == 0 }) {
			if name, isShop := strings.CutPrefix(field.Entry, festivalShop); isShop && !seen[name] {
				seen[name] = true
				v.checkSeller(name, field)
			}
		}
	}
}

func (v *checker) checkSeller(name string, shop merge.Field) {
	asset := v.World.Asset(merge.SchedulesFolder + name)
	// An edit with no Load has a finding of its own.
	if asset.Exists == state.Always || len(asset.Edits) > 0 || v.Supplied.HasAsset(asset.Name) {
		return
	}
	spawns := state.Never
	v.eachSpawning(func(r *npcs.Record) {
		if r.Name == name {
			spawns = spawns.Or(r.Spawns)
		}
	})
	c := aboutField(shop, shop.Key, shop.Guard.And(spawns).And(v.Cast.FestivalDays("DesertFestival", 1, state.DaysInSeason)))
	c.NPC, c.Fault = name, asset.Exists.Not()
	c = c.Say("%s has a Desert Festival shop, but no schedule", name).
		WithEffect("the game hits an error in the night before each day of the festival").
		WithHelp("add a Load patch with the Target %s; a file that holds just {} is enough", check.Quote(asset.Name))
	v.ReportMissing(check.Need{
		Claim: c, Kind: "schedule", Setting: "assets", Name: asset.Name, Defined: asset.Exists != state.Never, Loads: asset.Loads,
		OfOwnNPC: v.IsOfOwnNPC(asset.Name, c), Known: func() []string { return nil },
	})
}
