package check

import (
	"strings"
	"testing"

	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
)

func TestOneCauseIsOneFinding(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "three seasons behind one word", schedule: `"spring": ` + aStop + `, "Mon": "NOT friendship Sam 6/GOTO season"`, want: []string{"error missing-goto-target season"}},
		{name: "a time that comes again later", schedule: `"spring": "900 Town 40 66/1200 Town 41 66/900 Town 42 66"`, want: []string{"error duplicate-time 900"}},
		{name: "two names behind one token", schedule: playing("{{Random:wren_dig, wren_paint}}"), want: []string{"error unknown-animation {{Random:wren_dig, wren_paint}}"}},
		{
			name: "a refused patch with ModId in its keys", schedule: playing("{{ModId}}_dig"),
			changes: animations(`"{{ModId}}_dig": "1/2/1"`, packtest.When(`"Season": "autumn"`)), want: []string{"error invalid-patch autumn"},
		},
		{
			name: "a refused custom location", schedule: `"spring": "900 Custom_Hut 4 4"`,
			first: packtest.Pack{Root: `"CustomLocations": [{ "Name": "Custom_Hut", "FromMapFile": "hut.tmx" }]`}, want: []string{"error invalid-definition hut.tmx"},
		},
		{
			name: "a refused file that loads two assets", schedule: saying(`Mods\\Wren\\Lines:hello`),
			first:   packtest.Pack{Files: map[string]string{"loads.json": `{ "Format": "2.0.0", "Changes": [` + packtest.Load("Mods/Wren/Lines, Mods/Wren/More", "blank.json") + `] }`}},
			changes: []string{`{ "Action": "Include", "FromFile": "loads.json" }`}, want: []string{"error invalid-file Format"},
		},
	})
}

func TestStatesThatNoPlayerMeets(t *testing.T) {
	scripts := packtest.Pack{Files: map[string]string{"sam.json": `{ "spring": ` + aStop + ` }`}}
	const bear = "Characters/schedules/Bear"
	load := func(file, when string) string { return packtest.Load(bear, file, packtest.When(when)) }
	onlyLoads := func(f *diag.Finding) bool { return f.Rule == editWithoutLoad.ID || f.Rule == duplicateLoad.ID }
	runCases(t, []ruleCase{
		{
			name: "a line for a former spouse", schedule: saying(hello),
			changes: []string{packtest.Edit(wrenLines, `"hello": "Hi."`, packtest.When(`"Relationship:Wren |contains=Divorced": false`))},
		},
		{
			name: "two spouses", first: scripts, changes: []string{load("sam.json", `"Spouse": "Sam"`), load("sam.json", `"Spouse": "Leah"`)},
			only: onlyLoads, want: []string{"warning duplicate-load " + bear},
		},
		{
			name: "a schedule that starts late on purpose", first: scripts, changes: []string{load("sam.json", `"Year": "2"`), packtest.Edit(bear, `"Mon": `+aStop)},
			only: onlyLoads, want: []string{"warning edit-without-load " + bear},
		},
		{
			name: "a blank file that is loaded too seldom", changes: []string{load("blank.json", `"Year": "2"`), packtest.Edit(bear, `"Mon": `+aStop)},
			only: onlyLoads, want: []string{"error edit-without-load " + bear},
		},
		{
			name: "a spouse who can only be a roommate", schedule: strings.Replace(saying(hello), "spring", "marriage_Mon", 1),
			changes: []string{packtest.Edit(wrenLines, `"hello": "Hi."`, packtest.When(`"Roommate": "Wren"`))},
		},
		{
			name: "a spouse and none", first: scripts, only: onlyLoads,
			changes: []string{load("sam.json", `"Spouse": "Sam"`), load("sam.json", `"HasValue:{{Spouse}}": false`)},
		},
		{
			name: "the same in a Query", first: scripts, only: onlyLoads,
			changes: []string{load("sam.json", `"Query: '{{Spouse}}' = ''": true`), load("sam.json", `"Spouse": "Sam"`)},
		},
		{
			name: "an option that is set and blank", only: onlyLoads,
			first:   packtest.Pack{Root: `"ConfigSchema": { "Job": { "AllowBlank": true } }`, Files: scripts.Files},
			changes: []string{load("sam.json", `"Job": "cook"`), load("sam.json", `"HasValue:{{Job}}": false`)},
		},
		{
			name: "a witness's name for what one state can compute", set: []string{"Query:{{Count:{{ChildNames}}}} > 0=true", "ChildNames="}, schedule: playing("wren_dig"),
			changes: animations(`"wren_dig": "1/2/1"`, packtest.When(`"Query: {{Count:{{ChildNames}}}} > 0": true`)),
		},
		{name: "a token's forms on other days", schedule: `"Tue": "GOTO on{{DayOfWeek}}", "onTuesday": ` + aStop},
		{name: "keys in place of comments", schedule: `"spring": ` + aStop + `, "_comment": "my notes"`, want: []string{"note unfamiliar-key _comment"}},
		{
			name: "a line from a file of the pack", schedule: saying(`{{FormatAssetName: {{InternalAssetKey: blank.json}} |separator=\\}}:hello`),
			want: []string{`unverified computed-value SMAPI\test.wren\blank.json`},
		},
	})
}

