package rules_test

import (
	"strings"
	"testing"

	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestOneCauseIsOneFinding(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "three seasons behind one word", Schedule: `"spring": ` + ruletest.AStop + `, "Mon": "NOT friendship Sam 6/GOTO season"`, Want: []string{"error missing-goto-target season"}},
		{Name: "a time that comes again later", Schedule: `"spring": "900 Town 40 66/1200 Town 41 66/900 Town 42 66"`, Want: []string{"error duplicate-time 900"}},
		{Name: "two names behind one token", Schedule: ruletest.Playing("{{Random:wren_dig, wren_paint}}"), Want: []string{"error unknown-animation {{Random:wren_dig, wren_paint}}"}},
		{
			Name: "a refused patch with ModId in its keys", Schedule: ruletest.Playing("{{ModId}}_dig"),
			Changes: ruletest.Animations(`"{{ModId}}_dig": "1/2/1"`, packtest.When(`"Season": "autumn"`)), Want: []string{"error invalid-patch autumn"},
		},
		{
			Name: "a refused custom location", Schedule: `"spring": "900 Custom_Hut 4 4"`,
			First: packtest.Pack{Root: `"CustomLocations": [{ "Name": "Custom_Hut", "FromMapFile": "hut.tmx" }]`}, Want: []string{"error invalid-definition hut.tmx"},
		},
		{
			Name: "a refused file that loads two assets", Schedule: ruletest.Saying(`Mods\\Wren\\Lines:hello`),
			First:   packtest.Pack{Files: map[string]string{"loads.json": `{ "Format": "2.0.0", "Changes": [` + packtest.Load("Mods/Wren/Lines, Mods/Wren/More", "blank.json") + `] }`}},
			Changes: []string{`{ "Action": "Include", "FromFile": "loads.json" }`}, Want: []string{"error invalid-file Format"},
		},
	})
}

func TestStatesThatNoPlayerMeets(t *testing.T) {
	scripts := packtest.Pack{Files: map[string]string{"sam.json": `{ "spring": ` + ruletest.AStop + ` }`}}
	const bear = "Characters/schedules/Bear"
	load := func(file, when string) string { return packtest.Load(bear, file, packtest.When(when)) }
	onlyLoads := func(f *diag.Finding) bool { return f.Rule == "edit-without-load" || f.Rule == "duplicate-load" }
	ruletest.RunCases(t, []ruletest.Case{
		{
			Name: "a line for a former spouse", Schedule: ruletest.Saying(ruletest.Hello),
			Changes: []string{packtest.Edit(ruletest.WrenLines, `"hello": "Hi."`, packtest.When(`"Relationship:Wren |contains=Divorced": false`))},
		},
		{
			Name: "two spouses", First: scripts, Changes: []string{load("sam.json", `"Spouse": "Sam"`), load("sam.json", `"Spouse": "Leah"`)},
			Only: onlyLoads, Want: []string{"warning duplicate-load " + bear},
		},
		{
			Name: "a schedule that starts late on purpose", First: scripts, Changes: []string{load("sam.json", `"Year": "2"`), packtest.Edit(bear, `"Mon": `+ruletest.AStop)},
			Only: onlyLoads, Want: []string{"warning edit-without-load " + bear},
		},
		{
			Name: "a blank file that is loaded too seldom", Changes: []string{load("blank.json", `"Year": "2"`), packtest.Edit(bear, `"Mon": `+ruletest.AStop)},
			Only: onlyLoads, Want: []string{"error edit-without-load " + bear},
		},
		{
			Name: "a spouse who can only be a roommate", Schedule: strings.Replace(ruletest.Saying(ruletest.Hello), "spring", "marriage_Mon", 1),
			Changes: []string{packtest.Edit(ruletest.WrenLines, `"hello": "Hi."`, packtest.When(`"Roommate": "Wren"`))},
		},
		{
			Name: "a spouse and none", First: scripts, Only: onlyLoads,
			Changes: []string{load("sam.json", `"Spouse": "Sam"`), load("sam.json", `"HasValue:{{Spouse}}": false`)},
		},
		{
			Name: "the same in a Query", First: scripts, Only: onlyLoads,
			Changes: []string{load("sam.json", `"Query: '{{Spouse}}' = ''": true`), load("sam.json", `"Spouse": "Sam"`)},
		},
		{
			Name: "an option that is set and blank", Only: onlyLoads,
			First:   packtest.Pack{Root: `"ConfigSchema": { "Job": { "AllowBlank": true } }`, Files: scripts.Files},
			Changes: []string{load("sam.json", `"Job": "cook"`), load("sam.json", `"HasValue:{{Job}}": false`)},
		},
		{
			Name: "a witness's name for what one state can compute", Set: []string{"Query:{{Count:{{ChildNames}}}} > 0=true", "ChildNames="}, Schedule: ruletest.Playing("wren_dig"),
			Changes: ruletest.Animations(`"wren_dig": "1/2/1"`, packtest.When(`"Query: {{Count:{{ChildNames}}}} > 0": true`)),
		},
		{Name: "a token's forms on other days", Schedule: ruletest.WrensDay + `, "Tue": "GOTO on{{DayOfWeek}}", "onTuesday": ` + ruletest.AStop},
		{Name: "keys in place of comments", Schedule: `"spring": ` + ruletest.AStop + `, "_comment": "my notes"`, Want: []string{"note unfamiliar-key _comment"}},
		{
			Name: "a line from a file of the pack", Schedule: ruletest.Saying(`{{FormatAssetName: {{InternalAssetKey: blank.json}} |separator=\\}}:hello`),
			Want: []string{`unverified computed-value SMAPI\test.wren\blank.json`},
		},
	})
}

