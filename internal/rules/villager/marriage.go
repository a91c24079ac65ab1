package villager

import (
	"image"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// eachMarriedDay visits the runs that a spouse follows, for the NPCs whom the player may marry.
func (v *checker) eachMarriedDay(visit func(*npcs.Run)) {
	v.Used.EachRun(func(run *npcs.Run) {
		if run.IsMarriedDay() && len(run.Day.Stops) > 0 && !v.Cast.Undatable(run.NPC.Name) {
			visit(run)
		}
	})
}

// aboutKey starts a claim at the key of a script.
func aboutKey(script *npcs.Script, runs state.Guard) check.Claim {
	c := check.AboutWrite(script.NPC.Asset, script.Entry, script.Variant.Writes[0])
	c.NPC, c.Runs = script.NPC.Name, runs
	return c
}

// MissingSpouseLine finds a spouse who has nothing to say on leaving or on coming home.
var MissingSpouseLine = &check.Rule{
	ID:       "missing-spouse-line",
	Severity: diag.Warning,
	Summary:  "A spouse goes out on a weekday, and has no line for leaving or for coming back.",
	Doc: "On a day whose key is `marriage_<weekday>`, the spouse says `funLeave_<name>` in the morning, and `funReturn_<name>` on coming home after 1300. " +
		"For `marriageJob` they are `jobLeave_` and `jobReturn_`. The game looks in `Characters/Dialogue/MarriageDialogue<name>`, then in `MarriageDialogue`. " +
		"A missing line becomes \"...\", with a warning in the log.",
	Bad: `"marriage_Fri": "900 Town 30 66 2/1600 bed"`,
	Good: `{ "Action": "EditData", "Target": "Characters/Dialogue/MarriageDialogue",` + "\n" +
		`  "Entries": { "funLeave_Wren": "Back by supper.", "funReturn_Wren": "Home again." } }`,
	Run: run(func(v *checker) {
		lines := map[string][]string{}
		v.eachMarriedDay(func(run *npcs.Run) { v.checkSpouseLines(run, lines) })
	}),
}

const marriageDialogue = "Characters/Dialogue/MarriageDialogue"

// checkSpouseLines keeps the keys of each dialogue asset in lines.
func (v *checker) checkSpouseLines(run *npcs.Run, lines map[string][]string) {
	name, kind := run.NPC.Name, "fun"
	form, _ := npcs.ReadKeyForm(run.Day.Key)
	if strings.EqualFold(run.Day.Key, "marriageJob") {
		kind = "job"
	} else if len(form.Weekdays) == 0 {
		return
	}
	c := aboutKey(run.Script(run.Day.Key), run.Guard)
	// Another mod's NPC has the lines in that mod.
	if !v.IsChecked(c) || run.NPC.Character == nil {
		return
	}
	missing := []string{kind + "Leave_" + name}
	const greetsFrom = 1300
	if slices.ContainsFunc(run.Day.Stops, func(stop schedule.Stop) bool { return npcs.GoesToFarm(stop) && stop.Time >= greetsFrom }) {
		missing = append(missing, kind+"Return_"+name)
	}
	target := marriageDialogue
	for _, asset := range []string{marriageDialogue, marriageDialogue + name} {
		if !v.World.Game.Has(asset) && !v.isLoaded(asset) && !v.Supplied.HasAsset(asset) {
			continue
		}
		if target = asset; lines[asset] == nil {
			lines[asset] = v.World.PossibleKeys(asset)
		}
		missing = slices.DeleteFunc(missing, func(key string) bool { return v.Supplied.HasKey(key) || slices.Contains(lines[asset], key) })
	}
	if len(missing) == 0 {
		return
	}
	c = c.Say("%s goes out under %s, but has no %s", name, check.Quote(c.Key), check.SomeOf("line", missing)).
		WithEffect(`%s says only "...", and the game logs a warning`, name).WithHelp("add the %s to %s", check.SomeOf("key", missing), target)
	if own := marriageDialogue + name; target != own && len(v.World.PatchesFor(own)) > 0 {
		c = c.WithHelp("a patch edits %s, but nothing loads it: add a Load patch with that Target, from a file that holds just {}", own)
	}
	v.ReportMissing(check.Need{
		Claim: c, Kind: "line", Setting: "keys", Name: missing[0], In: v.World.Asset(target),
		OfOwnNPC: run.NPC.Character.Writes[0].Pack() == c.Patch.Pack, Known: func() []string { return nil },
	})
}

func (v *checker) isLoaded(asset string) bool {
	return slices.ContainsFunc(v.World.PatchesFor(asset), func(patch *merge.Patch) bool { return patch.Action == contentpatcher.Load })
}

// SpouseStaysOut finds a spouse's day that does not end on the farm.
var SpouseStaysOut = &check.Rule{
	ID:       "spouse-stays-out",
	Severity: diag.Warning,
	Summary:  "A spouse's script never leads home.",
	Doc: "A spouse gets home only by `bed`, by the bus stop's warp at x 9, or by a warp or door to the farmhouse. Otherwise they stay where the script ends until the player sleeps. " +
		"That can be meant, so it is a note. It is a warning if the script ends one tile short of the bus stop's warp.",
	Bad:  `"marriage_Mon": "900 Town 30 66 2/1600 BusStop 10 23 3"`,
	Good: `"marriage_Mon": "900 Town 30 66 2/1600 bed"`,
	Run:  run(func(v *checker) { v.eachMarriedDay(v.checkWayHome) }),
}

func (v *checker) checkWayHome(run *npcs.Run) {
	// A day that falls back to another script has its own finding.
	fellBack := slices.ContainsFunc(run.Day.Visits, func(visit schedule.Visit) bool {
		return visit.Via == schedule.Closed || visit.Via == schedule.MissingGoto
	})
	last := run.Day.Stops[len(run.Day.Stops)-1]
	if fellBack || slices.ContainsFunc(run.Day.Stops, npcs.GoesToFarm) || v.mayLeadToFarmhouse(last) {
		return
	}
	c := v.AboutStop(run.Last(), last.Written, last.Written.At)
	c.Runs = run.Guard
	c = c.WithEffect("%s stays there for the rest of the day, and is not at home that evening", c.NPC)
	if place := last.Place; place.Location == "BusStop" && place.X == 10 && 22 <= place.Y && place.Y <= 25 {
		v.Report(c.Say("%s ends one tile short of the warp to the farm", c.ScheduleName()).WithHelp(`write "%s bed" for the last stop`, last.Written.TimeWord.Text))
		return
	}
	c.Cause = c.NPC
	v.Report(c.LowerTo(diag.Note).Say("once married, %s ends the day in %s under %s, and never goes home", c.NPC, last.Place.Location, check.Quote(run.Day.Key)).
		WithHelp(`if that is not meant, add a last stop such as "2200 bed"`))
}

// mayLeadToFarmhouse reports whether a stop is on the farm or on an exit to the farmhouse, or we cannot tell.
func (v *checker) mayLeadToFarmhouse(stop schedule.Stop) bool {
	isHome := func(name string) bool { return name == "Farm" || name == "FarmHouse" || name == "Cabin" }
	location := v.Maps.Location(stop.Place.Location)
	return location == nil || isHome(location.Name) || len(location.Doubts()) > 0 ||
		len(location.ExitsWhere(func(e route.Exit) bool { return e.Tile == image.Pt(stop.Place.X, stop.Place.Y) && isHome(e.Target) })) > 0
}

// SpouseScriptDropped finds a spouse whom a closed location sends back to their unmarried day.
var SpouseScriptDropped = &check.Rule{
	ID:       "spouse-script-dropped",
	Severity: diag.Warning,
	Summary:  "A spouse's script is dropped while a location in it is closed.",
	Doc: "While the Community Center or JojaMart is closed, the game swaps a script that goes there for `default` or `spring`, even for a spouse. " +
		"They then follow their unmarried day and spend the night in their old home. Let the patch wait for the opening, or give JojaMart a replacement.",
	Bad:  `"Entries": { "marriage_Tue": "900 CommunityCenter 32 14 2/1600 bed" }`,
	Good: `"When": { "HasSeenEvent": "191393" },` + "\n" + `"Entries": { "marriage_Tue": "900 CommunityCenter 32 14 2/1600 bed" }`,
	Run: run(func(v *checker) {
		v.Used.EachRun(func(run *npcs.Run) {
			i := run.DroppedForSpouse()
			if i == 0 {
				return
			}
			visit := run.Day.Visits[i]
			c := v.About(run.Script(run.Day.Visits[i-1].Key), visit.At)
			c.Fault, c.Cause = run.Guard, c.NPC+" "+visit.Wanted
			c = c.Say("once married, %s is dropped while %s is closed", c.ScheduleName(), visit.Wanted).
				WithEffect("%s follows the unmarried %s schedule instead, and never comes home", c.NPC, check.Quote(visit.Key)).
				WithHelp(`add a "%s_Replacement" key`, visit.Wanted)
			if visit.Wanted == "CommunityCenter" {
				c = c.WithHelp(`write this key in a patch with "When": { "HasSeenEvent": "191393" }`)
			}
			v.Report(c)
		})
	}),
}

// FestivalKeyWithoutTwin finds a passive festival that a spouse misses, though they go to another.
var FestivalKeyWithoutTwin = &check.Rule{
	ID:       "festival-key-without-twin",
	Severity: diag.Note,
	Summary:  "A passive festival's key has no marriage_ twin, though another festival has one.",
	Doc: "A married NPC does not use a key such as `SquidFest`, but only `marriage_SquidFest` or a `marriage_` key for that date. " +
		"Many spouses are meant to stay at home, so this is a note, and only for an NPC who goes to some other festival when married.",
	Bad:  `"NightMarket": "...", "marriage_NightMarket": "...", "SquidFest": "..."`,
	Good: `"NightMarket": "...", "marriage_NightMarket": "...", "SquidFest": "...", "marriage_SquidFest": "..."`,
	Run: run(func(v *checker) {
		for _, npc := range v.Used.NPCs {
			if slices.ContainsFunc(npc.Choices, isMarriedDate) && !v.Cast.Undatable(npc.Name) {
				v.checkTwins(npc)
			}
		}
	}),
}

// isMarriedDate reports whether a spouse's key is for a festival or a date, and not for a weekday.
func isMarriedDate(choice *npcs.Choice) bool {
	key := choice.Entry.Key
	if !npcs.IsMarriageKey(key) || strings.EqualFold(key, "marriageJob") {
		return false
	}
	form, _ := npcs.ReadKeyForm(key)
	return len(form.Weekdays) == 0
}

func (v *checker) checkTwins(npc *npcs.NPC) {
	attended := ""
	type miss struct {
		entry *merge.Entry
		id    string
	}
	var missed []miss
	for _, festival := range v.Cast.Festivals {
		days := v.Cast.FestivalDays(festival.ID, 1, state.DaysInSeason)
		if slices.ContainsFunc(npc.Choices, func(choice *npcs.Choice) bool { return isMarriedDate(choice) && choice.Applies.Overlaps(days) }) {
			attended = festival.ID
			continue
		}
		for _, choice := range npc.Choices {
			key := choice.Entry.Key
			if strings.EqualFold(key, festival.ID) || strings.EqualFold(strings.TrimRight(key, "0123456789"), festival.ID+"_") {
				missed = append(missed, miss{choice.Entry, festival.ID})
			}
		}
	}
	if attended == "" {
		return
	}
	for _, m := range missed {
		for _, variant := range m.entry.Variants {
			c := check.AboutWrite(npc.Asset, m.entry, variant.Writes[0])
			c.NPC, c.Cause = npc.Name, npc.Name+" "+m.id
			c.Runs = variant.Guard.And(npc.Active).And(v.Cast.FestivalDays(m.id, 1, state.DaysInSeason)).And(v.World.Space.Married(npc.Name))
			v.Report(c.Say("%s has the key %s, but no %s", c.NPC, check.Quote(c.Key), check.Quote("marriage_"+c.Key)).
				WithEffect("once married, %s goes to %s but not to this festival", c.NPC, attended).
				WithHelp("if that is not meant, add %s, with a script that ends in bed", check.Quote("marriage_"+c.Key)))
		}
	}
}

// MissingSpouseMap finds a spouse room or patio whose map does not exist.
var MissingSpouseMap = &check.Rule{
	ID:       "missing-spouse-map",
	Severity: diag.Error,
	Summary:  "The map of a spouse room or patio does not exist.",
	Doc: "The game puts `Maps/` before the `MapAsset` of `SpouseRoom` and `SpousePatio`, so write the name without it and load the map with it. " +
		"A missing map is an unhandled error once the player marries the NPC.",
	Bad: `"SpouseRoom": { "MapAsset": "WrenRoom" }` + "\n" + `{ "Action": "Load", "Target": "WrenRoom", "FromFile": "assets/room.tmx" }`,
	Good: `"SpouseRoom": { "MapAsset": "WrenRoom" }` + "\n" +
		`{ "Action": "Load", "Target": "Maps/WrenRoom", "FromFile": "assets/room.tmx" }`,
	Run: run(func(v *checker) {
		for _, name := range v.Cast.Characters() {
			for _, field := range v.fields[name] {
				if field.Path[len(field.Path)-1] == "mapasset" && field.By.Pack.Checked {
					v.checkSpouseMap(field)
				}
			}
		}
	}),
}

func (v *checker) checkSpouseMap(field merge.Field) {
	what := map[string]string{"spouseroom": "spouse room", "spousepatio": "patio"}[field.Path[0]]
	for _, form := range field.By.Expand(field.Value) {
		if form.Gap != nil || form.Text.Value == "" || merge.IsPackFile(form.Text.Value) {
			continue
		}
		asset := contentpatcher.AssetName("Maps/" + form.Text.Value)
		runs := form.Guard.And(v.survives(merge.CharactersAsset, field, v.fields[field.Entry])).
			And(v.Cast.Romanceable(field.Entry)).And(v.World.Space.Married(field.Entry))
		supply := v.World.Supply(asset)
		if !runs.Possible() || supply.Exists.Overlaps(runs) {
			continue
		}
		c := aboutField(field, form.Text.Span(), runs).Say("%s's %s is the map %s, which nothing loads", field.Entry, what, asset).
			WithEffect("the game hits an error once the player marries %s", field.Entry).
			WithHelp("add a Load patch with the Target %s", check.Quote(asset))
		if rest, doubled := merge.InFolder(contentpatcher.AssetName(form.Text.Value), "Maps/"); doubled {
			c = c.WithHelp(`write %s: the game puts "Maps/" before it`, check.Quote(rest))
		} else if loads := v.World.PatchesFor(form.Text.Value); len(loads) > 0 {
			c = c.WithHelp("a patch has the Target %s: write %s there", check.Quote(form.Text.Value), check.Quote(asset)).
				Also(loads[0].Pack, loads[0].Target.Text.Span(), "that Target is here")
		}
		own := v.World.Asset(merge.CharactersAsset).Entry(field.Entry).Writes[0].Pack() == field.By.Pack
		v.NeedSupply(check.Need{Claim: c, Kind: "map", Name: asset, OfOwnNPC: own}, supply)
	}
}
