package explain

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

const (
	wrenSchedule = "Characters/schedules/Wren"
	wrenLines    = "Strings/schedules/Wren"
	withLine     = `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:hi\""`
)

type dayCase struct {
	name, npc string
	// schedule is the Entries of Wren, whom the pack adds if this is set.
	schedule string
	changes  []string
	manifest string
	set      []string
	version  schedule.Version
	supplied mods.Supplied
	outcome  schedule.Outcome
	// faults has a line for each fault: its kind and the text at its place.
	faults []string
	// says must occur in the text, in this order.
	says []string
}

func (c dayCase) explain(t *testing.T) (*Day, error) {
	t.Helper()
	pack := packtest.Pack{ID: "Test.Wren", Manifest: c.manifest, Changes: []string{packtest.Load("Strings/schedules/Nobody", "blank.json")}}
	if c.schedule != "" {
		pack.Changes = []string{packtest.NPC("Wren"), packtest.Edit(wrenSchedule, c.schedule)}
	}
	pack.Changes = append(pack.Changes, c.changes...)
	pins, err := state.ParsePins(c.set)
	if err != nil {
		t.Fatal(err)
	}
	if c.npc == "" {
		c.npc = "wREN"
	}
	in := merge.Input{Mods: packtest.Mods(t, pack), Game: game.Builtin(c.version), Pins: pins}
	return Explain(Input{Input: in, Supplied: c.supplied, Set: c.set}, c.npc)
}

func faultsOf(day *Day) []string {
	faults := day.Faults
	for _, stop := range day.Stops {
		faults = slices.Concat(faults, stop.Faults)
	}
	var lines []string
	for _, fault := range faults {
		lines = append(lines, fmt.Sprintf("%s %s", fault.Kind, fault.Span.Content()))
	}
	return lines
}

func runCases(t *testing.T, cases []dayCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			day, err := c.explain(t)
			if err != nil {
				t.Fatal(err)
			}
			var text strings.Builder
			if err := day.WriteText(&text); err != nil {
				t.Fatal(err)
			}
			if got := faultsOf(day); day.Outcome != c.outcome || !slices.Equal(got, c.faults) {
				t.Errorf("got %s %q, want %s %q\n%s", day.Outcome, got, c.outcome, c.faults, &text)
			}
			rest := text.String()
			for _, phrase := range c.says {
				var found bool
				if _, rest, found = strings.Cut(rest, phrase); !found {
					t.Fatalf("%q is missing or out of order in:\n%s", phrase, &text)
				}
			}
		})
	}
}

