package schedule

// Day is what the game makes of one NPC's schedule on one morning.
type Day struct {
	// Key is the selected key as the asset spells it, before any redirect. It is empty if none was selected.
	Key     string
	Outcome Outcome
	// Tried explains the choice of Key. Only Resolve fills it.
	Tried []Attempt
	// Visits lists the scripts entered, in order, starting with Key's.
	Visits []Visit
	// Start is the time-0 stop that places the NPC, if any. Game 1.5 ignores its Facing.
	Start *Stop
	// Stops are in written order, without time-0 stops. There are none unless Outcome is OK.
	Stops []Stop
	// Failure is set when Outcome is DayLost or Crash.
	Failure *Failure
	// Messages is what the game logs, in order.
	Messages []Message
}

// Outcome is how a morning ends.
type Outcome int

// The outcomes of a morning.
const (
	OK         Outcome = iota // the NPC has a schedule
	NoSchedule                // no asset, no key that applies, or GOTO NO_SCHEDULE
	DayLost                   // a mistake keeps the NPC at home
	Generated                 // the NPC keeps a trip that the game made up
	Crash                     // game 1.5 does not start the day
	Unknown                   // the day ends in a Hidden script
)

// String gives "ok", "no-schedule", "day-lost", "generated", "crash" or "unknown".
func (o Outcome) String() string {
	switch o {
	case OK:
		return "ok"
	case NoSchedule:
		return "no-schedule"
	case DayLost:
		return "day-lost"
	case Generated:
		return "generated"
	case Crash:
		return "crash"
	}
	return "unknown"
}

// Attempt is one key that selection considered. With no Unmet condition, it was chosen if it Exists and passed over
// as absent if not.
type Attempt struct {
	// Key is spelled as in the asset, if it exists.
	Key    string
	Exists bool
	// Unmet is the first of the key's conditions that does not hold.
	Unmet *Condition
}

// Visit is the entering of one script.
type Visit struct {
	// Key is spelled as in the asset.
	Key string
	Via Via
	// At is the word in the previous visit's script that led here. It is zero if that script is Hidden.
	At Range
	// Wanted is the missing key or the closed location that made the game fall back.
	Wanted string
}

// Via is a way into a script.
type Via int

// The ways into a script.
const (
	Selected        Via = iota // it is the day's key
	Goto                       // a GOTO in part 1
	ConditionalGoto            // a GOTO after NOT or MAIL; in 1.5 also one that a part-1 GOTO led straight to
	MissingGoto                // spring, because a part-1 GOTO names a missing key or none
	Friendship                 // spring, because NOT friendship was met
	Closed                     // default or spring, because a stop's location is closed
	MissingSeason              // spring, because GOTO season found no key for the season; this is no mistake
)

// Stop is a stop with its place and time worked out.
type Stop struct {
	// Written is the stop in the last visit's script.
	Written *WrittenStop
	// Time is when the NPC sets off.
	Time int
	// Arrive is the written time of an "a" stop, and otherwise nil.
	Arrive *int
	// Estimated marks an "a" stop whose walk is unknown. Time and Fires are then those for a walk of no length.
	Estimated bool
	// From is where the walk is planned from, and Place is where it ends. An unknown one has no Location.
	From, Place Place
	// Walk is the World's answer for this stop.
	Walk                Walk
	Facing              int
	Animation, Dialogue string
	HasDialogue         bool
	// Fires says whether the clock ever starts this stop.
	Fires bool
	// PlaceKey is the replacement key, or for a bed stop the default or spring key, that gave Place.
	PlaceKey string
	// PlaceUnknown says that Place depends on a Hidden replacement key with no Place, or on an unknown home.
	PlaceUnknown bool
}

// Failure is the mistake that ended a day.
type Failure struct {
	Kind FailureKind
	// Key names the entry that holds At.
	Key string
	At  Range
	// Wanted is the key that is missing or entered twice, or the location that is missing or closed.
	Wanted string
	// Via is the redirect that failed, for MissingKey and Loop.
	Via Via
	// Cause is the missing key or closed location behind that redirect, if it was a fallback.
	Cause string
	// Fault is set for Syntax.
	Fault *Fault
	// Stop is the stop that failed, for DuplicateTime, MissingLocation, FromOrigin, NoPath and MissingExit.
	Stop *Stop
	// Earlier is the stop that already has the time, for DuplicateTime.
	Earlier *WrittenStop
}

// FailureKind is a reason for a lost day or a crash.
type FailureKind int

// The reasons for a lost day or a crash.
const (
	Syntax             FailureKind = iota // the game read a faulty part
	MissingKey                            // a redirect leads to a key that does not exist
	Loop                                  // redirects lead back to a key
	DuplicateTime                         // two stops set off at the same time
	BadReplacement                        // a replacement entry is not "location x y facing"
	MissingLocation                       // a time-0 stop, or both ends of a walk, are in an unknown location
	FromOrigin                            // a walk starts at tile 0 0
	NoPath                                // an "a" stop on the same map cannot be reached
	MissingExit                           // a route needs an exit that its map lacks
	MissingRequiredKey                    // 1.5 needs bus or marriageJob today
	LonePart                              // 1.5 skips a script of one part, even an empty one; it does not crash
)

// Message identifies a line that the game logs. All are errors but LogLoop, which is a warning.
type Message string

// What the game logs. The last two are 1.5's and the others 1.6's.
const (
	LogFileFailed    Message = "file-failed"    // two keys differ only by case
	LogGotoMissing   Message = "goto-missing"   // a part-1 GOTO names a missing key
	LogGotoEmpty     Message = "goto-empty"     // a part-1 GOTO names no key
	LogParseFailed   Message = "parse-failed"   // the script fails
	LogLoop          Message = "loop"           // a key is entered twice
	LogNewDayFailed  Message = "new-day-failed" // the script fails, or a required key is missing
	LogStackOverflow Message = "stack-overflow" // the redirects never end
)

// fail ends the day as version v does.
func (d *Day) fail(v Version, failure Failure) {
	d.Outcome, d.Failure, d.Start, d.Stops = DayLost, &failure, nil, nil
	if failure.Kind == LonePart {
		return
	}
	message, onLoop := LogParseFailed, LogLoop
	if v == V15 {
		d.Outcome, message, onLoop = Crash, LogNewDayFailed, LogStackOverflow
	}
	if failure.Kind == Loop {
		message = onLoop
	}
	d.Messages = append(d.Messages, message)
}
