package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestMidDaySwap(t *testing.T) {
	const onTheMove = `"Update": "OnLocationChange"`
	swap := []string{"warning mid-day-swap OnLocationChange"}
	runCases(t, []ruleCase{
		{name: "an event", schedule: wrenWith(), changes: []string{mondayWhen(`"HasSeenEvent": "34"`, onTheMove)}, want: swap},
		{name: "a place", schedule: wrenWith(), changes: []string{mondayWhen(`"LocationName": "Town"`, onTheMove)}, want: swap},
		{name: "one finding for an NPC", schedule: wrenWith(), changes: []string{mondayWhen(`"HasFlag": "a"`, onTheMove), mondayWhen(`"HasFlag": "b"`, onTheMove)}, want: swap},
		{name: "next morning", schedule: wrenWith(), changes: []string{mondayWhen(`"HasSeenEvent": "34"`)}},
		{name: "nothing changes by day", schedule: wrenWith(), changes: []string{mondayWhen(`"Season": "fall", "Year": 2`, onTheMove)}},
		{name: "through an include", schedule: wrenWith(), first: fileOf(mondayWhen(`"Season": "fall"`)),
			changes: []string{includeMore(onTheMove + ", " + packtest.When(`"HasFlag": "a"`))}, want: swap},
		{name: "the include waits for the morning", schedule: wrenWith(), first: fileOf(mondayWhen(`"Season": "fall"`, onTheMove)),
			changes: []string{includeMore(packtest.When(`"HasFlag": "a"`))}},
		{name: "a line", schedule: wrenWith(), changes: []string{packtest.Edit(wrenLines, `"a": "b"`, onTheMove, packtest.When(`"HasFlag": "a"`))}},
	})
}
