package timeline

import (
	"schedlint/internal/format/source"
	"schedlint/internal/model/gamemap"
	"schedlint/schedule"
)

// FaultKind is a way in which a stop goes wrong. Its value is its name in JSON.
type FaultKind string

// The ways in which a stop goes wrong.
const (
	NeverFires         FaultKind = "never-fires"
	OutOfOrder         FaultKind = "out-of-order"
	UnknownLocation    FaultKind = "unknown-location"
	NoRoute            FaultKind = "no-route"
	NoPath             FaultKind = "no-path"
	DeepWater          FaultKind = "deep-water"
	MissingAnimation   FaultKind = "missing-animation"
	MalformedAnimation FaultKind = "malformed-animation"
)

// Fault is one thing that goes wrong at a stop.
type Fault struct {
	Kind FaultKind
	// At is the words at fault. It is empty where they are left out, or are the base game's.
	At source.Span
	// Before is the stop that an OutOfOrder one is written after.
	Before *schedule.Stop
	// Leg is where NoPath or DeepWater happens.
	Leg *gamemap.PlannedLeg
	// Reason is a clause that says why an animation is malformed. InName is set if its name is, and not its entry.
	Reason string
	InName bool
}

// Faults lists what keeps the NPC from getting to a stop as written: first its time, then its walk.
func (t *Timeline) Faults(stop *Stop) []Fault {
	return append(t.timeFaults(stop), t.walkFaults(stop)...)
}

func (t *Timeline) timeFaults(stop *Stop) []Fault {
	at, before := t.Last().Span(stop.Written.TimeWord.At), stop.before
	switch {
	case stop == t.Failed: // it never got a time
	case !stop.Fires:
		return []Fault{{Kind: NeverFires, At: at}}
	case before != nil && stop.Time < before.Time && !before.Estimated && !stop.Estimated:
		return []Fault{{Kind: OutOfOrder, At: at, Before: before}}
	}
	return nil
}

func (t *Timeline) walkFaults(stop *Stop) (faults []Fault) {
	written, from, to := stop.Written, stop.From.Location, stop.Place.Location
	at := t.Last().Span(written.Location.At)
	switch {
	case stop.PlaceUnknown:
		return nil
	case !t.HasLocation(to) && (to != from || t.in.Maps.Location(to) == nil):
		return []Fault{{Kind: UnknownLocation, At: at}}
	case stop.Walk.Outcome == schedule.WalkNoRoute && t.HasLocation(from):
		return []Fault{{Kind: NoRoute, At: at}}
	case !written.Bed:
		at = t.Last().Span(schedule.Range{Start: written.XWord.At.Start, End: written.YWord.At.End})
	}
	for i := range stop.Legs {
		if leg := &stop.Legs[i]; leg.Path == nil {
			faults = append(faults, Fault{Kind: NoPath, At: at, Leg: leg})
		} else if len(leg.Water) > 0 {
			faults = append(faults, Fault{Kind: DeepWater, At: at, Leg: leg})
		}
	}
	return faults
}
