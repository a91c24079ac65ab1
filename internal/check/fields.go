package check

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// A misreading is a way in which the game takes a stop's words for something else than the author meant.
// The other rules leave a misread stop's animation and dialogue alone, so that one cause gives one finding.
type misreading int

const (
	readRightly misreading = iota
	// swallowsNext has the next stop among its words, for want of a slash.
	swallowsNext
	// repeatsTime has its time again where x should be.
	repeatsTime
	// locationAfterTile has its location in the animation's place.
	locationAfterTile
	// facingInWords has a word such as "left" for its facing.
	facingInWords
	// extraNumber has a number in the animation's place.
	extraNumber
	// gluedDialogue has no space before the dialogue's quote.
	gluedDialogue
	// textAfterDialogue goes on after the closing quote.
	textAfterDialogue
	// leftoverWords has more words than a stop takes.
	leftoverWords
)

var facings = []string{"up", "right", "down", "left"}

func isNumber(word string) bool {
	_, err := strconv.Atoi(word)
	return err == nil
}

// misread finds the first way in which a stop is misread, and the text at fault.
func (p *Pass) misread(script *npcs.Script, stop *schedule.WrittenStop) (misreading, schedule.Range) {
	animation := stop.Animation
	if at, found := swallowedTime(script, stop); found {
		return swallowsNext, at
	}
	switch {
	case !stop.Bed && stop.X == stop.Time && stop.Time >= 600:
		return repeatsTime, stop.XWord.At
	case strings.Contains(animation.Text, `"`) && !strings.Contains(strings.SplitN(animation.Text, `"`, 2)[0], ":"):
		return gluedDialogue, animation.At
	case animation.Text != "" && p.World.Asset(merge.AnimationsAsset).Entry(animation.Text) == nil:
		switch {
		case stop.Location.Text == "" && p.Cast.LocationExists(animation.Text) != state.Never:
			return locationAfterTile, animation.At
		case slices.Contains(facings, strings.ToLower(animation.Text)):
			return facingInWords, animation.At
		case isNumber(animation.Text):
			return extraNumber, animation.At
		}
	}
	if tail := afterClosingQuote(script, stop); tail.End > tail.Start {
		return textAfterDialogue, tail
	}
	if len(stop.Ignored) > 0 {
		return leftoverWords, schedule.Range{Start: stop.Ignored[0].At.Start, End: stop.Ignored[len(stop.Ignored)-1].At.End}
	}
	return readRightly, schedule.Range{}
}

// afterClosingQuote is the text that follows a stop's dialogue, which the game adds to its key.
func afterClosingQuote(script *npcs.Script, stop *schedule.WrittenStop) schedule.Range {
	at := stop.Dialogue.At
	inner := strings.TrimLeft(script.Text.Value[at.Start:at.End], `"`)
	_, tail, _ := strings.Cut(inner, `"`)
	if tail = strings.TrimLeft(tail, `"`); strings.Trim(tail, `" `) == "" {
		return schedule.Range{}
	}
	return schedule.Range{Start: at.End - len(strings.TrimLeft(tail, " \t\r\n")), End: at.End}
}

// swallowedTime finds a time, followed by a place, among the words after a stop's tile.
func swallowedTime(script *npcs.Script, stop *schedule.WrittenStop) (schedule.Range, bool) {
	start := max(stop.YWord.At.End, stop.Location.At.End)
	if tail := afterClosingQuote(script, stop); tail.End > 0 {
		start = tail.Start
	} else if len(stop.Ignored) == 0 && stop.Animation.Text != "bed" {
		return schedule.Range{}, false
	}
	rest := script.Text.Value[start:stop.At.End]
	words := strings.Fields(rest)
	for i, word := range words {
		time, err := strconv.Atoi(strings.TrimPrefix(word, "a"))
		after := words[i+1:]
		if err != nil || time < 600 || len(after) == 0 {
			continue
		}
		if after[0] == "bed" || len(after) > 1 && isNumber(after[1]) && (isNumber(after[0]) || len(after) > 2 && isNumber(after[2])) {
			at := start + strings.Index(rest, word)
			return schedule.Range{Start: at, End: at + len(word)}, true
		}
	}
	return schedule.Range{}, false
}

// eachStop visits every stop that parsed, in every script.
func (p *Pass) eachStop(visit func(script *npcs.Script, stop *schedule.WrittenStop)) {
	for _, script := range p.Scripts {
		for _, stop := range script.Parsed.Stops {
			visit(script, stop)
		}
	}
}

var swallowedStop = &Rule{
	ID:       "swallowed-stop",
	Severity: diag.Error,
	Summary:  "A missing / makes one stop swallow the next.",
	Doc: "The game reads the next stop's words as this one's facing, animation or dialogue key, and logs nothing. " +
		"The NPC never makes the second stop.",
	Bad:  `"spring": "900 Town 40 66 2 1300 Beach 36 14 2"`,
	Good: `"spring": "900 Town 40 66 2/1300 Beach 36 14 2"`,
	Run: func(p *Pass) {
		p.eachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if how, at := p.misread(script, stop); how == swallowsNext {
				c, time := p.aboutStop(script, stop, at), slice(script, at).Value
				c = c.say("%s has no / before its %s stop", c.schedule(), time).effect("%s never makes that stop", c.NPC).help("put a / before %s", time)
				if stop.HasDialogue {
					c = c.effect("%s never makes that stop, and says a garbled path in place of the line before it", c.NPC)
				}
				p.Report(c)
			}
		})
	},
}

