package villager

import (
	"image"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// SleepAnimationName finds a sleep animation that bed does not find.
var SleepAnimationName = &check.Rule{
	ID:       "sleep-animation-name",
	Severity: diag.Warning,
	Summary:  "An NPC's sleep animation is not under the key that bed looks for.",
	Doc: "`bed` plays the NPC's whole name in small letters, with `_sleep` after it. That includes any mod ID before the name, so `{{ModId}}_Wren` needs " +
		"`{{Lowercase: {{ModId}}}}_wren_sleep`. Without that key the NPC stands all night. It is reported only if the pack has a key that differs by capitals or a prefix.",
	Bad:  `"Wren_sleep": "12/12/12"`,
	Good: `"wren_sleep": "12/12/12"`,
	Run:  run(func(v *checker) { v.Used.EachStop(v.checkSleepName) }),
}

func (v *checker) checkSleepName(script *npcs.Script, stop *schedule.WrittenStop) {
	if !stop.Bed || stop.Time == 0 || stop.Animation.Text != "" || script.Unused {
		return
	}
	asset, wanted := v.World.Asset(merge.AnimationsAsset), timeline.AnimationName(script.NPC, stop)
	if asset.Has(wanted) != state.Never || v.Supplied.HasAnimation(wanted) {
		return
	}
	use := v.AboutStop(script, stop, stop.Location.At)
	// A spouse's bed only leads to the farm.
	use.Runs = use.Runs.Without(v.World.Space.Married(use.NPC))
	v.World.Budget.Spend(len(asset.Entries), budget.Step, use.Span)
	for _, entry := range asset.Entries {
		write := entry.Writes[len(entry.Writes)-1]
		if entry.Writes[0].By == nil || !isSleepKeyFor(entry.Key, wanted) || v.isSleepOfOther(entry.Key, script.NPC) {
			continue
		}
		c := check.AboutWrite(asset, entry, write)
		c.NPC, c.Key, c.Runs, c.Cause = use.NPC, "", c.Runs.And(use.Runs), wanted
		if use.Patch != nil {
			c = c.Also(use.Patch.Pack, use.Span, "bed is used here")
		}
		v.Report(c.Say("bed looks for the animation %s, but this key is %s", check.Quote(wanted), check.Quote(entry.Key)).
			WithEffect("%s stands all night", c.NPC).WithHelp("rename the key to %s, and any stop that names it", check.Quote(wanted)))
	}
}

// isSleepKeyFor reports whether a key is the wanted one but for its capitals or a prefix.
func isSleepKeyFor(key, wanted string) bool {
	_, longer := typo.WithPrefix(wanted, []string{key})
	_, shorter := typo.WithPrefix(key, []string{wanted})
	return strings.EqualFold(key, wanted) || longer || shorter && !strings.EqualFold(key, "sleep")
}

// isSleepOfOther reports whether a key is named after some other NPC.
func (v *checker) isSleepOfOther(key string, npc *npcs.NPC) bool {
	return slices.ContainsFunc(v.Cast.Characters(), func(name string) bool { return name != npc.Name && strings.EqualFold(name+"_sleep", key) })
}

// SleepIntroFrames finds a sleep animation that breaks a spouse's bedtime.
var SleepIntroFrames = &check.Rule{
	ID:       "sleep-intro-frames",
	Severity: diag.Warning,
	Summary:  "The sleep animation of an NPC who can be married starts with several frames.",
	Doc: "When a spouse goes to bed in the farmhouse, the game reads the whole first field of `<name>_sleep` as one number, and hits an error if there are several. " +
		"Keep the longer intro under another key, for the stops that name it.",
	Bad:  `"wren_sleep": "12 13 14/15/12"`,
	Good: `"wren_sleep": "15/15/12"`,
	Run: run(func(v *checker) {
		asset := v.World.Asset(merge.AnimationsAsset)
		for _, name := range v.Cast.Characters() {
			for _, sleep := range v.Used.AnimationsOf(strings.ToLower(name) + "_sleep") {
				intro := sleep.Variant.Text.Split("/")[0].TrimSpace()
				if !strings.Contains(intro.Value, " ") || len(sleep.Faults) > 0 {
					continue
				}
				c := check.AboutWrite(asset, sleep.Entry, sleep.Variant.Last())
				if c.NPC, c.Key = name, ""; !intro.Span().IsZero() {
					c.Span = intro.Span()
				}
				c.Runs = sleep.Variant.Guard.And(v.Cast.Romanceable(name)).And(v.World.Space.Married(name))
				v.Report(c.Say("the animation %s starts with several frames", check.Quote(sleep.Entry.Key)).
					WithEffect("once married, the game hits an error when %s goes to bed", name).WithHelp("keep one frame before the first slash"))
			}
		}
	}),
}

// BedAwayFromHome finds a bed stop that leads to a public place.
var BedAwayFromHome = &check.Rule{
	ID:       "bed-away-from-home",
	Severity: diag.Warning,
	Summary:  "A bed stop leads to a location where the NPC does not live.",
	Doc: "`bed` is not the NPC's home. It is wherever the last stop of `default` is or, with no `default`, the last stop of `spring`. " +
		"It is not reported if that tile is a warp or door, or if a script starts there at time 0.",
	Bad:  `"spring": "900 Town 40 66 2/1800 Saloon 24 19 2",` + "\n" + `"Sun": "1000 SeedShop 7 24 0/2000 bed"`,
	Good: `"spring": "900 Town 40 66 2/1800 Saloon 24 19 2/2200 Town 30 66 2",` + "\n" + `"Sun": "1000 SeedShop 7 24 0/2000 bed"`,
	Run: run(func(v *checker) {
		v.Used.EachRun(func(run *npcs.Run) {
			for _, stop := range run.Day.Stops {
				if stop.Written.Bed && stop.PlaceKey != "" && !stop.PlaceUnknown && !run.Hypothetical {
					v.checkBedPlace(run, stop)
				}
			}
		})
	}),
}

func (v *checker) checkBedPlace(run *npcs.Run, stop schedule.Stop) {
	npc, place := run.NPC, stop.Place
	livesThere := func(home npcs.Home) bool { return strings.EqualFold(home.Place.Location, place.Location) }
	wakesThere := func(other *npcs.Run) bool {
		return other.Day.Start != nil && other.Day.Start.Place.Location == place.Location
	}
	if len(npc.Homes) == 0 || slices.ContainsFunc(npc.Homes, livesThere) || slices.ContainsFunc(npc.Runs, wakesThere) {
		return
	}
	location := v.Maps.Location(place.Location)
	if location == nil || len(location.Doubts()) > 0 || len(location.ExitsWhere(func(e route.Exit) bool { return e.Tile == image.Pt(place.X, place.Y) })) > 0 {
		return
	}
	bed, from := v.AboutStop(run.Last(), stop.Written, stop.Written.Location.At), run.Script(stop.PlaceKey)
	c := bed
	if from != nil && from.Parsed != nil && len(from.Parsed.Stops) > 0 {
		if last := v.About(from, from.Parsed.Stops[len(from.Parsed.Stops)-1].At); v.IsChecked(last) {
			if c = last; bed.Patch != nil {
				c = c.Also(bed.Patch.Pack, bed.Span, "bed is used here")
			}
		}
	}
	c.Runs, c.Idle, c.Cause = run.Guard, bed.Idle, npc.Name+" "+place.Location
	v.Report(c.Say("%s's bed stops lead to %s, where the %s schedule ends, but %s does not live there", npc.Name, place.Location, check.Quote(stop.PlaceKey), npc.Name).
		WithEffect("%s goes to sleep at tile %d, %d of %s", npc.Name, place.X, place.Y, place.Location).
		WithHelp("end %s with a stop at %s's bed, or write that place instead of bed", check.Quote(stop.PlaceKey), npc.Name))
}
