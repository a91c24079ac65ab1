package npcs

import (
	"slices"
	"strings"

	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// IsMarriageKey reports whether the game chooses a key only for a spouse.
func IsMarriageKey(key string) bool { return strings.HasPrefix(strings.ToLower(key), MarriedWord) }

// IsMarriedDay reports whether the run is a spouse's day that the game really plans.
func (r *Run) IsMarriedDay() bool {
	return !r.Hypothetical && r.Day.Outcome == schedule.OK && IsMarriageKey(r.Day.Key)
}

// The warp from the bus stop to the farm is on this column.
const farmWarpX = 9

// GoesToFarm reports whether a stop sends a spouse home through the bus stop, as bed does.
func GoesToFarm(stop schedule.Stop) bool {
	return stop.Written.Bed || stop.Place.Location == "BusStop" && stop.Place.X <= farmWarpX
}

// DroppedForSpouse gives the visit at which a closed location puts a spouse on an unmarried script that never leads home.
// It is 0 if none does, or if the script's patch may be waiting for the location to open.
func (r *Run) DroppedForSpouse() (visit int) {
	visit = slices.IndexFunc(r.Day.Visits, func(v schedule.Visit) bool { return v.Via == schedule.Closed })
	if visit < 1 || r.Hypothetical || r.Day.Failure != nil || !IsMarriageKey(r.Day.Key) || slices.ContainsFunc(r.Day.Stops, GoesToFarm) {
		return 0
	}
	script := r.Script(r.Day.Visits[visit-1].Key)
	waitsForStory := slices.ContainsFunc(script.Variant.Guard.Variables(), func(v *state.Variable) bool { return v.Kind&(state.Opaque|state.Uncomputable) != 0 })
	// Nobody is married in the month before the Railroad opens.
	if waitsForStory || r.Day.Visits[visit].Wanted == "Railroad" {
		return 0
	}
	return visit
}