var misplacedField = &Rule{
	ID:       "misplaced-field",
	Severity: diag.Error,
	Summary:  "A stop's words are in the wrong order, or there are too many.",
	Doc: "The game reads a stop's words by position: time, location, x, y, facing, animation, dialogue. " +
		"A word out of place is taken for something else or dropped, and nothing is logged. " +
		"It is an error where the NPC goes to the wrong place or loses an animation or line, and otherwise a warning.",
	Bad:  `"Tue": "900 Town 40 66 2/1600 30 25 2 Saloon"`,
	Good: `"Tue": "900 Town 40 66 2/1600 Saloon 30 25 2"`,
	Run: func(p *Pass) {
		p.eachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if how, at := p.misread(script, stop); how > swallowsNext && !holdsRawToken(script, stop.At) {
				p.Report(explainMisreading(p.aboutStop(script, stop, at), how, script, stop, at))
			}
		})
	},
}

func explainMisreading(c Claim, how misreading, script *npcs.Script, stop *schedule.WrittenStop, at schedule.Range) Claim {
	text := slice(script, at)
	word, where := quote(text.Value), "the "+stop.TimeWord.Text+" stop of "+c.schedule()
	if stop.Time == 0 && how != locationAfterTile {
		c.Idle = "a stop at time 0 has no animation or dialogue"
	}
	// A word too many is only a slip, unless it pushes out an animation, a line or a whole stop.
	slip := diag.Warning
	if len(stop.Ignored) > 0 && (how != leftoverWords && !isNumber(stop.Ignored[0].Text) || dropsLineOrPlace(stop.Ignored)) {
		slip = diag.Error
	}
	switch how {
	case repeatsTime:
		return c.say("%s has its time again where x should be", where).
			effect("the game sends %s to tile %d, %d, which cannot be reached: this stop and the next are lost", c.NPC, stop.X, stop.Y).
			help("remove the second %s", text.Value)
	case locationAfterTile:
		return c.say("%s has its location %s after the tile", where, word).
			effect("%s goes to tile %d, %d of the previous stop's map, and the name is taken for an animation", c.NPC, stop.X, stop.Y).
			help("put %s directly after the time", text.Value)
	case facingInWords:
		return c.say("%s has %s where the facing should be a number", where, word).atMost(slip).
			effect("%s faces down, and the word takes the animation's place", c.NPC).
			help("write %d: 0 is up, 1 right, 2 down and 3 left", slices.Index(facings, strings.ToLower(text.Value)))
	case extraNumber:
		c = c.say("%s has a number too many: %s", where, word).atMost(slip).effect("the number takes the animation's place").help(stopForm)
		if stop.Bed {
			return c.effect("the number takes the place of %s's sleeping animation", c.NPC).help("bed takes no tile or facing")
		}
		return c
	case gluedDialogue:
		before, _, _ := strings.Cut(text.Value, `"`)
		return c.say("%s has no space before its dialogue", where).
			effect("the game takes it all for an animation's name, so %s never says the line", c.NPC).
			help("put a space before the quote").fix(text.Slice(0, len(before)), before+" ")
	case textAfterDialogue:
		return c.say("%s goes on after its dialogue with %s", where, word).
			effect("the game adds that to the line's key, and %s says a garbled path", c.NPC).help("end the stop with the dialogue; an animation goes before it")
	}
	c = c.say("the game ignores %s at the end of %s", word, where).atMost(slip).effect("these words do nothing").help(stopForm)
	if strings.Contains(text.Value, ":") {
		return c.effect("%s never says the line", c.NPC)
	}
	if slip == diag.Error {
		return c.effect("%s never goes there", c.NPC).help("start each stop with a / and its time")
	}
	return c
}

// dropsLineOrPlace reports whether ignored words hold a dialogue, or a name and a tile.
func dropsLineOrPlace(ignored []schedule.Word) bool {
	for i, word := range ignored {
		isPlace := i+2 < len(ignored) && !isNumber(word.Text) && isNumber(ignored[i+1].Text) && isNumber(ignored[i+2].Text)
		if isPlace || strings.HasPrefix(word.Text, `"`) && strings.Contains(word.Text, ":") {
			return true
		}
	}
	return false
}

var oddFacing = &Rule{
	ID:       "odd-facing",
	Severity: diag.Note,
	Summary:  "A stop's facing is not 0, 1, 2 or 3.",
	Doc:      "The game accepts any number, but only 0 (up), 1 (right), 2 (down) and 3 (left) match a sprite. The base game has one such stop.",
	Bad:      `"spring": "900 Town 40 66 4"`,
	Good:     `"spring": "900 Town 40 66 3"`,
	Run: func(p *Pass) {
		p.eachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if stop.Facing >= 0 && stop.Facing < len(facings) {
				return
			}
			if how, _ := p.misread(script, stop); how == readRightly {
				c := p.aboutStop(script, stop, stop.FacingWord.At)
				p.Report(c.say("the %s stop of %s faces %d, which is no direction", stop.TimeWord.Text, c.schedule(), stop.Facing).
					effect("%s may face any way there", c.NPC).help("write 0 for up, 1 for right, 2 for down or 3 for left"))
			}
		})
	},
}
