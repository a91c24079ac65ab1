package schedule

import "strings"

const (
	springKey  = "spring"
	defaultKey = "default"
)

// Follow runs the selected key: its commands, its redirects, and the stops of the script where they end.
// If the key does not exist, the NPC has no schedule.
func Follow(v Version, npc, key string, w World) Day {
	entry, ok := w.Entry(key)
	if !ok {
		return Day{Outcome: NoSchedule}
	}
	r := run{version: v, npc: npc, world: w, day: Day{Key: entry.Key}}
	for next, more := (hop{}), true; more; {
		r.day.Visits = append(r.day.Visits, Visit{entry.Key, next.via, next.at, next.wanted})
		if entry.Hidden {
			next, more = r.readSummary(entry.Summary)
		} else {
			next, more = r.readScript(entry.parsed(v))
		}
		if more {
			entry, more = r.enter(&next)
		}
	}
	return r.day
}

// run is one call of Follow. Its methods that return a hop return false with it once the day is settled.
type run struct {
	version Version
	npc     string
	world   World
	day     Day
}

// hop is a redirect about to be taken.
type hop struct {
	key    string
	via    Via
	at     Range
	wanted string
}

func (r *run) current() Visit { return r.day.Visits[len(r.day.Visits)-1] }

// fail ends the day at a mistake in the current script.
func (r *run) fail(failure Failure) (hop, bool) {
	failure.Key = r.current().Key
	r.day.fail(r.version, failure)
	return hop{}, false
}

func (r *run) failAt(fault *Fault) (hop, bool) {
	return r.fail(Failure{Kind: Syntax, At: fault.At, Fault: fault})
}

func (r *run) log(message Message) {
	if r.version == V16 {
		r.day.Messages = append(r.day.Messages, message)
	}
}

func (r *run) enter(next *hop) (Entry, bool) {
	entry, exists := r.world.Entry(next.key)
	failure := Failure{Kind: MissingKey, At: next.at, Wanted: next.key, Via: next.via, Cause: next.wanted}
	if exists {
		if !r.wasEntered(entry.Key, next.via) {
			return entry, true
		}
		failure.Kind, failure.Wanted = Loop, entry.Key
	}
	r.fail(failure)
	return Entry{}, false
}

func (r *run) wasEntered(key string, via Via) bool {
	for _, visit := range r.day.Visits {
		if r.version == V16 && strings.EqualFold(visit.Key, key) {
			return true
		}
		// 1.5 has no loop check, and reads a script differently straight after a part-1 GOTO. So only a second
		// entry of the same sort is sure to go on for ever.
		if visit.Key == key && (visit.Via == Goto) == (via == Goto) {
			return true
		}
	}
	return false
}

func (r *run) readScript(script *Script) (hop, bool) {
	if script.lone != nil {
		return r.fail(Failure{Kind: LonePart, At: *script.lone})
	}
	for _, friend := range script.Command.Friends {
		if met, ask := friend.condition(); friend.alwaysMet() || ask && r.world.Holds(met) {
			return hop{key: springKey, via: Friendship, at: friend.At}, true
		}
	}
	if script.commandFault != nil {
		return r.failAt(script.commandFault)
	}
	rest := script.unset
	if script.Command.Kind == Mail && r.world.Holds(Condition{Kind: HasMail, Name: script.Command.Flag}) {
		rest = script.set
	}
	if rest.jump != nil {
		return r.jump(*rest.jump)
	}
	return r.readStops(rest.steps)
}

func (r *run) jump(jump Jump) (hop, bool) {
	key := jump.Target
	bySeason := strings.EqualFold(key, "season")
	if bySeason {
		key = r.season()
	}
	if jump.Conditional || r.version == V15 && r.current().Via == Goto {
		if strings.EqualFold(key, "NO_SCHEDULE") {
			r.day.Outcome = NoSchedule
			return hop{}, false
		}
		return hop{key: key, via: ConditionalGoto, at: jump.At}, true
	}
	fallback := hop{key: springKey, via: MissingGoto, at: jump.At, wanted: key}
	switch {
	case key == "" && r.version == V16:
		r.log(LogGotoEmpty)
	case r.exists(key):
		return hop{key: key, via: Goto, at: jump.At}, true
	case bySeason:
		fallback.via = MissingSeason
		if !r.exists(springKey) {
			r.log(LogGotoMissing)
		}
	default:
		r.log(LogGotoMissing)
	}
	return fallback, true
}

func (r *run) exists(key string) bool {
	_, ok := r.world.Entry(key)
	return ok
}

func (r *run) season() string {
	last := len(seasons) - 1
	for _, season := range seasons[:last] {
		if r.world.Holds(Condition{Kind: InSeason, Name: season}) {
			return season
		}
	}
	return seasons[last]
}