func TestKeysAndPatches(t *testing.T) {
	winter := packtest.When(`"Season": "winter"`)
	runCases(t, []dayCase{
		{
			name: "keys in order", schedule: `"spring": "900 Town 40 66", "rain": "x", "Tue_6": "x", "marriage_Tue": "x"`,
			set:  []string{"Day=2", "Hearts:Wren=7"},
			says: []string{"Tuesday, spring 2", "7 hearts", "marriage_Tue: Wren is not married", "rain: it is not raining", "Tue_6: hearts with Wren are not one of 6, 8", "spring: chosen"},
		},
		{
			name: "winner and losers", schedule: `"spring": "800 Town 40 66"`, set: []string{"Season=winter"},
			changes: []string{
				packtest.Edit(wrenSchedule, `"spring": "900 Town 40 66/1200 Town 41 66"`, winter),
				`{ "Action": "EditData", "Target": "` + wrenSchedule + `", "Fields": { "spring": { "1": "1300 Town 42 66" } } }`,
				packtest.Edit(wrenSchedule, `"spring": "1000 Town 40 66"`, packtest.When(`"Season": "winter", "Day": "9"`)),
			},
			says: []string{
				"900 Town 40 66/1300 Town 42 66", `from Test.Wren at Mods/Test.Wren/content.json:7:`, `when "Season": "winter"`, "changed in part by",
				"overwrites Test.Wren", "800 Town 40 66", "not applied", `which needs "Day": "9"`,
			},
		},
		{
			name: "removed and inactive keys", schedule: `"spring": "900 Town 40 66", "Mon": "x"`,
			changes: []string{packtest.Edit(wrenSchedule, `"Mon": null`), packtest.Edit(wrenSchedule, `"1": "x"`, winter)},
			says:    []string{"1: the schedule has no such key\n    not applied", "Mon: the schedule has no such key\n    removed by Test.Wren"},
		},
		{
			name: "redirects", set: []string{"Hearts:Sam=6", "HasFlag=f"},
			schedule: `"Mon": "MAIL f/GOTO x/GOTO a", "a": "900 Railroad 10 50", "default": "NOT friendship Sam 6/900 Town 1 1", "spring": "900 Town 40 66"`,
			says:     []string{"the mail flag f is set", "Railroad, which is closed", "NOT friendship Sam 6", "900  Town 40 66"},
		},
		{
			name: "missing target", schedule: `"Mon": "GOTO Teu", "spring": "900 Town 40 66"`,
			faults: []string{"missing-key Teu"}, says: []string{"The game logs", "GOTO references"},
		},
		{name: "loop", schedule: `"spring": "GOTO season"`, outcome: schedule.DayLost, faults: []string{"day-lost season"}, says: []string{"warning"}},
		{name: "bad time", schedule: `"spring": "9:00 Town 40 66"`, outcome: schedule.DayLost, faults: []string{"day-lost 9:00"}, says: []string{"stays at home"}},
		{name: "no key", schedule: `"Tue": "900 Town 40 66"`, outcome: schedule.NoSchedule, says: []string{"no key applies"}},
		{name: "clash", schedule: `"spring": "900 Town 40 66"`, changes: []string{packtest.Edit(wrenSchedule, `"Spring": "x"`)}, faults: []string{"keys-clash Spring"}},
		{
			name: "rejected patch", schedule: `"spring": "900 Town 40 66"`,
			changes: []string{packtest.Edit(wrenSchedule, `"Mon": "x"`, packtest.When(`"Seson": "fall"`))}, faults: []string{"skipped-patch Seson"},
		},
		{
			name: "crash in 1.5", npc: "Pam", version: schedule.V15, set: []string{"HasFlag=ccVault"},
			changes: []string{packtest.Edit("Characters/schedules/Pam", `"bus": null`)},
			outcome: schedule.Crash, faults: []string{"day-lost "}, says: []string{"crashes", `needs the key "bus"`},
		},
		{
			name: "a condition on a C# mod's list", schedule: `"spring": "900 Town 40 66"`, manifest: `"Dependencies": [{ "UniqueID": "Some.Code" }]`,
			changes: []string{packtest.Edit(wrenSchedule, `"Mon": "900 Town 41 66"`, packtest.When(`"DayOfWeek:|contains={{Some.Code/Days}}": true`))},
			set:     []string{"DayOfWeek:|contains={{Some.Code/Days}}=true"}, says: []string{"Mon: chosen"},
		},
		{name: "base text", npc: "abigail", outcome: schedule.Unknown, says: []string{"from the base game", "--game"}},
		{
			name: "token of a C# mod", schedule: `"spring": "900 Town 40 66"`, manifest: `"Dependencies": [{ "UniqueID": "Some.Code" }]`,
			changes: []string{packtest.Edit(wrenSchedule, `"Mon": "x"`, packtest.When(`"Some.Code/Busy": true`))},
			says:    []string{"spring: chosen", "Some.Code/Busy", "taken to be false"},
		},
	})
}

