package script_test

import (
	"testing"

	"schedlint/internal/model/mods"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

func TestRedirects(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "typo", Schedule: `"spring": ` + ruletest.AStop + `, "Tue": ` + ruletest.AStop + `, "Wed": "GOTO Teu"`, Want: []string{"error missing-goto-target Teu"}, Says: []string{`did you mean "Tue"?`, "on Wednesdays"}},
		{Name: "any case in 1.6", Schedule: `"spring": ` + ruletest.AStop + `, "Wed": "GOTO SPRING"`},
		{Name: "exact case in 1.5", Version: schedule.V15, Schedule: `"spring": "900 Town 40 66/1000 Town 41 66", "Wed": "GOTO Spring"`, Want: []string{"error missing-goto-target Spring"}},
		{Name: "conditional", Schedule: `"spring": ` + ruletest.AStop + `, "Wed": "MAIL x/GOTO spring/GOTO gone"`, Want: []string{"warning missing-goto-target gone"}, Says: []string{"with the flag x", "stays at home"}},
		{Name: "NO_SCHEDULE at the start", Schedule: `"spring": ` + ruletest.AStop + `, "Wed": "GOTO NO_SCHEDULE"`, Want: []string{"error missing-goto-target NO_SCHEDULE"}},
		{Name: "NO_SCHEDULE after MAIL", Schedule: `"spring": "MAIL x/GOTO NO_SCHEDULE/900 Town 40 66"`},
		{Name: "no target", Schedule: `"spring": ` + ruletest.AStop + `, "Wed": "GOTO"`, Want: []string{"error missing-goto-target GOTO"}},
		{Name: "missing target in spring is one fault", Schedule: `"spring": "GOTO gone"`, Want: []string{"error missing-goto-target gone"}},
		{Name: "declared key", Schedule: `"spring": ` + ruletest.AStop + `, "Wed": "GOTO fromCode1"`, Supplied: mods.Supplied{Keys: []string{"fromCode*"}}},
		{Name: "base key", Changes: []string{packtest.Edit("Characters/schedules/Abigail", `"Mon": "GOTO rain"`)}},
		{Name: "loop of two", Schedule: `"spring": ` + ruletest.AStop + `, "Mon": "GOTO Fri", "Fri": "GOTO Mon"`, Want: []string{"error goto-loop Fri"}},
		{Name: "GOTO season in the season's key", Schedule: `"spring": ` + ruletest.AStop + `, "fall": "GOTO season"`, Want: []string{"error goto-loop season"}, Says: []string{"in fall"}},
		{Name: "friendship in spring", Schedule: `"spring": "NOT friendship Sam 6/900 Town 40 66"`, Want: []string{"error goto-loop Sam 6"}, Says: []string{"6 to 14 hearts with Sam"}},
		{Name: "closed location in spring", Schedule: `"spring": "900 CommunityCenter 32 20"`, Want: []string{"error goto-loop CommunityCenter"}},
		{
			Name: "closed location in a spring that runs only as the fallback", Want: []string{"warning goto-loop JojaMart"},
			Schedule: `"Mon": "900 JojaMart 8 26", "spring": "900 JojaMart 8 26", "Tue": "900 JojaMart 8 26", "spring_Wed": ` + ruletest.AStop + `, "spring_Thu": ` + ruletest.AStop +
				`, "spring_Fri": ` + ruletest.AStop + `, "spring_Sat": ` + ruletest.AStop + `, "spring_Sun": ` + ruletest.AStop,
		},
		{Name: "no spring for a friendship", Schedule: `"Mon": "NOT friendship Sam 6/900 Town 40 66"`, Want: []string{"error missing-spring Sam 6"}},
		{Name: "no spring, none needed", Schedule: `"Mon": ` + ruletest.AStop, Want: []string{"warning days-without-key Wren"}},
		{
			Name: "bus key removed in 1.5", Version: schedule.V15, Changes: []string{packtest.Edit("Characters/schedules/Pam", `"bus": null`)},
			Want: []string{"error missing-required-key bus"},
		},
		{Name: "bus key removed in 1.6", Changes: []string{packtest.Edit("Characters/schedules/Pam", `"bus": null`)}},
		{
			Name: "keys that differ by case", Changes: []string{packtest.Edit("Characters/schedules/Abigail", `"Spring": `+ruletest.AStop)},
			Want: []string{"error key-case-clash Spring"},
		},
		{
			Name: "such keys that never meet", Schedule: `"spring": ` + ruletest.AStop,
			Changes: []string{
				packtest.Edit(ruletest.WrenSchedule, `"Mon": `+ruletest.AStop, packtest.When(`"Season": "fall"`)),
				packtest.Edit(ruletest.WrenSchedule, `"mon": `+ruletest.AStop, packtest.When(`"Season": "winter"`)),
			},
		},
	})
}
