package villager

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/gamequery"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

const aHome = `"Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }]`

// MissingHome finds an NPC with no home, or with a home that names no location.
var MissingHome = &check.Rule{
	ID:       "missing-home",
	Severity: diag.Error,
	Summary:  "An NPC has no home, or a home has no Location.",
	Doc: "An NPC whose home has no `Location` never appears, and nothing is logged. " +
		"With no `Home` at all, or none whose `Condition` holds, the NPC wakes in the town square. " +
		"That is a warning, and is not reported if every script starts with a stop at time 0.",
	Bad:  `"Home": [{ "Id": "Default", "Tile": { "X": 30, "Y": 66 } }]`,
	Good: aHome,
	Run:  run(func(v *checker) { v.eachSpawning(v.checkHomes) }),
}

func (v *checker) checkHomes(r *npcs.Record) {
	homeless := r.Spawns
	for _, home := range r.Homes {
		chosen := homeless.And(v.World.Space.GameQuery(home.Condition))
		if homeless = homeless.Without(chosen); home.Location == "" {
			c := v.aboutHomes(r)
			c.Fault = chosen
			v.Report(c.Say("%s's home has no Location", r.Name).WithEffect("%s never appears, and nothing is logged", r.Name).
				WithHelp(`add "Location" to the home, with a key of Data/Locations such as "Town"`))
		}
	}
	// A condition that we cannot follow may well hold whenever the NPC is there, and a faulty one has its own finding.
	faulty := slices.ContainsFunc(r.Homes, func(home record.Home) bool { return gamequery.Parse(home.Condition).Faults() != nil })
	if faulty || state.Judge(r.Spawns, homeless) != state.Certain || v.alwaysStartsElsewhere(r) {
		return
	}
	c := v.aboutHomes(r).Say("%s has no Home", r.Name).WithHelp("add one to the entry: %s", aHome)
	if len(r.Homes) > 0 {
		c = c.Say("on some days none of %s's homes has a Condition that holds", r.Name).WithHelp("add a last home with no Condition")
	}
	c.Fault = homeless
	v.Report(c.LowerTo(diag.Warning).WithEffect("%s wakes in the town square, at tile 29, 67", r.Name))
}

// aboutHome starts a claim at the Condition of one home or, if it has none, at its Location.
func (v *checker) aboutHome(r *npcs.Record, home record.Home) (check.Claim, *merge.Field) {
	member, text := "condition", home.Condition
	if text == "" {
		member, text = "location", home.Location
	}
	return v.aboutMember(r, text, func(f merge.Field) bool {
		return f.Is("home", member) && (home.ID == "" || strings.EqualFold(f.Path[1], home.ID) || strings.Contains(f.Path[1], "{{"))
	})
}

// aboutHomes starts a claim at the last patch that changed an NPC's homes.
func (v *checker) aboutHomes(r *npcs.Record) check.Claim {
	c := v.aboutEntry(r)
	for _, field := range v.fields[r.Name] {
		made := slices.ContainsFunc(r.Variant.Writes[1:], func(write *merge.Write) bool { return write.By == field.By })
		if made && field.Path[0] == "home" {
			c.Mod, c.Patch, c.Span = field.By.Pack.Mod, field.By.Patch, field.Key
		}
	}
	return c
}

func (v *checker) alwaysStartsElsewhere(r *npcs.Record) bool {
	placed := false
	for _, run := range v.Cast.NPC(r.Name).Runs {
		if run.Hypothetical || run.IsMarriedDay() || run.Day.Outcome != schedule.OK {
			continue
		}
		if placed = run.Day.Start != nil; !placed {
			return false
		}
	}
	return placed
}

// HomeNeverChosen finds a home that an earlier one with no condition hides.
var HomeNeverChosen = &check.Rule{
	ID:       "home-never-chosen",
	Severity: diag.Warning,
	Summary:  "A home comes after one that has no Condition.",
	Doc: "The game takes the first item of `Home` whose `Condition` is left out or holds, so the default home belongs last. " +
		"A patch that adds a home puts it at the end of the list, unless it also has `MoveEntries`.",
	Bad:  `"Home": [{ "Id": "Default", ... }, { "Id": "Moved", "Condition": "PLAYER_HAS_SEEN_EVENT Any 191393", ... }]`,
	Good: `"Home": [{ "Id": "Moved", "Condition": "PLAYER_HAS_SEEN_EVENT Any 191393", ... }, { "Id": "Default", ... }]`,
	Run:  run(func(v *checker) { v.eachSpawning(v.checkHomeOrder) }),
}

