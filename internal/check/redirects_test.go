package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

const aStop = `"900 Town 40 66 2"`

func TestRedirects(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "typo", schedule: `"spring": ` + aStop + `, "Tue": ` + aStop + `, "Wed": "GOTO Teu"`, want: []string{"error missing-goto-target Teu"}, says: []string{`did you mean "Tue"?`, "on Wednesdays"}},
		{name: "any case in 1.6", schedule: `"spring": ` + aStop + `, "Wed": "GOTO SPRING"`},
		{name: "exact case in 1.5", version: schedule.V15, schedule: `"spring": "900 Town 40 66/1000 Town 41 66", "Wed": "GOTO Spring"`, want: []string{"error missing-goto-target Spring"}},
		{name: "conditional", schedule: `"spring": ` + aStop + `, "Wed": "MAIL x/GOTO spring/GOTO gone"`, want: []string{"warning missing-goto-target gone"}, says: []string{"with the flag x", "stays at home"}},
		{name: "NO_SCHEDULE at the start", schedule: `"spring": ` + aStop + `, "Wed": "GOTO NO_SCHEDULE"`, want: []string{"error missing-goto-target NO_SCHEDULE"}},
		{name: "NO_SCHEDULE after MAIL", schedule: `"spring": "MAIL x/GOTO NO_SCHEDULE/900 Town 40 66"`},
		{name: "no target", schedule: `"spring": ` + aStop + `, "Wed": "GOTO"`, want: []string{"error missing-goto-target GOTO"}},
		{name: "missing target in spring is one fault", schedule: `"spring": "GOTO gone"`, want: []string{"error missing-goto-target gone"}},
		{name: "declared key", schedule: `"spring": ` + aStop + `, "Wed": "GOTO fromCode1"`, supplied: Supplied{Keys: []string{"fromCode*"}}},
		{name: "base key", changes: []string{packtest.Edit("Characters/schedules/Abigail", `"Mon": "GOTO rain"`)}},
		{name: "loop of two", schedule: `"spring": ` + aStop + `, "Mon": "GOTO Fri", "Fri": "GOTO Mon"`, want: []string{"error goto-loop Fri"}},
		{name: "GOTO season in the season's key", schedule: `"spring": ` + aStop + `, "fall": "GOTO season"`, want: []string{"error goto-loop season"}, says: []string{"in fall"}},
		{name: "friendship in spring", schedule: `"spring": "NOT friendship Sam 6/900 Town 40 66"`, want: []string{"error goto-loop Sam 6"}, says: []string{"6 to 14 hearts with Sam"}},
		{name: "closed location in spring", schedule: `"spring": "900 CommunityCenter 32 20"`, want: []string{"error goto-loop CommunityCenter"}},
		{
			name: "closed location in a spring that runs only as the fallback", want: []string{"warning goto-loop JojaMart"},
			schedule: `"Mon": "900 JojaMart 9 26", "spring": "900 JojaMart 9 26", "Tue": "900 JojaMart 9 26", "spring_Wed": ` + aStop + `, "spring_Thu": ` + aStop +
				`, "spring_Fri": ` + aStop + `, "spring_Sat": ` + aStop + `, "spring_Sun": ` + aStop,
		},
		{name: "no spring for a friendship", schedule: `"Mon": "NOT friendship Sam 6/900 Town 40 66"`, want: []string{"error missing-spring Sam 6"}},
		{name: "no spring, none needed", schedule: `"Mon": ` + aStop},
		{
			name: "bus key removed in 1.5", version: schedule.V15, changes: []string{packtest.Edit("Characters/schedules/Pam", `"bus": null`)},
			want: []string{"error missing-required-key bus"},
		},
		{name: "bus key removed in 1.6", changes: []string{packtest.Edit("Characters/schedules/Pam", `"bus": null`)}},
		{
			name: "keys that differ by case", changes: []string{packtest.Edit("Characters/schedules/Abigail", `"Spring": `+aStop)},
			want: []string{"error key-case-clash Spring"},
		},
		{
			name: "such keys that never meet", schedule: `"spring": ` + aStop,
			changes: []string{
				packtest.Edit(wrenSchedule, `"Mon": `+aStop, packtest.When(`"Season": "fall"`)),
				packtest.Edit(wrenSchedule, `"mon": `+aStop, packtest.When(`"Season": "winter"`)),
			},
		},
	})
}
