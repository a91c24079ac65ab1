package check

import (
	"testing"

	"schedlint/schedule"
)

func TestScriptSyntax(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "all accepted forms", schedule: `"spring": "0 Town 30 66/900 40 66/\n a1300 Beach 36 14 2 square_2_2 \"silent\"/2200 bed/"`},
		{name: "time with a colon", schedule: `"spring": "9:00 Town 40 66 2"`, want: []string{"error script-syntax 9:00"}, says: []string{"Wren stays at home all day"}},
		{name: "every fault of a script", schedule: `"spring": "Town 40 66 2/2200 Bed"`, want: []string{"error script-syntax Town", "error script-syntax Bed"}},
		{name: "lower-case goto", schedule: `"spring": "900 Town 40 66", "Mon": "goto spring"`, want: []string{"error script-syntax goto"}},
		{name: "empty script", schedule: `"spring": ""`, want: []string{"error script-syntax "}},
		{name: "crash in 1.5", version: schedule.V15, schedule: `"spring": "900 Town 40 66/1x Town 41 66"`, want: []string{"error script-syntax 1x"}, says: []string{"crashes"}},
		{name: "lone stop in 1.5", version: schedule.V15, schedule: `"spring": "900 Town 40 66"`, want: []string{"error unread-stops 900 Town 40 66"}},
		{name: "stops after GOTO", schedule: `"spring": "900 Town 40 66", "Mon": "GOTO spring/1000 Town 41 66"`, want: []string{"warning unread-stops 1000 Town 41 66"}},
		{name: "miscased friend", schedule: `"spring": "900 Town 40 66", "Mon": "NOT friendship sam 6/1000 Town 41 66"`, want: []string{"warning unknown-friend sam"}},
		{name: "real friend", schedule: `"spring": "900 Town 40 66", "Mon": "NOT friendship Sam 6/1000 Town 41 66"`},
	})
}
