package villager

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// DroppedAtTimeZero finds a line or an animation on a stop that only places the NPC.
var DroppedAtTimeZero = &check.Rule{
	ID:       "dropped-at-time-zero",
	Severity: diag.Warning,
	Summary:  "A stop at time 0 has a line or an animation.",
	Doc: "A stop at time 0 only says where the NPC wakes, and the game drops the rest. Add a stop at 610 on the same tile for them. " +
		"It is not reported if a later stop repeats them, or if an early stop on that tile has its own.",
	Bad:  `"spring": "0 Town 30 66 2 wren_watch/900 Town 40 66 2"`,
	Good: `"spring": "0 Town 30 66 2/610 Town 30 66 2 wren_watch/900 Town 40 66 2"`,
	Run:  run(func(v *checker) { v.Used.EachStop(v.checkTimeZero) }),
}

func (v *checker) checkTimeZero(script *npcs.Script, stop *schedule.WrittenStop) {
	if stop.Time != 0 || script.Unused || script.IsFragment || stop.Animation.Text == "" && !stop.HasDialogue {
		return
	}
	if how, _ := v.Used.Misread(script, stop); how != usage.ReadRightly || script.HoldsRawToken(stop.At) {
		return
	}
	const earlyMorning = 700
	lost := func(word func(*schedule.WrittenStop) schedule.Word) bool {
		return word(stop).Text != "" && !slices.ContainsFunc(script.Parsed.Stops, func(other *schedule.WrittenStop) bool {
			replaces := other.Time <= earlyMorning && word(other).Text != "" && other.X == stop.X && other.Y == stop.Y
			return other.Time != 0 && (replaces || word(other).Text == word(stop).Text)
		})
	}
	line := lost(func(s *schedule.WrittenStop) schedule.Word { return s.Dialogue })
	animation := lost(func(s *schedule.WrittenStop) schedule.Word { return s.Animation })
	what, at := "line and animation", schedule.Range{Start: stop.Animation.At.Start, End: stop.Dialogue.At.End}
	switch {
	case !line && !animation:
		return
	case !line:
		what, at = "animation", stop.Animation.At
	case !animation:
		what, at = "line", stop.Dialogue.At
	}
	c := v.AboutStop(script, stop, at)
	// An author who does this once does it for every NPC.
	c.Cause = what
	v.Report(c.Say("the game drops the %s of the stop at time 0 in %s", what, c.ScheduleName()).
		WithEffect("%s only stands there", c.NPC).WithHelp("move the %s to a stop at 610 on the same tile", what))
}

// MailIsNoFlag finds a MAIL command that is given the name of a token or an event.
var MailIsNoFlag = &check.Rule{
	ID:       "mail-is-no-flag",
	Severity: diag.Warning,
	Summary:  "A MAIL command names a Content Patcher token or an event.",
	Doc: "`MAIL` asks for a mail flag. It does not know Content Patcher's tokens, and seeing an event sets no flag, so the script always takes the branch for a missing letter. " +
		"Have the event set a flag with `mailReceived`, or put the condition in the patch's `When`. It is not reported if some pack sets a flag of that name.",
	Bad:  `"Sun": "MAIL IsCommunityCenterComplete/GOTO spring/900 Saloon 24 19 2"`,
	Good: `"Sun": "MAIL ccIsComplete/GOTO spring/900 Saloon 24 19 2"`,
	Run: run(func(v *checker) {
		for _, script := range v.Used.Scripts {
			if command := script.Parsed.Command; command.Kind == schedule.Mail && !command.Accidental && command.Flag != "" {
				v.checkFlag(v.About(script, command.FlagAt), command.Flag)
			}
		}
	}),
}

func (v *checker) checkFlag(c check.Claim, flag string) {
	if !v.IsChecked(c) {
		return
	}
	switch {
	case isToken(c.Patch.Pack, flag):
		c = c.Say("the MAIL command of %s names %s, which is a Content Patcher token and no mail flag", c.ScheduleName(), flag).
			WithHelp("use a mail flag, or put the condition in the When of a patch that writes this key")
	// The game's code sets flags that have the names of some of its events, but never a number.
	case v.World.HasEvent(flag) && (usage.IsNumber(flag) || !v.World.IsBaseEvent(flag)):
		c = c.Say("the MAIL command of %s names %s, which is an event and no mail flag", c.ScheduleName(), flag).
			WithHelp(`have the event run "mailReceived %s", or write this key in a patch with "HasSeenEvent" in its When`, flag)
	default:
		return
	}
	if c.Cause = flag; !v.World.MaySetFlag(flag) {
		v.Report(c.WithEffect("%s never takes the branch for a received letter", c.NPC))
	}
}

func isToken(pack *merge.Pack, name string) bool {
	return contentpatcher.IsBuiltinToken(name) ||
		slices.ContainsFunc(pack.DynamicTokens, func(token contentpatcher.DynamicToken) bool { return strings.EqualFold(token.Name, name) }) ||
		slices.ContainsFunc(pack.Config, func(option contentpatcher.ConfigField) bool { return strings.EqualFold(option.Name, name) })
}

// LineOnlyForSpouse finds a line that the game keeps for a spouse, in a script that no spouse runs.
var LineOnlyForSpouse = &check.Rule{
	ID:       "line-only-for-spouse",
	Severity: diag.Warning,
	Summary:  `A line has "marriage" in its reference, in a script that no spouse follows.`,
	Doc:      "If the word `marriage` is anywhere in a stop's reference, only the NPC's spouse gets the line. A married NPC follows only `marriage_` keys, so under any other key it is never said.",
	Bad:      `"Fri": "1200 Saloon 24 19 2 \"Strings\\schedules\\Wren:marriage_gossip\""`,
	Good:     `"Fri": "1200 Saloon 24 19 2 \"Strings\\schedules\\Wren:wedding_gossip\""`,
	Run: run(func(v *checker) {
		for _, line := range v.Used.Lines() {
			if line.Played != nil || line.Script.Unused || !strings.Contains(line.Text.Value, npcs.MarriedWord) {
				continue
			}
			c := v.AboutStop(line.Script, line.Stop, line.Stop.Dialogue.At)
			if c.Idle == "" && !c.Runs.Overlaps(v.World.Space.Married(c.NPC)) {
				v.Report(c.Say(`the line of %s has "marriage" in its reference, but no spouse follows that script`, check.StopName(line.Stop, c)).
					WithEffect("the game keeps the line for %s's spouse, so it is never said", c.NPC).
					WithHelp(`give the line a key without the word "marriage", here and where it is written`))
			}
		}
	}),
}
