package schedule

// World answers questions about one NPC on one morning. Asked the same thing twice, it must answer the same.
type World interface {
	// Holds says whether a condition is true. This package never passes one with Not set.
	Holds(Condition) bool
	// Entry looks a key up in the NPC's schedule asset. Keys are case-sensitive in 1.5. In 1.6 they are not, unless
	// two keys of the asset differ only by case.
	Entry(key string) (Entry, bool)
	// Home is the NPC's default map and tile. An empty Location means that it is not known.
	Home() Place
	// HasAnimation says whether Data/animationDescriptions has this key.
	HasAnimation(name string) bool
	// HasLocation says whether a location exists. Answer true when unsure: false can fail the day.
	HasLocation(name string) bool
	// Walk plans the way between two places.
	Walk(from, to Place) Walk
}

// Place is a tile in a location.
type Place struct {
	Location string `json:"location"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
}

// Entry is one entry of a schedule asset.
type Entry struct {
	// Key is spelled as in the asset.
	Key  string
	Text string
	// Script is Text as parsed for the same Version. It is optional and saves parsing again.
	Script *Script
	// Hidden marks an entry that exists but whose text is not at hand. Summary and Place stand in for it.
	Hidden  bool
	Summary Summary
	// Place is where a Hidden replacement key leads, if that is known.
	Place *Place
}

func (e *Entry) parsed(v Version) *Script {
	if e.Script != nil {
		return e.Script
	}
	return Parse(v, e.Text)
}

// Walk is a planned walk.
type Walk struct {
	Steps   int
	Outcome WalkOutcome
}

// WalkOutcome says whether a walk could be planned.
type WalkOutcome int

// The outcomes of planning a walk.
const (
	WalkUnknown     WalkOutcome = iota // the maps are not at hand
	WalkOK                             // there is a way
	WalkNoRoute                        // no chain of exits joins the two locations
	WalkNoPath                         // a tile on the way cannot be reached
	WalkMissingExit                    // the route needs an exit that its map lacks
)
