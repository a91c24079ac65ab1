package schedule_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

type dayCase struct {
	Name, NPC string
	Schedule  map[string]string
	Home      schedule.Place
	State     state
	Want      answer
}

type answer struct {
	Key             *string
	Outcome, Logged string
	Start           *startAnswer
	Stops           []stopAnswer
	Messages        []schedule.Message
}

type startAnswer struct {
	schedule.Place
	Facing *int
}

type stopAnswer struct {
	schedule.Place
	Time, Facing        int
	Arrive              *int
	Animation, Dialogue *string
	Fires               bool
}

func optional[T any](value T, present bool) *T {
	if !present {
		return nil
	}
	return &value
}

func answerFor(v schedule.Version, day schedule.Day) answer {
	got := answer{
		Key: optional(day.Key, day.Key != ""), Outcome: day.Outcome.String(), Logged: "none",
		Stops: []stopAnswer{}, Messages: append([]schedule.Message{}, day.Messages...),
	}
	if day.Start != nil {
		got.Start = &startAnswer{day.Start.Place, optional(day.Start.Facing, v == schedule.V16)}
	}
	for _, stop := range day.Stops {
		animation := optional(stop.Animation, stop.Animation != "" || stop.Written.Animation != schedule.Word{})
		got.Stops = append(got.Stops, stopAnswer{
			stop.Place, stop.Time, stop.Facing, stop.Arrive, animation, optional(stop.Dialogue, stop.HasDialogue), stop.Fires,
		})
	}
	for _, message := range day.Messages {
		if message != schedule.LogLoop {
			got.Logged = "error"
		} else if got.Logged == "none" {
			got.Logged = "warn"
		}
	}
	return got
}

func TestConformance(t *testing.T) {
	for v, file := range map[schedule.Version]string{schedule.V16: "schedule-days.jsonl", schedule.V15: "schedule-days-1.5.jsonl"} {
		for _, c := range testenv.Cases[dayCase](t, file) {
			t.Run(v.String()+"/"+c.Name, func(t *testing.T) {
				w := newWorld(v, c.Schedule)
				w.state, w.npc, w.home = c.State, c.NPC, c.Home
				var festivals []schedule.Festival
				if c.State.Festival != "" {
					festivals = []schedule.Festival{{ID: c.State.Festival, Days: 28}}
				}
				day := schedule.Resolve(v, c.NPC, festivals, w, schedule.Morning{
					NoAsset: c.Schedule == nil, KeysClash: w.exactKeys && v == schedule.V16,
					GeneratedTrip: c.State.Island, MaxHearts: c.State.Hearts[c.NPC],
				})
				if got := answerFor(v, day); !reflect.DeepEqual(got, c.Want) {
					gotJSON, _ := json.Marshal(got)
					wantJSON, _ := json.Marshal(c.Want)
					t.Errorf("%q\n got %s\nwant %s", c.Schedule, gotJSON, wantJSON)
				}
			})
		}
	}
}
