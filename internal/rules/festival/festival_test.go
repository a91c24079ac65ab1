package festival_test

import (
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

const setUp, even, main = packtest.SetUpList, packtest.EvenList, packtest.MainList

// At the Egg Festival of odd years Emily stands on 27 65, Harvey walks off from 35 63, and 27 63 is free in every year.
func eggs(key, entries string, fields ...string) string {
	return packtest.List("spring13", key, entries, fields...)
}

func bare(entries string) string {
	return packtest.Operate("spring13", fmt.Sprintf(`"Operation": "Append", "Target": ["Entries", %q], "Value": %q`, setUp, entries))
}

func inScript(command string) string {
	return packtest.Operate("spring13", fmt.Sprintf(`"Operation": "Append", "Target": ["Fields", "set-up", 5], "Value": %q, "Delimiter": "/"`, command))
}

// tobin is a pack that loads after Wren's.
func tobin(changes ...string) []packtest.Pack {
	return []packtest.Pack{{ID: "Test.Zed", Changes: append(changes, packtest.NPC("Tobin"))}}
}

const needsHost = `"Dependencies": [{ "UniqueID": "Other.Valley" }]`

// run adds Wren, and compares the findings about festivals from some level up.
func run(t *testing.T, least diag.Severity, cases []ruletest.Case) {
	t.Helper()
	for i := range cases {
		cases[i].Schedule = ruletest.WrensDay
		cases[i].Only = func(f *diag.Finding) bool { return strings.Contains(f.Rule, "festival") && f.Severity >= least }
	}
	ruletest.RunCases(t, cases)
}

func TestEntries(t *testing.T) {
	prefixed := packtest.NPC("Test.Wren_Ash")
	run(t, diag.Warning, []ruletest.Case{
		{Name: "loose but sound", Changes: []string{eggs(setUp, `/ "Wren"  +27 63 DOWN by the table//`)}},
		{Name: "no facing", Changes: []string{eggs(setUp, "Wren 27 63")}, Want: []string{"error malformed-festival-entry Wren 27 63"}},
		{Name: "facing 4", Changes: []string{eggs(setUp, "Wren 27 63 4")}, Want: []string{"error malformed-festival-entry Wren 27 63 4"}},
		{Name: "a comma", Changes: []string{eggs(setUp, "Wren 27, 63 up")}, Want: []string{"error malformed-festival-entry Wren 27, 63 up"}},
		{Name: "placed anyway", Changes: []string{eggs(setUp, "Emily 27 63")}, Want: []string{"warning malformed-festival-entry Emily 27 63"}},
		{Name: "a list that is never read", Changes: []string{packtest.List("fall16", main, "Wren 1")}},
		{Name: "a token of code", Changes: []string{eggs(setUp, "Wren {{Some.Code/Tile}} up")}, First: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Code" }]`},
			Want: []string{"unverified computed-value Data/Festivals/spring13"}},
		{Name: "game 1.5 is left alone", Version: schedule.V15, Changes: []string{eggs(setUp, "Wren 27 63")}},
		{Name: "small letter", Changes: []string{eggs(setUp, "wren 27 63 up")}, Want: []string{"error unknown-festival-npc wren"}},
		{Name: "question mark", Changes: []string{eggs(setUp, "Wren? 27 63 up")}, Want: []string{"error unknown-festival-npc Wren?"}},
		{Name: "no prefix", Changes: []string{prefixed, eggs(setUp, "Ash 27 63 up")}, Want: []string{"error unknown-festival-npc Ash"}},
		{Name: "nobody", Changes: []string{eggs(setUp, "Quillon 27 63 up")}, Want: []string{"warning unknown-festival-npc Quillon"}},
		{Name: "an optional mod's", Changes: []string{eggs(setUp, "Quillon 27 63 up", packtest.When(`"HasMod": "Other.Mod"`))}, Want: []string{"unverified absent-mod Quillon"}},
		{Name: "a required mod's", Changes: []string{eggs(setUp, "Quillon 27 63 up/Alec 28 63 up")}, First: packtest.Pack{Manifest: needsHost},
			Want: []string{"unverified absent-mod Alec", "unverified absent-mod Quillon"}},
		{Name: "a slip in the pack's own, with a required mod", Changes: []string{eggs(setUp, "Wern 27 63 up")}, First: packtest.Pack{Manifest: needsHost},
			Want: []string{"warning unknown-festival-npc Wern"}},
		{Name: "not unlocked yet", Changes: []string{eggs(setUp, "Kent 27 63 up")}},
	})
}

func TestLists(t *testing.T) {
	wren := eggs(setUp, "Wren 27 63 up")
	run(t, diag.Warning, []ruletest.Case{
		{Name: "no slash, alone", Changes: []string{bare("Wren 27 63 up")}, Want: []string{"warning joined-festival-entries Wren 27 63 up"}},
		{Name: "no slash, after another mod", Changes: []string{wren}, Others: tobin(bare("Tobin 28 63 up")),
			Want: []string{"error joined-festival-entries Tobin 28 63 up"}, Says: []string{"without Tobin and Wren"}},
		{Name: "another mod runs into ours", Changes: []string{wren}, With: tobin(bare("Tobin 28 63 up")), Want: []string{"warning joined-festival-entries Wren 27 63 up"}},
		{Name: "a slash in the value", Changes: []string{wren}, Others: tobin(bare("/Tobin 28 63 up"))},
		{Name: "a slash at the end of the one before", Changes: []string{eggs(setUp, "Wren 27 63 up/")}, Others: tobin(bare("Tobin 28 63 up"))},
		{Name: "an entry written in two steps", Changes: []string{eggs(setUp, "Wren 27 6"), bare("3 up")}},
		{Name: "the whole list is set", Changes: []string{wren}, Others: tobin(packtest.Edit("Data/Festivals/spring13", `"`+setUp+`": "Tobin 28 63 up"`)),
			Want: []string{"warning replaced-festival-list " + setUp}},
		{Name: "and keeps her", Changes: []string{wren}, Others: tobin(packtest.Edit("Data/Festivals/spring13", `"`+setUp+`": "Wren 28 63 up"`))},
		{Name: "another mod's even years", Changes: []string{wren}, Others: tobin(eggs(even, "Tobin 27 63 up")),
			Want: []string{"warning festival-year-gap Wren 27 63 up"}, Says: []string{"missing in even years"}},
		{Name: "whose first entry waits for an event", Changes: []string{wren},
			Others: tobin(eggs(even, "Tobin 27 63 up", packtest.When(`"HasSeenEvent": "7"`)), eggs(even, "Gus 28 63 up")),
			Want:   []string{"warning festival-year-gap Wren 27 63 up"}, Says: []string{"| on spring 13, in year 2 |"}},
		{Name: "only in the first year anyway", Changes: []string{eggs(setUp, "Wren 27 63 up", packtest.When(`"Year": "1"`))}, Others: tobin(eggs(even, "Tobin 27 63 up"))},
		{Name: "the pack's own even years", Changes: []string{wren, eggs(even, "Emily 27 63 up")}},
	})
}

func TestKeys(t *testing.T) {
	misspelt := func(level, key string) ruletest.Case {
		return ruletest.Case{Name: key, Changes: []string{eggs(key, "Wren 27 63 up")}, Want: []string{level + " misspelt-festival-key " + key}}
	}
	run(t, diag.Warning, []ruletest.Case{
		misspelt("error", "Set-up_additionalCharacters"), misspelt("error", "Set-Up_additionalCharacter"), misspelt("error", setUp+"_y1"),
		misspelt("error", setUp+"_Y2"), misspelt("error", setUp+"_y3"), misspelt("warning", "Main-Event_additionalCharacters"),
		misspelt("error", "Set-Up_y2_additionalCharacters"), misspelt("error", "additionalCharacters"),
		{Name: "a phase that the mod asked for may have", Want: []string{"warning misspelt-festival-key Set-Up2_additionalCharacters"},
			Changes: []string{eggs("Set-Up2_additionalCharacters", "Wren 27 63 up", packtest.When(`"HasMod": "Other.Valley"`))}},
		{Name: "both spellings", Changes: []string{eggs("Main-Event_additionalCharacters", "Wren 1 1 up"), eggs(main, "Wren 29 65 up")}},
		{Name: "no main phase", Changes: []string{packtest.List("fall16", "Main-Event_additionalCharacters", "Wren 29 62 up")}},
		{Name: "a layer of some other script", Changes: []string{eggs("Fireworks_additionalCharacters", "Wren 27 63 up")}},
	})
}

func TestAListForAMisspeltFestival(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "written as a schedule key", Changes: []string{packtest.List("spring_13", setUp, "Gus 27 63 up")},
			Want: []string{"error misspelt-target Data/Festivals/spring_13"}, Says: []string{`"Data/Festivals/spring13"`}},
		{Name: "another mod's festival", Changes: []string{packtest.List("spring19", setUp, "Gus 27 63 up")}},
	})
}