func TestFaultsOffTheBeatenTrack(t *testing.T) {
	const noTarget = `{ "Action": "EditData", "Entries": { "Mon": "GOTO spring" } }`
	ruletest.RunCases(t, []ruletest.Case{
		{
			Name: "an overwritten script", Schedule: `"spring": ` + ruletest.AStop + `, "Mon": "9x Town 40 66"`,
			Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Mon": `+ruletest.AStop)}, Want: []string{"warning script-syntax 9x"},
		},
		{
			Name:    "a new home for one of the game's people",
			Changes: []string{packtest.Edit("Data/Characters", `"Location": "Twon"`, `"TargetField": ["Abigail", "Home", "Default"]`)}, Want: []string{"error unknown-location Twon"},
		},
		{
			Name: "a schedule for whoever is the spouse", Want: []string{"error unknown-location Twon"},
			Changes: []string{packtest.Edit("Characters/schedules/{{Spouse}}", `"marriage_Mon": "900 Twon 40 66"`, packtest.When(`"Spouse": "Sam, Leah"`))},
		},
		{
			Name: "a translation with the player's name", Schedule: ruletest.Saying(ruletest.Hello), Changes: []string{packtest.Edit(ruletest.WrenLines, `"hello": "{{i18n:hi |name={{PlayerName}}}}"`)},
			Want: []string{"error missing-translation {{i18n:hi |name={{PlayerName}}}}"},
		},
		{Name: "one of the game's animations", Changes: ruletest.Animations(`"abigail_flute": "1/2 x/1"`), Want: []string{"warning malformed-animation x"}},
		{
			Name: "one of the game's lines", Changes: []string{packtest.Edit("Strings/schedules/Abigail", `"Sun.000": "{{i18n:sunday}}"`)},
			Want: []string{"warning missing-translation {{i18n:sunday}}"},
		},
		{Name: "a schedule with no Target", Changes: []string{noTarget}, Want: []string{"error invalid-patch " + noTarget}},
		{Name: "a crop with no Target", Changes: []string{`{ "Action": "EditData", "Entries": { "1": "x" } }`}},
		{
			Name: "an operator of another language", Changes: ruletest.Animations(`"wren_dig": "1/2/1"`, packtest.When(`"Query: {{Year}} == 2": true`)),
			Want: []string{"warning misspelt-condition =="}, Says: []string{"write ="},
		},
		{Name: "the same in quotes", Changes: ruletest.Animations(`"wren_dig": "1/2/1"`, packtest.When(`"Query: '{{Season}}' <> '=='": true`))},
		{Name: "a word that pushes out the animation", Schedule: `"spring": "900 Town 40 66 left square_2_2"`, Want: []string{"error misplaced-field left"}},
		{Name: "a backslash for a slash", Schedule: `"spring": "900 Town 40 66 2\\1200 Beach 36 14"`, Want: []string{"error misplaced-field Beach 36 14"}},
		{Name: "a test that is always met", Schedule: `"spring": ` + ruletest.AStop + `, "Mon": "NOT friendship Sam 0/900 Town 41 66"`, Want: []string{"warning unread-stops 900 Town 41 66"}, Says: []string{"always met"}},
	})
}

