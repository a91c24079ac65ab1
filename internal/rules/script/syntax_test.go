package script_test

import (
	"testing"

	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

func TestSyntax(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "all accepted forms", Schedule: `"spring": "0 Town 30 66/900 40 66/\n a1300 Beach 36 14 2 square_2_2 \"silent\"/2200 bed/"`},
		{Name: "time with a colon", Schedule: `"spring": "9:00 Town 40 66 2"`, Want: []string{"error script-syntax 9:00"}, Says: []string{"Wren stays at home all day"}},
		{Name: "every fault of a script", Schedule: `"spring": "Town 40 66 2/2200 Bed"`, Want: []string{"error script-syntax Town", "error script-syntax Bed"}},
		{Name: "lower-case goto", Schedule: `"spring": "900 Town 40 66", "Mon": "goto spring"`, Want: []string{"error script-syntax goto"}},
		{Name: "empty script", Schedule: `"spring": ""`, Want: []string{"error script-syntax "}},
		{Name: "crash in 1.5", Version: schedule.V15, Schedule: `"spring": "900 Town 40 66/1x Town 41 66"`, Want: []string{"error script-syntax 1x"}, Says: []string{"crashes"}},
		{Name: "lone stop in 1.5", Version: schedule.V15, Schedule: `"spring": "900 Town 40 66"`, Want: []string{"error unread-stops 900 Town 40 66"}},
		{Name: "stops after GOTO", Schedule: `"spring": "900 Town 40 66", "Mon": "GOTO spring/1000 Town 41 66"`, Want: []string{"warning unread-stops 1000 Town 41 66"}},
		{Name: "miscased friend", Schedule: `"spring": "900 Town 40 66", "Mon": "NOT friendship sam 6/1000 Town 41 66"`, Want: []string{"warning unknown-friend sam"}},
		{Name: "real friend", Schedule: `"spring": "900 Town 40 66", "Mon": "NOT friendship Sam 6/1000 Town 41 66"`},
	})
}
