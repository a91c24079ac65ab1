package schedule

// The game first looks for a stop at 6:10 am, and last at 2 am.
const (
	firstTick = 610
	lastTick  = 2600
)

// Fires says whether the game's clock ever starts a stop with this time.
func Fires(time int) bool {
	return time >= firstTick && time <= lastTick && time%10 == 0 && time%100 < 60
}

// TravelMinutes is the time that the game allows for a walk: 105 steps take 80 minutes, rounded to tens.
func TravelMinutes(steps int) int {
	return (steps*8 + 105/2) / 105 * 10
}

// Departure is when an "a" stop sets off. It is never before previous, which is the departure of the stop before,
// or 610 for a first stop.
func Departure(arrive, steps, previous int) int {
	minutes := arrive/100*60 + arrive%100 - TravelMinutes(steps)
	return max(minutes/60*100+minutes%60, previous)
}

// timetable gives stops their departures, and finds two that are sure to have the same one.
type timetable struct {
	// taken holds the departures that do not depend on an unknown walk.
	taken    map[int]*WrittenStop
	previous *WrittenStop
	// earliest is the previous stop's departure, or the earliest that it can be if its walk is unknown.
	earliest int
}

// add sets the stop's time. It returns the earlier stop with that time, if any.
func (t *timetable) add(stop *Stop) *WrittenStop {
	exact := true
	if stop.Written.Arrive {
		steps := stop.Walk.Steps
		if stop.Estimated = stop.Walk.Outcome == WalkUnknown; stop.Estimated {
			steps = 0
		}
		stop.Time = Departure(stop.Written.Time, steps, t.earliest)
		held := stop.Time == t.earliest
		if held && t.previous != nil {
			return t.previous
		}
		exact = held || !stop.Estimated
	}
	stop.Fires = Fires(stop.Time)
	if exact {
		if earlier := t.taken[stop.Time]; earlier != nil {
			return earlier
		}
		t.taken[stop.Time], t.earliest = stop.Written, stop.Time
	}
	t.previous = stop.Written
	return nil
}