func TestFaultsOffTheBeatenTrack(t *testing.T) {
	const noTarget = `{ "Action": "EditData", "Entries": { "Mon": "GOTO spring" } }`
	runCases(t, []ruleCase{
		{
			name: "an overwritten script", schedule: `"spring": ` + aStop + `, "Mon": "9x Town 40 66"`,
			changes: []string{packtest.Edit(wrenSchedule, `"Mon": `+aStop)}, want: []string{"warning script-syntax 9x"},
		},
		{
			name:    "a new home for one of the game's people",
			changes: []string{packtest.Edit("Data/Characters", `"Location": "Twon"`, `"TargetField": ["Abigail", "Home", "Default"]`)}, want: []string{"error unknown-location Twon"},
		},
		{
			name: "a schedule for whoever is the spouse", want: []string{"error unknown-location Twon"},
			changes: []string{packtest.Edit("Characters/schedules/{{Spouse}}", `"marriage_Mon": "900 Twon 40 66"`, packtest.When(`"Spouse": "Sam, Leah"`))},
		},
		{
			name: "a translation with the player's name", schedule: saying(hello), changes: []string{packtest.Edit(wrenLines, `"hello": "{{i18n:hi |name={{PlayerName}}}}"`)},
			want: []string{"error missing-translation {{i18n:hi |name={{PlayerName}}}}"},
		},
		{name: "one of the game's animations", changes: animations(`"abigail_flute": "1/2 x/1"`), want: []string{"warning malformed-animation x"}},
		{
			name: "one of the game's lines", changes: []string{packtest.Edit("Strings/schedules/Abigail", `"Sun.000": "{{i18n:sunday}}"`)},
			want: []string{"warning missing-translation {{i18n:sunday}}"},
		},
		{name: "a schedule with no Target", changes: []string{noTarget}, want: []string{"error invalid-patch " + noTarget}},
		{name: "a crop with no Target", changes: []string{`{ "Action": "EditData", "Entries": { "1": "x" } }`}},
		{
			name: "an operator of another language", changes: animations(`"wren_dig": "1/2/1"`, packtest.When(`"Query: {{Year}} == 2": true`)),
			want: []string{"warning misspelt-condition =="}, says: []string{"write ="},
		},
		{name: "the same in quotes", changes: animations(`"wren_dig": "1/2/1"`, packtest.When(`"Query: '{{Season}}' <> '=='": true`))},
		{name: "a word that pushes out the animation", schedule: `"spring": "900 Town 40 66 left square_2_2"`, want: []string{"error misplaced-field left"}},
		{name: "a backslash for a slash", schedule: `"spring": "900 Town 40 66 2\\1200 Beach 36 14"`, want: []string{"error misplaced-field Beach 36 14"}},
		{name: "a test that is always met", schedule: `"spring": ` + aStop + `, "Mon": "NOT friendship Sam 0/900 Town 41 66"`, want: []string{"warning unread-stops 900 Town 41 66"}, says: []string{"always met"}},
	})
}