func TestOneMisspeltNameIsOneFinding(t *testing.T) {
	twice := func(name string) string { return ruletest.Playing(name) + `, "Mon": "900 Town 41 66 2 ` + name + `"` }
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "in the definition", Schedule: twice("wren_paint"), Changes: ruletest.Animations(`"wren_piant": "1/2/1"`),
			Want: []string{"error unknown-animation wren_piant"}, Says: []string{`write "wren_paint" here`}},
		{Name: "in the only use", Schedule: ruletest.Playing("wren_piant"), Changes: ruletest.Animations(`"wren_paint": "1/2/1"`), Want: []string{"error unknown-animation wren_piant"}},
		{Name: "copied, beside a right use", Schedule: twice("wren_piant") + `, "Tue": "900 Town 41 66 2 wren_paint"`, Changes: ruletest.Animations(`"wren_paint": "1/2/1"`),
			Want: []string{"error unknown-animation wren_piant"}},
		{Name: "in a home and in a stop", Schedule: `"spring": "900 {{ModId}}_Shed 1 1"`, First: packtest.Pack{Files: map[string]string{"shed.tmx": packtest.Map("... ...")}},
			Changes: []string{packtest.Location("{{ModId}}_Sehd", "shed.tmx"), packtest.Edit("Data/Characters", `"Location": "{{ModId}}_Shed"`, `"TargetField": ["Wren", "Home", "Default"]`)},
			Want:    []string{"error unknown-location {{ModId}}_Sehd"}, Says: []string{`write "{{ModId}}_Shed" here`}},
		{Name: "one of the game's names", Schedule: `"spring": "900 Salon 20 18", "Mon": "900 Salon 21 18"`, Want: []string{"error unknown-location Salon"}},
	})
}

