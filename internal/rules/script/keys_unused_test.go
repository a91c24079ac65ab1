package script_test

import (
	"testing"

	"schedlint/internal/model/mods"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

func TestUnusedKeys(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "every real form", Schedule: ruletest.WrenWith("GreenRain", "NightMarket_3", "marriage_DesertFestival", "fall_3", "4_6", "4", "rain2", "TUE", "default")},
		{Name: "misspelt", Schedule: ruletest.WrenWith("Tuesday"), Want: []string{"warning misspelt-key Tuesday"}, Says: []string{`did you mean "Tue"`}},
		{Name: "misspelt beside the right one", Schedule: ruletest.WrenWith("Tuesday", "Tue"), Want: []string{"warning misspelt-key Tuesday"}, Says: []string{"keep only one"}},
		{Name: "reached by GOTO", Schedule: ruletest.WrenWith("Tuesday") + `, "Tue": "GOTO tuesday"`},
		{Name: "GOTO is left out by a pin", Schedule: ruletest.WrenWith("Tuesday"), Set: []string{"Season=fall"},
			Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Tue": "GOTO Tuesday"`, packtest.When(`"Season": "summer"`))}},
		{Name: "GOTO misspells it", Schedule: ruletest.WrenWith("market") + `, "Tue": "GOTO markte"`, Want: []string{"error missing-goto-target markte"}},
		{Name: "from a token", Schedule: ruletest.WrenWith("{{DayOfWeek}}"), Want: []string{"warning misspelt-key {{DayOfWeek}}"}},
		{Name: "token that is right", Schedule: ruletest.WrenWith("marriage_{{Season}}_{{Day}}")},
		{Name: "one note for the lot", Schedule: ruletest.WrenWith("market", "Extra_Fri"), Want: []string{"note unfamiliar-key market"}, Says: []string{`"market" and "Extra_Fri"`}},
		{Name: "supplied", Schedule: ruletest.WrenWith("Extra_Fri", "Tuesday"), Supplied: mods.Supplied{Keys: []string{"Extra_*", "Tuesday"}}},
		{Name: "festival of an absent mod", Schedule: ruletest.WrenWith(), Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Other_Fair": `+ruletest.AtSaloon, packtest.When(`"HasMod": "Other"`))}},
		{Name: "another's job", Schedule: ruletest.WrenWith("bus"), Want: []string{"warning misspelt-key bus"}, Says: []string{"only for Pam"}},
		{Name: "another's job with a C# mod", Schedule: ruletest.WrenWith("bus"), First: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Code" }]`}, Want: []string{"note unfamiliar-key bus"}},
		{Name: "miscased in 1.5", Version: schedule.V15, Schedule: ruletest.WrenWith("mon"), Want: []string{"warning misspelt-key mon"}},
		{Name: "1.6 keys in 1.5", Version: schedule.V15, Schedule: ruletest.WrenWith("Mon_6", "GreenRain"), Want: []string{"warning misspelt-key Mon_6", "note unfamiliar-key GreenRain"}},
		{Name: "1.5 key in 1.5", Version: schedule.V15, Schedule: ruletest.WrenWith("fall_spring_6")},
	})
}

func TestMiscasedKeyHasFix(t *testing.T) {
	findings := ruletest.Check(ruletest.Case{Version: schedule.V15, Schedule: ruletest.WrenWith("Summer_mon")}.Input(t)).Findings
	if len(findings) != 1 || findings[0].Fix == nil || findings[0].Fix.Replacement != "summer_Mon" || findings[0].Fix.Span.Content() != "Summer_mon" {
		t.Errorf("got %+v", findings)
	}
}
