package schedule_test

import (
	"fmt"

	"schedlint/schedule"
)

func ExampleParse() {
	text := `9:00 Town 40 66 2/1200 Beach 8 9 "Strings/schedules/Wren:sea"/2200 Bed`
	for _, fault := range schedule.Parse(schedule.V16, text).Faults {
		fmt.Printf("%s: %v\n", text[fault.At.Start:fault.At.End], fault.Kind)
	}
	// Output:
	// 9:00: the time is not a whole number such as 900
	// "Strings/schedules/Wren:sea": a / inside the dialogue reference cuts the stop short
	// Bed: "bed" is not in small letters
}

// drySpringMonday is a World for spring 1, with no friends and walks of 100 steps. It maps keys to scripts.
type drySpringMonday map[string]string

func (drySpringMonday) Holds(c schedule.Condition) bool {
	return c == schedule.Condition{Kind: schedule.InSeason, Name: "spring"} ||
		c == schedule.Condition{Kind: schedule.OnDay, Number: 1} ||
		c == schedule.Condition{Kind: schedule.OnWeekday, Number: 0}
}

func (w drySpringMonday) Entry(key string) (schedule.Entry, bool) {
	text, ok := w[key]
	return schedule.Entry{Key: key, Text: text}, ok
}

func (drySpringMonday) Home() schedule.Place     { return schedule.Place{Location: "Forest", X: 4, Y: 6} }
func (drySpringMonday) HasAnimation(string) bool { return false }
func (drySpringMonday) HasLocation(string) bool  { return true }

func (drySpringMonday) Walk(_, _ schedule.Place) schedule.Walk {
	return schedule.Walk{Steps: 100, Outcome: schedule.WalkOK}
}

func ExampleResolve() {
	world := drySpringMonday{
		"marriage_Mon": "900 Town 3 4/1800 bed",
		"rain":         "900 Saloon 5 6/1800 bed",
		"Mon_6":        "900 Mountain 7 8/1800 bed",
		"Mon":          "a1200 Beach 8 9/1800 bed",
	}
	day := schedule.Resolve(schedule.V16, "Wren", nil, world, schedule.Morning{})
	for _, attempt := range day.Tried {
		switch {
		case attempt.Unmet != nil:
			fmt.Println(attempt.Key, "applies only when", attempt.Unmet)
		case !attempt.Exists:
			fmt.Println(attempt.Key, "is absent")
		default:
			fmt.Println(attempt.Key, "is chosen")
		}
	}
	for _, stop := range day.Stops {
		fmt.Println(stop.Time, stop.Place)
	}
	// Output:
	// marriage_Mon applies only when the NPC is married
	// spring_1 is absent
	// 1 is absent
	// rain applies only when it is raining
	// spring_Mon is absent
	// Mon_6 applies only when hearts with the NPC are one of 6, 8, 10 and so on
	// Mon is chosen
	// 1040 {Beach 8 9}
	// 1800 {Forest 4 6}
}

func ExampleFollow() {
	world := drySpringMonday{"Mon": "GOTO beach", "spring": "900 Town 3 4"}
	day := schedule.Follow(schedule.V16, "Wren", "Mon", world)
	fallback := day.Visits[1]
	fmt.Println(day.Outcome, day.Messages, fallback.Key, "stands in for", fallback.Wanted)
	// Output: ok [goto-missing] spring stands in for beach
}

func ExampleKeyOrder() {
	for _, candidate := range schedule.KeyOrder(schedule.V16, "Wren", nil, 14) {
		if candidate.Key == "spring_Fri" {
			fmt.Println(candidate.When)
		}
	}
	// Output:
	// [the NPC is not married it is Friday it is spring]
	// [the NPC is not married it is Friday]
}

func ExampleParseAnimation() {
	animation := schedule.ParseAnimation(schedule.V16, "16/17 18 17/16/silent/offset 4")
	fmt.Println(len(animation.Frames), animation.LoopFrames, animation.Dialogue.Text)
	fmt.Println(animation.Faults[0].Message)
	// Output:
	// 5 3 silent
	// offset needs two whole numbers, as in offset 0 -16
}