func TestStops(t *testing.T) {
	lines := func(entries string, fields ...string) []string {
		return []string{packtest.Edit(wrenLines, entries, fields...)}
	}
	missingLine := []string{`missing-line \"Strings\\schedules\\Wren:hi\"`}
	runCases(t, []dayCase{
		{
			name: "walk", schedule: `"spring": "900 Town 40 66/a1200 Town 54 66"`,
			says: []string{"start  Town 30 66 (home)", "walk: Town, 12 tiles, arrives at about 909", "1150  Town 54 66", "to arrive by 1200"},
		},
		{
			name: "late", schedule: `"spring": "900 Beach 36 14/910 Beach 37 14"`,
			faults: []string{"late 910 Beach 37 14"}, says: []string{"walk: Town > Beach", "minutes late"},
		},
		{name: "never fires", schedule: `"spring": "905 Town 40 66"`, faults: []string{"never-fires 905"}},
		{name: "backwards", schedule: `"spring": "1700 Town 40 66/1400 Town 41 66"`, faults: []string{"out-of-order 1400"}},
		{name: "off the map", schedule: `"spring": "900 Town 400 66"`, faults: []string{"no-path 400 66"}},
		{name: "no route", schedule: `"spring": "900 Backwoods 20 20"`, faults: []string{"no-route Backwoods"}},
		{name: "unknown location", schedule: `"spring": "900 Moon 4 6/1000 Town 40 66"`, faults: []string{"unknown-location Moon"}},
		{name: "twice there", schedule: `"spring": "900 Moon 4 6/1000 5 6"`, outcome: schedule.DayLost, faults: []string{"day-lost 5 6"}},
		{name: "supplied", schedule: `"spring": "900 Moon 4 6 2 hop/1000 5 6"`, supplied: mods.Supplied{Locations: []string{"M*"}, Animations: []string{"hop"}}},
		{
			name: "location of a mod that was not given", schedule: `"spring": "900 Moon 4 6/1000 5 6"`, manifest: `"Dependencies": [{ "UniqueID": "Some.Moon" }]`,
			faults: []string{"unknown-location Moon", "unknown-location 1000 5 6"}, says: []string{"unless Some.Moon adds it"},
		},
		{name: "animation", schedule: `"spring": "900 Town 40 66 2 Abigail_Sleep"`, faults: []string{"missing-animation Abigail_Sleep"}, says: []string{`has "abigail_sleep"`}},
		{name: "square", schedule: `"spring": "900 Town 40 66 2 square_3/1000 41 66 2 square_3_3"`, faults: []string{"malformed-animation square_3"}},
		{name: "ignored words", schedule: `"spring": "900 Town 40 66 2 change_beach 1000 bed"`, faults: []string{"unread-text 1000 bed"}},
		{name: "line", schedule: withLine, changes: lines(`"hi": "It is {{Season}}.\u001b[2J"`), says: []string{`line: "It is spring.\u001b[2J"`}},
		{name: "line by status", schedule: withLine, changes: lines(`"hi": "A", "hi_Dating": "B"`), set: []string{"Relationship:Wren=Dating"}, says: []string{`line: "B"`}},
		{
			name: "line under a condition", schedule: withLine, changes: lines(`"hi": "A"`, packtest.When(`"Season": "fall"`)),
			faults: missingLine, says: []string{`sets it only when "Season": "fall"`},
		},
		{name: "no translation", schedule: withLine, changes: lines(`"hi": "{{i18n:hi}}"`), faults: []string{"missing-line {{i18n:hi}}"}},
		{
			name: "the animation's line wins", schedule: `"spring": "900 Town 40 66 2 hop \"x\""`,
			changes: append(lines(`"own": "Hop!"`), packtest.Edit(merge.AnimationsAsset, `"hop": "1/2/3/Strings\\schedules\\Wren:own"`)), says: []string{`line: "Hop!"`},
		},
	})
}

