package script

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var SwallowedStop = &check.Rule{
	ID:       "swallowed-stop",
	Severity: diag.Error,
	Summary:  "A missing / makes one stop swallow the next.",
	Doc: "The game reads the next stop's words as this one's facing, animation or dialogue key, and logs nothing. " +
		"The NPC never makes the second stop.",
	Bad:  `"spring": "900 Town 40 66 2 1300 Beach 36 14 2"`,
	Good: `"spring": "900 Town 40 66 2/1300 Beach 36 14 2"`,
	Run: func(p *check.Pass) {
		p.Used.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if how, at := p.Used.Misread(script, stop); how == usage.SwallowsNext {
				c, time := p.AboutStop(script, stop, at), script.Slice(at).Value
				c = c.Say("%s has no / before its %s stop", c.ScheduleName(), time).WithEffect("%s never makes that stop", c.NPC).WithHelp("put a / before %s", time)
				if stop.HasDialogue {
					c = c.WithEffect("%s never makes that stop, and says a garbled path in place of the line before it", c.NPC)
				}
				p.Report(c)
			}
		})
	},
}

var MisplacedField = &check.Rule{
	ID:       "misplaced-field",
	Severity: diag.Error,
	Summary:  "A stop's words are in the wrong order, or there are too many.",
	Doc: "The game reads a stop's words by position: time, location, x, y, facing, animation, dialogue. " +
		"A word out of place is taken for something else or dropped, and nothing is logged. " +
		"It is an error where the NPC goes to the wrong place or loses an animation or line, and otherwise a warning.",
	Bad:  `"Tue": "900 Town 40 66 2/1600 30 25 2 Saloon"`,
	Good: `"Tue": "900 Town 40 66 2/1600 Saloon 30 25 2"`,
	Run: func(p *check.Pass) {
		p.Used.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if how, at := p.Used.Misread(script, stop); how > usage.SwallowsNext && !script.HoldsRawToken(stop.At) {
				p.Report(explainMisreading(p.AboutStop(script, stop, at), how, script, stop, at))
			}
		})
	},
}

func explainMisreading(c check.Claim, how usage.Misreading, script *npcs.Script, stop *schedule.WrittenStop, at schedule.Range) check.Claim {
	text := script.Slice(at)
	word, where := check.Quote(text.Value), "the "+stop.TimeWord.Text+" stop of "+c.ScheduleName()
	if stop.Time == 0 && how != usage.LocationAfterTile {
		c.Idle = "a stop at time 0 has no animation or dialogue"
	}
	// A word too many is only a slip, unless it pushes out an animation, a line or a whole stop.
	slip := diag.Warning
	if len(stop.Ignored) > 0 && (how != usage.LeftoverWords && !usage.IsNumber(stop.Ignored[0].Text) || dropsLineOrPlace(stop.Ignored)) {
		slip = diag.Error
	}
	switch how {
	case usage.RepeatsTime:
		return c.Say("%s has its time again where x should be", where).
			WithEffect("the game sends %s to tile %d, %d, which cannot be reached: this stop and the next are lost", c.NPC, stop.X, stop.Y).
			WithHelp("remove the second %s", text.Value)
	case usage.LocationAfterTile:
		return c.Say("%s has its location %s after the tile", where, word).
			WithEffect("%s goes to tile %d, %d of the previous stop's map, and the name is taken for an animation", c.NPC, stop.X, stop.Y).
			WithHelp("put %s directly after the time", text.Value)
	case usage.FacingInWords:
		return c.Say("%s has %s where the facing should be a number", where, word).LowerTo(slip).
			WithEffect("%s faces down, and the word takes the animation's place", c.NPC).
			WithHelp("write %d: 0 is up, 1 right, 2 down and 3 left", slices.Index(usage.Facings, strings.ToLower(text.Value)))
	case usage.ExtraNumber:
		c = c.Say("%s has a number too many: %s", where, word).LowerTo(slip).WithEffect("the number takes the animation's place").WithHelp(stopForm)
		if stop.Bed {
			return c.WithEffect("the number takes the place of %s's sleeping animation", c.NPC).WithHelp("bed takes no tile or facing")
		}
		return c
	case usage.GluedDialogue:
		before, _, _ := strings.Cut(text.Value, `"`)
		return c.Say("%s has no space before its dialogue", where).
			WithEffect("the game takes it all for an animation's name, so %s never says the line", c.NPC).
			WithHelp("put a space before the quote").WithFix(text.Slice(0, len(before)), before+" ")
	case usage.TextAfterDialogue:
		return c.Say("%s goes on after its dialogue with %s", where, word).
			WithEffect("the game adds that to the line's key, and %s says a garbled path", c.NPC).WithHelp("end the stop with the dialogue; an animation goes before it")
	}
	if size := stop.Ignored[0]; stop.Animation.Text == "square" && size.Text[0] >= '0' && size.Text[0] <= '9' {
		return explainSplitSquare(c.LowerTo(slip), where, script, stop)
	}
	c = c.Say("the game ignores %s at the end of %s", word, where).LowerTo(slip).WithEffect("these words do nothing").WithHelp(stopForm)
	if strings.Contains(text.Value, ":") {
		return c.WithEffect("%s never says the line", c.NPC)
	}
	if slip == diag.Error {
		return c.WithEffect("%s never goes there", c.NPC).WithHelp("start each stop with a / and its time")
	}
	return c
}