func TestSpots(t *testing.T) {
	onEmily := []string{eggs(setUp, "Wren 27 65 up"), eggs(even, "Wren 27 63 up")}
	with := func(changes ...string) []string { return append(changes, onEmily...) }
	overlap := []string{"warning festival-overlap Wren 27 65 up"}
	run(t, diag.Warning, []ruletest.Case{
		{Name: "on a villager", Changes: onEmily, Want: overlap, Says: []string{"Wren and Emily"}},
		{Name: "with a host absent", Changes: onEmily, First: packtest.Pack{Manifest: needsHost}, Want: overlap},
		{Name: "for an optional mod's map", Changes: []string{eggs(setUp, "Wren 27 65 up", packtest.When(`"HasMod": "Other.Valley"`)), eggs(even, "Wren 27 63 up")},
			Want: []string{"unverified absent-mod Maps/Town-EggFestival"}},
		{Name: "she is moved by the list", Changes: with(eggs(setUp, "Emily 27 63 up"))},
		{Name: "she is warped", Changes: with(inScript("warp Emily 27 63"))},
		{Name: "she is made to walk", Changes: with(inScript("advancedMove Emily true 0 1 0 -1"))},
		{Name: "she only turns", Changes: with(inScript("advancedMove Emily true 1 500 3 500")), Want: overlap},
		{Name: "her tile is removed", Changes: with(packtest.EditMap("Maps/Town-EggFestival", `"MapTiles": [{ "Layer": "Set-Up", "Position": { "X": 27, "Y": 65 }, "Remove": true }]`))},
		{Name: "the entry is removed", Changes: append(with(), packtest.Operate("spring13",
			`"Operation": "RemoveDelimited", "Target": ["Entries", "`+setUp+`"], "Search": "Wren 27 65 up", "Delimiter": "/"`))},
		{Name: "two mods", Changes: []string{eggs(setUp, "Wren 27 63 up")}, Others: tobin(eggs(setUp, "Tobin 27 63 up")), Want: []string{"warning festival-overlap Tobin 27 63 up"}},
		{Name: "never together", Changes: []string{eggs(setUp, "Wren 27 63 up", packtest.When(`"HasSeenEvent": "1"`))},
			Others: tobin(eggs(setUp, "Tobin 27 63 up", packtest.When(`"HasSeenEvent |contains=1": false`)))},
		{Name: "both hidden", Changes: []string{eggs(setUp, "Wren -9 -9 up/Emily -9 -9 up")}},
		{Name: "off the map", Changes: []string{eggs(setUp, "Wren 27 630 up")}, Want: []string{"warning festival-spot-off-map Wren 27 630 up"}},
		{Name: "and warped back", Changes: []string{eggs(setUp, "Wren 27 630 up"), eggs(even, "Wren 27 63 up"), inScript("warp Wren 27 63")}},
	})
}