func TestWhoExists(t *testing.T) {
	const newcomer = `"Test.Wren_Finch": { "Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }] }`
	edit := packtest.Edit("Characters/schedules/Finch", `"spring": "900 Town 40 66"`)
	runCases(t, []dayCase{
		{name: "locked", npc: "kent", outcome: schedule.NoSchedule, says: []string{"Kent is not in the game", "--set Year=2"}},
		{name: "unlocked", npc: "kent", set: []string{"Year=2"}, outcome: schedule.Unknown},
		{name: "island Leo", npc: "LeoMainland", set: []string{"HasFlag=addedParrotBoy"}, outcome: schedule.Unknown, says: []string{"schedules/Leo,"}},
		{name: "mainland Leo", npc: "leo", set: []string{"HasFlag=addedParrotBoy,leoMoved"}, outcome: schedule.Unknown, says: []string{"schedules/LeoMainland,"}},
		{name: "no asset", npc: "Krobus", outcome: schedule.NoSchedule, says: []string{"does not exist"}},
		{
			name: "added later, under a prefix", npc: "finch", outcome: schedule.NoSchedule,
			changes: []string{packtest.Edit(merge.CharactersAsset, newcomer, packtest.When(`"HasSeenEvent": "7"`))},
			says:    []string{"Test.Wren_Finch is not in the game", "--set HasSeenEvent=7"},
		},
		{
			name: "a token that only C# knows, beside the home", schedule: `"spring": "900 40 66"`, manifest: `"Dependencies": [{ "UniqueID": "Some.Code" }]`,
			changes: []string{`{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Wren": { "DisplayName": "{{Some.Code/Name}}" } } }`},
			says:    []string{"start  Town 30 66", "walk: Town, 12 tiles"},
		},
		{name: "never loaded", npc: "finch", changes: []string{edit}, outcome: schedule.NoSchedule, faults: []string{"not-loaded Characters/schedules/Finch"}},
		{
			name: "from a mod that was not given", npc: "finch", changes: []string{edit}, manifest: `"Dependencies": [{ "UniqueID": "Some.Finch" }]`,
			says: []string{"900  Town 40 66", "no given mod adds Finch"},
		},
	})
	if _, err := (dayCase{npc: "Abigial"}).explain(t); err == nil || !strings.Contains(err.Error(), "names are Abigail, ") {
		t.Errorf("a misspelt name gave %v", err)
	}
}

func TestJSON(t *testing.T) {
	const entries = `"Mon": "GOTO spring", "spring": "0 Town 31 66 1/a900 Town 40 66 0 square_3_3 \"a:b\"/905 41 66"`
	const stops = `[{"time":850,"arrive":900,"location":"Town","x":40,"y":66,"facing":0,"animation":"square_3_3","dialogue":"a:b","fires":true},` +
		`{"time":905,"arrive":null,"location":"Town","x":41,"y":66,"facing":2,"animation":null,"dialogue":null,"fires":false}]`
	for want, c := range map[string]dayCase{
		`{"Key":"Mon","Outcome":"ok","Start":{"location":"Town","x":31,"y":66,"facing":1},"Stops":` + stops + `}`: {schedule: entries},
		`{"Key":null,"Outcome":"no-schedule","Start":null,"Stops":[]}`:                                            {schedule: entries, set: []string{"Spouse=Wren", "Day=2"}},
		`{"Key":"spring","Outcome":"ok","Start":{"location":"Town","x":3,"y":4,"facing":null},"Stops":[]}`: {
			npc: "Sam", version: schedule.V15, changes: []string{packtest.Edit("Characters/schedules/Sam", `"Mon": null, "spring": "0 Town 1 2/0 Town 3 4 1"`)},
		},
	} {
		day, err := c.explain(t)
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := day.WriteJSON(&text); err != nil {
			t.Fatal(err)
		}
		var contract struct{ Key, Outcome, Start, Stops json.RawMessage }
		if err := json.Unmarshal([]byte(text.String()), &contract); err != nil {
			t.Fatal(err)
		}
		if got, _ := json.Marshal(contract); string(got) != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// The game's own schedules are known to be sound, but for one animation.
func TestBaseGameHasFewFaults(t *testing.T) {
	data, err := game.Open(testenv.Shared(t, "game/1.6/unpacked"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if !HasScripts(data) || HasScripts(game.Builtin(schedule.V16)) {
		t.Error("HasScripts does not tell a folder from the catalogue")
	}
	var found []string
	for _, npc := range []string{"Abigail", "Sebastian", "Pam", "Willy"} {
		for date := 1; date <= len(state.Weekdays); date++ {
			pins, _ := state.ParsePins([]string{fmt.Sprintf("Day=%d", date)})
			day, err := Explain(Input{Input: merge.Input{Game: data, Pins: pins}}, npc)
			if err != nil || day.Outcome != schedule.OK {
				t.Fatalf("%s on day %d: %v, %+v", npc, date, err, day)
			}
			for _, fault := range faultsOf(day) {
				if !strings.HasPrefix(fault, string(Late)) {
					found = append(found, npc+" "+day.Key+" "+fault)
				}
			}
		}
	}
	if want := []string{"Sebastian Sat missing-animation "}; !slices.Equal(found, want) {
		t.Errorf("got %q, want %q", found, want)
	}
}
