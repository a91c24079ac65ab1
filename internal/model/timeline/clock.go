package timeline

import (
	"cmp"
	"slices"
	"strconv"

	"schedlint/schedule"
)

// Minute is a time of day, in minutes since midnight.
type Minute int

// tick is how often the game looks for a stop.
const tick = 10

// At reads a time as the game writes it, such as 1730.
func At(time int) Minute { return Minute(time/100*60 + time%100) }

// Clock is the time as the game writes it.
func (m Minute) Clock() int { return int(m/60*100 + m%60) }

// String is Clock, in digits.
func (m Minute) String() string { return strconv.Itoa(m.Clock()) }

// Since is how many minutes have passed from an earlier time.
func (m Minute) Since(earlier Minute) int { return int(m - earlier) }

// Due is when the walk to a stop should start.
func (s *Stop) Due() Minute { return At(s.Time) }

// walkMinutes is how long a walk really takes, to the nearest minute: an NPC covers 21 tiles in 16.
func walkMinutes(steps int) Minute { return Minute((steps*16 + 21/2) / 21) }

// runClock works out when each walk starts and ends. A stop that comes due during a walk waits for it,
// and at most one stop starts at each tick.
func runClock(stops []Stop) {
	due := make([]*Stop, 0, len(stops))
	for i := range stops {
		if stops[i].Fires && !stops[i].Estimated {
			due = append(due, &stops[i])
		}
	}
	slices.SortStableFunc(due, func(a, b *Stop) int { return cmp.Compare(a.Time, b.Time) })
	var free Minute
	for _, stop := range due {
		stop.Leaves = max(stop.Due(), free)
		free = stop.Leaves + tick
		if stop.Walk.Outcome == schedule.WalkOK {
			stop.Arrives = stop.Leaves + walkMinutes(stop.Walk.Steps)
			free = max(free, (stop.Arrives+tick-1)/tick*tick)
		}
	}
}
