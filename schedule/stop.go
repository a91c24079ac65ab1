package schedule

import (
	"strings"
)

const facingDown = 2

// parseStop reads a part as a stop. The fault is the first thing that the game trips over, which may not be the cause.
func parseStop(part Word, fields []Word) (*WrittenStop, *Fault) {
	digits, arrive := strings.CutPrefix(fields[0].Text, "a")
	time, ok := integer(digits)
	if !ok {
		return nil, &Fault{BadTime, part.At, fields[0].At}
	}
	stop := &WrittenStop{At: part.At, Time: time, Arrive: arrive, TimeWord: fields[0], Facing: facingDown}
	rest := fields[1:]
	if len(rest) > 0 && !isInteger(rest[0]) {
		stop.Location, stop.Bed, rest = rest[0], rest[0].Text == bedWord, rest[1:]
	}
	if !stop.Bed {
		var tile [2]int
		for i := range tile {
			if i == len(rest) {
				return nil, &Fault{TooFewFields, part.At, fields[len(fields)-1].At}
			}
			if tile[i], ok = integer(rest[i].Text); !ok {
				return nil, &Fault{BadTile, part.At, rest[i].At}
			}
		}
		stop.X, stop.Y, stop.XWord, stop.YWord, rest = tile[0], tile[1], rest[0], rest[1], rest[2:]
		if len(rest) > 0 {
			if facing, ok := integer(rest[0].Text); ok {
				stop.Facing, stop.FacingWord, rest = facing, rest[0], rest[1:]
			}
		}
	}
	stop.readEnding(part, rest)
	return stop, nil
}

// readEnding reads the fields after the destination.
func (s *WrittenStop) readEnding(part Word, rest []Word) {
	if len(rest) > 0 && !strings.HasPrefix(rest[0].Text, `"`) {
		s.Animation, rest = rest[0], rest[1:]
	}
	if len(rest) > 0 && strings.HasPrefix(rest[0].Text, `"`) {
		quoted := part.slice(strings.IndexByte(part.Text, '"'), len(part.Text))
		// Trimming first saves a copy when the only quotes are the outer two.
		s.Dialogue = Word{strings.ReplaceAll(strings.Trim(quoted.Text, `"`), `"`, ""), quoted.At}
		s.HasDialogue = true
		return
	}
	for _, field := range rest {
		if field.Text != "" {
			s.Ignored = append(s.Ignored, field)
		}
	}
}

// parsePlace reads "location x y" from the first three fields.
func parsePlace(fields []Word) (Place, bool) {
	if len(fields) < 3 {
		return Place{}, false
	}
	x, okX := integer(fields[1].Text)
	y, okY := integer(fields[2].Text)
	return Place{fields[0].Text, x, y}, okX && okY
}

// ParseReplacement reads a JojaMart_Replacement or Railroad_Replacement entry, which is "location x y facing" and
// not a script. The Range is the location's.
func ParseReplacement(v Version, text string) (Place, Range, bool) {
	fields := splitFields(v, wholeText(text))
	place, _, ok := parseReplacement(fields)
	if !ok {
		return Place{}, Range{}, false
	}
	return place, fields[0].At, true
}

func parseReplacement(fields []Word) (place Place, facing int, ok bool) {
	if place, ok = parsePlace(fields); !ok || len(fields) < 4 {
		return Place{}, 0, false
	}
	facing, ok = integer(fields[3].Text)
	return place, facing, ok
}
