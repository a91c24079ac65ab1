package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

// aboutTown and atSaloon are scripts that no rule of either game objects to.
const aboutTown, atSaloon = `"900 Town 40 66 2/1800 Town 30 66 2"`, `"1600 Saloon 17 21 0/2200 Town 30 66 2"`

func wrenWith(keys ...string) string {
	entries := `"spring": ` + aboutTown
	for _, key := range keys {
		entries += `, "` + key + `": ` + atSaloon
	}
	return entries
}

func TestUnusedKeys(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "every real form", schedule: wrenWith("GreenRain", "NightMarket_3", "marriage_DesertFestival", "fall_3", "4_6", "4", "rain2", "TUE", "default")},
		{name: "misspelt", schedule: wrenWith("Tuesday"), want: []string{"warning misspelt-key Tuesday"}, says: []string{`did you mean "Tue"`}},
		{name: "misspelt beside the right one", schedule: wrenWith("Tuesday", "Tue"), want: []string{"warning misspelt-key Tuesday"}, says: []string{"keep only one"}},
		{name: "reached by GOTO", schedule: wrenWith("Tuesday") + `, "Tue": "GOTO tuesday"`},
		{name: "GOTO is left out by a pin", schedule: wrenWith("Tuesday"), set: []string{"Season=fall"},
			changes: []string{packtest.Edit(wrenSchedule, `"Tue": "GOTO Tuesday"`, packtest.When(`"Season": "summer"`))}},
		{name: "GOTO misspells it", schedule: wrenWith("market") + `, "Tue": "GOTO markte"`, want: []string{"error missing-goto-target markte"}},
		{name: "from a token", schedule: wrenWith("{{DayOfWeek}}"), want: []string{"warning misspelt-key {{DayOfWeek}}"}},
		{name: "token that is right", schedule: wrenWith("marriage_{{Season}}_{{Day}}")},
		{name: "one note for the lot", schedule: wrenWith("market", "Extra_Fri"), want: []string{"note unfamiliar-key market"}, says: []string{`"market" and "Extra_Fri"`}},
		{name: "supplied", schedule: wrenWith("Extra_Fri", "Tuesday"), supplied: Supplied{Keys: []string{"Extra_*", "Tuesday"}}},
		{name: "festival of an absent mod", schedule: wrenWith(), changes: []string{packtest.Edit(wrenSchedule, `"Other_Fair": `+atSaloon, packtest.When(`"HasMod": "Other"`))}},
		{name: "another's job", schedule: wrenWith("bus"), want: []string{"warning misspelt-key bus"}, says: []string{"only for Pam"}},
		{name: "another's job with a C# mod", schedule: wrenWith("bus"), first: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Code" }]`}, want: []string{"note unfamiliar-key bus"}},
		{name: "miscased in 1.5", version: schedule.V15, schedule: wrenWith("mon"), want: []string{"warning misspelt-key mon"}},
		{name: "1.6 keys in 1.5", version: schedule.V15, schedule: wrenWith("Mon_6", "GreenRain"), want: []string{"warning misspelt-key Mon_6", "note unfamiliar-key GreenRain"}},
		{name: "1.5 key in 1.5", version: schedule.V15, schedule: wrenWith("fall_spring_6")},
	})
}

func TestMiscasedKeyHasFix(t *testing.T) {
	findings := Run(ruleCase{version: schedule.V15, schedule: wrenWith("Summer_mon")}.input(t)).Findings
	if len(findings) != 1 || findings[0].Fix == nil || findings[0].Fix.Replacement != "summer_Mon" || findings[0].Fix.Span.Content() != "Summer_mon" {
		t.Errorf("got %+v", findings)
	}
}