// explainSplitSquare words a square_W_H that has spaces in place of its underscores.
func explainSplitSquare(c check.Claim, where string, script *npcs.Script, stop *schedule.WrittenStop) check.Claim {
	at := stop.Animation.At
	for _, word := range stop.Ignored {
		if strings.Trim(word.Text, "0123456789_") != "" {
			break
		}
		at.End = word.At.End
	}
	written := script.Slice(at)
	right := strings.Join(strings.Fields(written.Value), "_")
	c.Cause = "square " + c.NPC
	return c.Say("%s has a space in %s", where, check.Quote(written.Value)).
		WithEffect("%s stands still in place of wandering, and the game ignores the rest of the stop", c.NPC).WithHelp("write %s", right).WithFix(written, right)
}

// dropsLineOrPlace reports whether ignored words hold a dialogue, or a name and a tile.
func dropsLineOrPlace(ignored []schedule.Word) bool {
	for i, word := range ignored {
		isPlace := i+2 < len(ignored) && !usage.IsNumber(word.Text) && usage.IsNumber(ignored[i+1].Text) && usage.IsNumber(ignored[i+2].Text)
		if isPlace || strings.HasPrefix(word.Text, `"`) && strings.Contains(word.Text, ":") {
			return true
		}
	}
	return false
}

var OddFacing = &check.Rule{
	ID:       "odd-facing",
	Severity: diag.Note,
	Summary:  "A stop's facing is not 0, 1, 2 or 3.",
	Doc:      "The game accepts any number, but only 0 (up), 1 (right), 2 (down) and 3 (left) match a sprite. The base game has one such stop.",
	Bad:      `"spring": "900 Town 40 66 4"`,
	Good:     `"spring": "900 Town 40 66 3"`,
	Run: func(p *check.Pass) {
		p.Used.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if stop.Facing >= 0 && stop.Facing < len(usage.Facings) {
				return
			}
			if how, _ := p.Used.Misread(script, stop); how == usage.ReadRightly {
				c := p.AboutStop(script, stop, stop.FacingWord.At)
				p.Report(c.Say("the %s stop of %s faces %d, which is no direction", stop.TimeWord.Text, c.ScheduleName(), stop.Facing).
					WithEffect("%s may face any way there", c.NPC).WithHelp("write 0 for up, 1 for right, 2 for down or 3 for left"))
			}
		})
	},
}
