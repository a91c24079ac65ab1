package eventscript

import "strings"

// Kind is what a Cue does. Catalogues store these words.
type Kind string

// The kinds of Cue.
const (
	// UseMap moves the event to the map Name, under Maps/.
	UseMap Kind = "map"
	// UseLocation moves the event to the ordinary location Name.
	UseLocation Kind = "location"
	// Place removes all actors, and places those of the layer Name.
	Place Kind = "layer"
	// Warp puts the actor Name on X, Y.
	Warp Kind = "put"
	// Walk takes the actor Name off their tile.
	Walk Kind = "walker"
	// Show is where the player gets to see the map.
	Show Kind = "shown"
)

// Cue is a fact about where a script puts its actors. It has none of the script's lines, paths or timing.
type Cue struct {
	Kind Kind
	Name string `json:",omitempty"`
	X, Y int    `json:",omitempty"`
	// Field is that of the cue's Command.
	Field int
}

// Cues lists the cues of a whole script, in order.
func Cues(script string) []Cue {
	var cues []Cue
	for _, command := range Split(script) {
		cues = append(cues, command.Cues()...)
	}
	return cues
}

// Cues gives the cues of one command; most have none.
func (c Command) Cues() []Cue {
	var cues []Cue
	add := func(kind Kind, name string, x, y int) {
		if !strings.HasPrefix(name, "farmer") && name != "spouse" {
			cues = append(cues, Cue{kind, strings.TrimSuffix(name, "?"), x, y, c.Field})
		}
	}
	switch strings.ToLower(c.Word(0)) {
	case "changetotemporarymap":
		add(UseMap, c.Word(1), 0, 0)
	case "changelocation":
		add(UseLocation, c.Word(1), 0, 0)
	case "loadactors":
		add(Place, c.Word(1), 0, 0)
	case "warp":
		if x, y, ok := c.Pair(2); ok {
			add(Warp, c.Word(1), x, y)
		}
	case "move": // name x y facing, for any number of actors
		for i := 1; i < len(c.Words); i += 4 {
			if c.steps(i + 1) {
				add(Walk, c.Word(i), 0, 0)
			}
		}
	case "advancedmove": // name loop, then pairs
		for i := 3; i < len(c.Words); i += 2 {
			if c.steps(i) {
				add(Walk, c.Word(1), 0, 0)
				break
			}
		}
	case "viewport":
		if x, y, ok := c.Pair(1); ok && x >= 0 && y >= 0 || c.Word(1) == "player" {
			add(Show, "", 0, 0)
		}
	case "playercontrol":
		add(Show, "", 0, 0)
	}
	return cues
}

// steps reports whether a pair is a move. One with no 0 only turns and waits.
func (c Command) steps(i int) bool {
	x, y, ok := c.Pair(i)
	return ok && (x == 0) != (y == 0)
}
