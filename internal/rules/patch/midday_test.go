package patch_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestMidDaySwap(t *testing.T) {
	const onTheMove = `"Update": "OnLocationChange"`
	swap := []string{"warning mid-day-swap OnLocationChange"}
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "an event", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"HasSeenEvent": "34"`, onTheMove)}, Want: swap},
		{Name: "a place", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"LocationName": "Town"`, onTheMove)}, Want: swap},
		{Name: "one finding for an NPC", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"HasFlag": "a"`, onTheMove), mondayWhen(`"HasFlag": "b"`, onTheMove)}, Want: swap},
		{Name: "next morning", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"HasSeenEvent": "34"`)}},
		{Name: "nothing changes by day", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"Season": "fall", "Year": 2`, onTheMove)}},
		{Name: "through an include", Schedule: ruletest.WrenWith(), First: fileOf(mondayWhen(`"Season": "fall"`)),
			Changes: []string{ruletest.IncludeMore(onTheMove + ", " + packtest.When(`"HasFlag": "a"`))}, Want: swap},
		{Name: "the include waits for the morning", Schedule: ruletest.WrenWith(), First: fileOf(mondayWhen(`"Season": "fall"`, onTheMove)),
			Changes: []string{ruletest.IncludeMore(packtest.When(`"HasFlag": "a"`))}},
		{Name: "a line", Schedule: ruletest.WrenWith(), Changes: []string{packtest.Edit(ruletest.WrenLines, `"a": "b"`, onTheMove, packtest.When(`"HasFlag": "a"`))}},
	})
}
