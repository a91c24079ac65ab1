package diff

import (
	"cmp"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// A lineKey is all that decides a stop's line.
type lineKey struct {
	npc                 *npcs.NPC
	animation, dialogue string
	hasDialogue         bool
}

// stopLines is a stop's line over all states.
type stopLines struct {
	lines      []timeline.GuardedLine
	unexplored state.Guard
	// heard holds the states of each thing that the player can hear, over the common variables. It is made when first needed.
	heard map[string]state.Guard
	// differs holds, for the new version's lines that it has met, where they are another thing to hear.
	differs map[*stopLines]state.Guard
}

func (v *Version) linesOf(run *npcs.Run, index int) *stopLines {
	stop := &run.Day.Stops[index]
	key := lineKey{run.NPC, stop.Animation, stop.Dialogue, stop.HasDialogue}
	if v.lines[key] == nil {
		v.lines[key] = &stopLines{}
		v.lines[key].lines, v.lines[key].unexplored = timeline.Lines(run, stop)
		v.cast.World.Budget.Spend(len(v.lines[key].lines), budget.Value, run.Last().Span(stop.Written.At))
	}
	return v.lines[key]
}

// lineWords says what the player gets. Where the words are not at hand, the reference stands for them.
func lineWords(line *timeline.Line) string {
	if line == nil {
		return noLine
	}
	switch line.Outcome {
	case timeline.NotAfterDivorce, timeline.OnlyForSpouse:
		return noLine
	case timeline.Silent:
		return "(does not respond)"
	case timeline.NotAReference, timeline.NoAsset, timeline.NoKey:
		return "(not found: " + line.Reference + ")"
	case timeline.BaseText:
		return "(the game's own " + line.Asset.Name + ":" + line.Key + ")"
	case timeline.Said:
		return textWords(line.Text)
	}
	return "(not read: " + line.Reference + ")"
}

const noLine = "(no line)"

// textWords drops carriage returns, which git adds or removes as it checks a file out.
func textWords(text string) string { return `"` + strings.ReplaceAll(text, "\r", "") + `"` }

func (v *Version) heardOf(s *stopLines) map[string]state.Guard {
	if s.heard == nil {
		s.heard = map[string]state.Guard{}
		for _, line := range s.lines {
			words := lineWords(line.Line)
			s.heard[words] = s.heard[words].Or(v.common(line.Guard))
		}
	}
	return s.heard
}

func (p *pair) linesDiffer(old, new *stopLines) state.Guard {
	differs, done := old.differs[new]
	if done {
		return differs
	}
	p.spend(len(new.lines), budget.Decision)
	before := p.old.heardOf(old)
	for _, line := range new.lines {
		differs = differs.Or(line.Guard.Without(before[lineWords(line.Line)]))
	}
	if old.unexplored != state.Never || new.unexplored != state.Never {
		differs = differs.Without(p.old.common(old.unexplored))
		p.tooManyWays()
	}
	if old.differs == nil {
		old.differs = map[*stopLines]state.Guard{}
	}
	old.differs[new] = differs
	return differs
}

// compareLines compares the lines of the stops that both days have. All the forms of one line are one difference.
func (p *pair) compareLines(before, after *way, guard state.Guard) {
	for _, row := range align(before.stops(), after.stops()) {
		if row.before < 0 || row.after < 0 {
			continue
		}
		oldStop, newStop := &before.stops()[row.before], &after.stops()[row.after]
		if before.behaviour != after.behaviour && oldStop.Dialogue != newStop.Dialogue {
			continue // the day's difference shows it
		}
		old, new := p.old.linesOf(before.run, row.before), p.new.linesOf(after.run, row.after)
		differs := p.linesDiffer(old, new)
		if differs == state.Never {
			continue
		}
		identity := strings.Join([]string{"line", reference(old), reference(new)}, "\n")
		p.add(identity, guard.And(differs), entry{kind: result.LineDiffers, importance: changesLine, finish: func(s *scene) {
			s.showLines(lineIn(old, s.holdsInOld), lineIn(new, s.values.Meets), newStop)
		}})
	}
}

func reference(s *stopLines) string {
	for _, line := range s.lines {
		if line.Line != nil {
			return line.Reference
		}
	}
	return ""
}

func lineIn(s *stopLines, holds func(state.Guard) bool) *timeline.Line {
	if i := slices.IndexFunc(s.lines, func(line timeline.GuardedLine) bool { return holds(line.Guard) }); i >= 0 {
		return s.lines[i].Line
	}
	return nil
}

// showLines takes the stop at which the lines are said, if that is known.
func (s *scene) showLines(old, new *timeline.Line, stop *schedule.Stop) {
	s.Before.Line, s.After.Line = saidLine(old), saidLine(new)
	s.Rows = []result.Row{{Before: lineWords(old), After: lineWords(new)}}
	isMissing := func(line *timeline.Line) bool {
		return line != nil && (slices.Contains([]timeline.LineOutcome{timeline.NotAReference, timeline.NoAsset, timeline.NoKey}, line.Outcome) || line.LacksTranslation())
	}
	s.Harmful = isMissing(new) && !isMissing(old) && s.Rows[0].Before != noLine
	switch {
	case s.Harmful:
		s.Summary = "loses a line"
	case s.Rows[0].Before == noLine:
		s.Summary = "has a new line"
	case s.Rows[0].After == noLine:
		s.Summary = "no longer has a line"
	default:
		s.Summary = "says another line"
	}
	if stop == nil {
		s.Summary += ", " + cmp.Or(new, old).Key
	} else {
		s.Summary += " in " + stop.Place.Location
		s.Span = s.spanOf(stop)
	}
	if new != nil && new.Variant != nil && (old == nil || old.Reference == new.Reference) {
		s.Span = cmp.Or(wordsSpan(new, s.values.Meets), s.Span)
	}
}

// wordsSpan is where a line's words are written, which is in an i18n file if they come from one.
func wordsSpan(line *timeline.Line, holds func(state.Guard) bool) source.Span {
	for _, text := range line.Variant.Texts() {
		if holds(text.Guard) {
			return cmp.Or(text.Text.Span(), line.Variant.Last().Key)
		}
	}
	return line.Variant.Last().Key
}

func saidLine(line *timeline.Line) *result.SaidLine {
	if line == nil {
		return nil
	}
	said := &result.SaidLine{Reference: line.Reference}
	if line.Outcome == timeline.Said {
		said.Text = &line.Text
	}
	return said
}

// compareBaseLines is for days that end in the game's own scripts, when their text is not at hand.
// Any of the NPC's lines in the game's data may be said on those.
func (p *pair) compareBaseLines(both state.Guard) {
	unread := func(ways []*way) (guard state.Guard) {
		for _, w := range ways {
			if w.outcome == schedule.Unknown && w.run != nil && w.run.Last().Variant.Hidden != nil {
				guard = guard.Or(w.guard)
			}
		}
		return guard
	}
	name := merge.LinesFolder + p.name
	base, inBase := p.new.cast.World.Game.Dictionary(name)
	if !inBase || len(p.old.cast.World.PatchesFor(name))+len(p.new.cast.World.PatchesFor(name)) == 0 {
		return
	}
	guard := both.And(unread(p.oldWays)).And(unread(p.newWays))
	for _, line := range base.Entries {
		if guard == state.Never {
			return
		}
		reference := strings.ReplaceAll(name, "/", `\`) + ":" + line.Key
		old, new := &stopLines{}, &stopLines{}
		old.lines, old.unexplored = timeline.LinesOf(p.before.NPC, reference)
		new.lines, new.unexplored = timeline.LinesOf(p.after.NPC, reference)
		identity := strings.Join([]string{"line", reference, reference}, "\n")
		if p.byIdentity[identity] == nil {
			p.add(identity, guard.And(p.linesDiffer(old, new)), entry{kind: result.LineDiffers, importance: changesLine, finish: func(s *scene) {
				s.showLines(lineIn(old, s.holdsInOld), lineIn(new, s.values.Meets), nil)
			}})
		}
	}
}