// firstPlain is the number of the first home with no condition or with TRUE, or of the last home.
func firstPlain(homes []record.Home) int {
	if i := slices.IndexFunc(homes, func(home record.Home) bool {
		condition := strings.TrimSpace(home.Condition)
		return condition == "" || strings.EqualFold(condition, "TRUE")
	}); i >= 0 {
		return i
	}
	return len(homes) - 1
}

func (v *checker) checkHomeOrder(r *npcs.Record) {
	at := firstPlain(r.Homes)
	for _, home := range r.Homes[at+1:] {
		plain := r.Homes[at]
		samePlace := home.Location == plain.Location && home.X == plain.X && home.Y == plain.Y
		if samePlace || v.World.Space.GameQuery(home.Condition) == state.Never || slices.ContainsFunc(r.Entry.Variants, func(other merge.Variant) bool {
			homes := record.ReadCharacter(other.Text.Value).Homes
			return slices.Contains(homes[:firstPlain(homes)+1], home)
		}) {
			continue
		}
		c, field := v.aboutHome(r, home)
		// A later patch that puts its own home first means to hide the others.
		_, hider := v.aboutHome(r, plain)
		if field == nil || hider != nil && field.By.Before(hider.By) {
			continue
		}
		c = c.Say("%s's home at %s is never chosen, since the one at %s comes first and has no Condition", r.Name, placeOf(home), placeOf(plain)).
			WithEffect("%s never moves there", r.Name).WithHelp("put the home with no Condition last")
		if hider == nil || hider.By != field.By {
			c = c.WithHelp(`add "MoveEntries": [{ "ID": ..., "ToPosition": "Top" }] to this patch, with the new home's Id`)
		}
		v.Report(c)
	}
}

func placeOf(home record.Home) string { return fmt.Sprintf("%s %d %d", home.Location, home.X, home.Y) }

// HomeByDate finds a home whose condition the game does not ask again when the date or the weather changes.
var HomeByDate = &check.Rule{
	ID:       "home-by-date",
	Severity: diag.Warning,
	Summary:  "A home's Condition depends on the date or the weather.",
	Doc: "The game chooses a home when the NPC spawns, when a save is loaded and when `Data/Characters` changes, but not overnight. " +
		"So the NPC moves only once the player has quit and loaded again. Start those days' scripts with a stop at time 0 instead.",
	Bad:  `"Home": [{ "Id": "Winter", "Condition": "SEASON winter", "Location": "Saloon", ... }, ...]`,
	Good: `"winter": "0 Saloon 24 19 2/800 Town 30 66 2/1800 Saloon 24 19 2"`,
	Run:  run(func(v *checker) { v.eachSpawning(v.checkHomeDates) }),
}

var passingQueries = []string{
	"SEASON", "SEASON_DAY", "LOCATION_SEASON", "DAY_OF_MONTH", "DAY_OF_WEEK", "WEATHER",
	"IS_FESTIVAL_DAY", "IS_GREEN_RAIN_DAY", "IS_PASSIVE_FESTIVAL_TODAY", "IS_PASSIVE_FESTIVAL_OPEN",
}

func (v *checker) checkHomeDates(r *npcs.Record) {
	for _, home := range r.Homes[:firstPlain(r.Homes)+1] {
		clause, asks := gamequery.Parse(home.Condition).Asks(passingQueries...)
		if !asks {
			continue
		}
		c, field := v.aboutHome(r, home)
		if field == nil || v.changesCharactersFor(field.By.Pack, clause.Keyword) {
			continue
		}
		v.Report(c.Say("%s's home in %s depends on %s, but the game does not choose homes overnight", r.Name, home.Location, clause.Keyword).
			WithEffect("%s moves only when the save is next loaded", r.Name).
			WithHelp(`remove this home, and start the scripts of those days with "0 %s"`, placeOf(home)))
	}
}

// changesCharactersFor reports whether a pack changes Data/Characters whenever a query's answer may, which makes the game choose again.
func (v *checker) changesCharactersFor(pack *merge.Pack, keyword string) bool {
	tokens := []string{"day", "dayofweek", "daysplayed"}
	switch keyword {
	case "SEASON", "LOCATION_SEASON":
		tokens = append(tokens, "season")
	case "WEATHER":
		tokens = append(tokens, "weather")
	}
	return slices.ContainsFunc(v.World.PatchesFor(merge.CharactersAsset), func(patch *merge.Patch) bool { return patch.Pack == pack && patch.Uses(tokens...) })
}