func TestNotes(t *testing.T) {
	line, evenYears := packtest.Edit("Data/Festivals/spring13", `"Wren": "Hello."`), eggs(even, "Wren 27 63 up")
	run(t, diag.Note, []ruletest.Case{
		{Name: "nothing to say", Changes: []string{line, eggs(setUp, "Wren 27 63 up"), evenYears}},
		{Name: "a walker", Changes: []string{line, eggs(setUp, "Wren 35 63 up"), evenYears}, Want: []string{"note festival-overlap Wren 35 63 up"}},
		{Name: "a table", Changes: []string{line, eggs(setUp, "Wren 29 61 up"), evenYears}, Want: []string{"note festival-spot-blocked Wren 29 61 up"}},
		{Name: "the plain list alone", Changes: []string{line, eggs(setUp, "Wren 27 63 up")}, Want: []string{"note festival-year-gap Wren 27 63 up"}},
		{Name: "a line for even years alone", Changes: []string{strings.Replace(line, "Wren", "Wren_y2", 1), eggs(setUp, "Wren 27 63 down"), evenYears},
			Want: []string{"note no-festival-line Wren 27 63 down"}},
	})
}

func TestDroppedIndex(t *testing.T) {
	evelyn := func(more string) string {
		return packtest.Edit("Data/Characters", `"Evelyn": { "DisplayName": "Evelyn"`+more+` }`)
	}
	run(t, diag.Warning, []ruletest.Case{
		{Name: "left out", Changes: []string{evelyn("")}, Want: []string{"warning dropped-festival-index Evelyn"}, Says: []string{`"FestivalVanillaActorIndex": 7`}},
		{Name: "on purpose", Changes: []string{evelyn(`, "FestivalVanillaActorIndex": -1`)}},
		{Name: "not social", Changes: []string{evelyn(`, "CanSocialize": "FALSE"`)}},
		{Name: "listed", Changes: []string{evelyn(""), eggs(setUp, "Evelyn 27 63 up")}},
	})
}

// Forty optional entries would make 2^40 values of one list.
func TestManyConditionalEntriesAreAllChecked(t *testing.T) {
	changes := []string{eggs(even, "Wren 27 63 up")}
	for i := range 40 {
		name := fmt.Sprint("Guest", i)
		changes = append(changes, packtest.NPC(name), eggs(setUp, fmt.Sprintf("%s %d 2 up", name, i%39), packtest.When(fmt.Sprintf(`"HasSeenEvent": "%d"`, 9000+i))))
	}
	run(t, diag.Warning, []ruletest.Case{{Name: "one clash", Changes: changes, Want: []string{"warning festival-overlap Guest39 0 2 up"}}})
}