func TestAnUnreadableFileHidesOnlyWhatItCauses(t *testing.T) {
	// broken gives a file that lacks a comma before its patches.
	broken := func(patches ...string) string {
		return `{ "$schema": "x" "Changes": [` + strings.Join(patches, ",\n") + `] }`
	}
	including := func(name, schedule string, files map[string]string, want ...string) ruletest.Case {
		return ruletest.Case{
			Name: name, Schedule: schedule, First: packtest.Pack{Files: files}, Changes: []string{ruletest.IncludeMore(`"LogName": "more"`)}, Want: want,
			Only: func(f *diag.Finding) bool { return f.Rule != "invalid-file" },
		}
	}
	more := func(patches ...string) map[string]string { return map[string]string{"more.json": broken(patches...)} }
	dig, jump := ruletest.Animations(`"wren_dig": "1/2/1"`)[0], ruletest.WrensDay+`, "Mon": "GOTO Tue"`
	ruletest.RunCases(t, []ruletest.Case{
		including("its key", jump, more(ruletest.Wrens(`"Tue": `+ruletest.InTown))),
		including("another NPC's key", jump, more(packtest.Edit(ruletest.Abigails, `"Tue": `+ruletest.InTown)), "error missing-goto-target Tue"),
		including("Target after Entries", jump, more(`{ "Entries": { "Tue": "Hi." }, "Target": "Characters/Dialogue/Wren", "Action": "EditData" }`, ruletest.Wrens(`"Fri": "GOTO spring"`)),
			"error missing-goto-target Tue"),
		including("a key in a comment", jump, more(ruletest.Wrens("// \"Tue\": \"GOTO spring\"\n")), "error missing-goto-target Tue"),
		including("a key with a token", ruletest.Playing("wren_dig"), more(ruletest.Animations(`"wren_{{Job}}": "1/2/1"`)...)),
		including("after a lost quote and brace", ruletest.Playing("wren_dig"), more(`{ "Action": "EditData", "Target": "Data/Mail", "Entries": { "a": "b }`+"\n", dig)),
		including("through its own Include", ruletest.Playing("wren_dig"),
			map[string]string{"more.json": broken(`{ "Action": "Include", "FromFile": "more.json, inner.json" }`), "inner.json": `{ "Changes": [` + dig + `] }`}),
		including("a wrong path to the file", ruletest.Playing("wren_dig"), map[string]string{"data/more.json": `{ "Changes": [` + dig + `] }`}, "error missing-file more.json"),
		including("a map patch elsewhere", `"spring": "900 Saloon 42 5"`,
			more(packtest.EditMap("Maps/Saloon", `"FromFile": "poster.tmx", "ToArea": { "X": 9, "Y": 14, "Width": 1, "Height": 2 }`)), "error unreachable-tile 42 5"),
		{
			Name: "a loaded file", First: packtest.Pack{Files: map[string]string{"lines.json": `{ "hello": "Hi." "bye": "Bye." }`}},
			Schedule: ruletest.Saying(`Strings\\schedules\\Sam:hello`) + `, "Mon": "900 Town 41 66 2 \"Strings\\schedules\\Sam:rain\""`,
			Changes:  []string{packtest.Load("Strings/schedules/Sam", "lines.json")},
			Only:     func(f *diag.Finding) bool { return f.Rule != "invalid-file" },
			Want:     []string{"error missing-dialogue-key rain"},
		},
	})
}

func TestWhatNoPlayerSees(t *testing.T) {
	room := packtest.Pack{Changes: []string{packtest.Location("Away", "away.tmx")}, Files: map[string]string{"away.tmx": packtest.Map("... ...")}}
	const says = `"Mon": "900 Town 40 66 2 \"Strings\\schedules\\Wizard:hello\""`
	wizard := func(fields ...string) []string {
		return []string{packtest.Load("Strings/schedules/Wizard", "blank.json"), packtest.Load("Characters/schedules/Wizard", "blank.json"), packtest.Edit("Characters/schedules/Wizard", says, fields...)}
	}
	const sign = `"MapTiles": [{ "Layer": "Back", "Position": { "X": 1, "Y": 1 }, "SetProperties": { "Sound": "frog" } }], "Season": "fall"`
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "a lost stop in a waiting room", First: room, Schedule: `"spring": "0 Away 1 1/400 Away 2 1"`, Want: []string{"note time-never-reached 400"}},
		{Name: "a mistyped time there", First: room, Schedule: `"spring": "0 Away 1 1/2405 Away 2 1"`, Want: []string{"warning time-never-reached 2405"}},
		{Name: "one wrong time in two scripts", Schedule: `"spring": "2300 Town 40 66/100 Town 41 66", "Mon": "2300 Town 42 66/100 Town 41 66"`, Want: []string{"error time-never-reached 100"}},
		{Name: "a stray condition on a patch that no walk feels", Schedule: ruletest.WrensDay, Changes: []string{packtest.EditMap("Maps/Town", sign)}},
		{Name: "the same on a token that no schedule uses", Schedule: ruletest.WrensDay, First: packtest.Pack{Root: `"DynamicTokens": [{ "Name": "Hat", "Value": "a", "Season": "fall" }]`}},
		{Name: "a line for the game's villager", Changes: wizard(), Want: []string{"error missing-dialogue-key hello"}},
		{Name: "the same under another mod", Changes: wizard(packtest.When(`"HasMod": "Other.Wizard"`)), Want: []string{"warning missing-dialogue-key hello"}},
	})
}
