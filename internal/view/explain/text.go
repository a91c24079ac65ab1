package explain

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/model/state"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// A page is text for a terminal. Every line passes through Printable, since most hold a pack's words.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	p.WriteString(report.Printable(fmt.Sprintf(format, args...)) + "\n")
}

func (p *page) heading(format string, args ...any) {
	p.line("")
	p.line(format, args...)
}

// WriteText writes the day for a person to read.
func (d *Day) WriteText(w io.Writer) error {
	var p page
	p.line("%s on %s", d.NPC, d.State.words())
	if len(d.State.Set) == 0 {
		p.line("All is as on a new game's first day. Change it with --set, such as --set Season=fall.")
	} else {
		p.line("Set: %s. All else is as on a new game's first day.", strings.Join(d.State.Set, ", "))
	}
	d.writeFestival(&p)
	d.writeKeys(&p)
	d.writeScripts(&p)
	p.heading("%s", d.verdict())
	d.writeTimeline(&p)
	if len(d.Faults) > 0 {
		p.heading("What is wrong:")
		for _, fault := range d.Faults {
			p.fault("  ", fault)
		}
	}
	if len(d.Logged) > 0 {
		p.heading("The game logs:")
		for _, message := range d.Logged {
			p.line("  %s", logWords(message))
		}
	}
	d.writeAssumptions(&p)
	p.heading("%s", report.GameData(d.Game))
	for _, notice := range d.Game.Notices {
		p.line("%s", notice)
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (s State) words() string {
	weather := cmp.Or(map[string]string{"GreenRain": "green rain"}[s.Weather], strings.ToLower(s.Weather))
	hearts := strconv.Itoa(s.Hearts) + " hearts"
	if s.Hearts == 1 {
		hearts = "1 heart"
	}
	details := append([]string{weather, hearts, strings.ToLower(s.Relationship)}, s.PassiveFestivals...)
	return fmt.Sprintf("%s, %s %d, year %d (%s)", s.Weekday, s.Season, s.Day, s.Year, strings.Join(details, ", "))
}

// writeKeys gives one line to each run of keys that were passed over for one reason.
func (d *Day) writeKeys(p *page) {
	if len(d.Tried) > 0 {
		p.heading("Keys of %s, in the order tried:", d.Asset)
	}
	for rest := d.Tried; len(rest) > 0; {
		first, keys := rest[0], []string{rest[0].Key}
		for rest = rest[1:]; len(rest) > 0 && rest[0].Why == first.Why && len(rest[0].Writes)+len(first.Writes) == 0; rest = rest[1:] {
			keys = append(keys, rest[0].Key)
		}
		p.line("  %s: %s", strings.Join(keys, ", "), cmp.Or(first.Why, "chosen"))
		p.writes("    ", first.Writes)
	}
}

func (d *Day) writeScripts(p *page) {
	for _, script := range d.Scripts {
		if script.Why == "" {
			p.heading("Script %s:", quote(script.Key))
		} else {
			p.heading("Script %s, because %s:", quote(script.Key), script.Why)
		}
		if script.Text != nil {
			p.line("  %s", oneLine(*script.Text))
		}
		p.writes("  ", script.Writes)
	}
}

// oneLine drops the line breaks and indents of a script that is written over several lines.
func oneLine(script string) string { return strings.Join(strings.Fields(script), " ") }

// writes shows the winner first, and then what it overwrote, latest first.
func (p *page) writes(indent string, writes []Write) {
	for _, fate := range []Fate{Won, Amends, Overwritten, Inactive} {
		group := slices.DeleteFunc(slices.Clone(writes), func(w Write) bool { return w.Fate != fate })
		if fate == Overwritten {
			slices.Reverse(group)
		}
		for _, write := range group {
			p.line("%s%s", indent, write.words())
			if value := []rune(oneLine(write.Value)); fate == Overwritten && len(value) > 0 {
				if len(value) > shownOfLoser {
					value = append(value[:shownOfLoser], []rune("...")...)
				}
				p.line("%s  %s", indent, string(value))
			}
		}
	}
}

// shownOfLoser is how many characters of an overwritten value are shown. The JSON has it all.
const shownOfLoser = 100

func (w Write) words() string {
	who, when := "the base game", ""
	if w.Pack != "" {
		who = w.Pack + " at " + report.Place(w.Span)
	}
	if w.When != "" {
		when = ", when " + w.When
	}
	switch {
	case w.Fate == Inactive && w.When == "":
		return "not applied: " + who + ", which uses a token that has no value now"
	case w.Fate == Inactive:
		return "not applied: " + who + ", which needs " + w.When
	case w.Fate == Amends:
		return "changed in part by " + who + when
	case w.Fate == Overwritten && w.Action == result.Delete:
		return "overwrites a removal by " + who + when
	case w.Fate == Overwritten:
		return "overwrites " + who + when
	case w.Action == result.Delete:
		return "removed by " + who + when
	}
	return "from " + who + when
}

func (d *Day) verdict() string {
	switch {
	case d.Absence != nil && len(d.Absence.Witness) > 0:
		return fmt.Sprintf("%s is not in the game in this state: %s. Try %s", d.NPC, d.Absence.Reason, report.SetFlags(d.Absence.Witness))
	case d.Absence != nil:
		return fmt.Sprintf("%s is not in the game in this state: %s.", d.NPC, d.Absence.Reason)
	case d.Outcome == schedule.OK:
		return "The day:"
	case d.Outcome == schedule.DayLost:
		return "The day is lost: " + d.NPC + " stays at home."
	case d.Outcome == schedule.Crash:
		return "The game crashes overnight, and the day never starts."
	case d.Outcome == schedule.Unknown:
		return "The stops cannot be shown, since the text of the last script is not at hand."
	case len(d.Scripts) > 0:
		return d.NPC + " has no schedule today, by GOTO NO_SCHEDULE, and stays at home."
	case len(d.Tried) > 0:
		return d.NPC + " has no schedule today, since no key applies, and stays at home."
	}
	return d.NPC + " has no schedule, since the asset " + d.Asset + " does not exist, and stays at home."
}

func (d *Day) writeTimeline(p *page) {
	if d.Outcome != schedule.OK {
		return
	}
	const indent = "         "
	switch {
	case d.Start != nil:
		p.line("  start  %s", d.Start.where(d.Game.Version != schedule.V15.String()))
	case d.State.Relationship == "Married":
		p.line("  start  the farmhouse, and out by the bus stop")
	case d.Home != nil:
		p.line("  start  %s (home)", tile(*d.Home))
	}
	for _, stop := range d.Stops {
		p.line("  %5d  %s", stop.Time, stop.where(true))
		if stop.Arrive != nil && stop.Estimated {
			p.line("%sto arrive by %d, so earlier than shown by the length of the walk", indent, *stop.Arrive)
		} else if stop.Arrive != nil {
			p.line("%sto arrive by %d", indent, *stop.Arrive)
		}
		if walk := stop.walkWords(); walk != "" {
			p.line("%swalk: %s", indent, walk)
		}
		if stop.Animation != "" {
			p.line("%sanimation: %s", indent, stop.Animation)
		}
		if line := stop.Line; line != nil && line.Text != nil {
			p.line("%sline: %s (%s)", indent, quote(*line.Text), line.Reference)
		} else if line != nil && line.Note != "" {
			p.line("%sline: %s (%s)", indent, line.Reference, line.Note)
		}
		for _, fault := range stop.Faults {
			p.fault(indent, fault)
		}
	}
}

func (s *Stop) where(withFacing bool) string {
	if s.PlaceUnknown {
		return "a place that is not known"
	}
	words := tile(s.Place)
	if directions := []string{"up", "right", "down", "left"}; withFacing && s.Facing >= 0 && s.Facing < len(directions) {
		words += ", facing " + directions[s.Facing]
	} else if withFacing {
		words += fmt.Sprintf(", facing %d, which is no direction", s.Facing)
	}
	switch {
	case s.Written.Bed && s.PlaceKey != "":
		words += " (bed, from " + quote(s.PlaceKey) + ")"
	case s.Written.Bed:
		words += " (bed)"
	case s.PlaceKey != "":
		words += " (from " + quote(s.PlaceKey) + ", as that location is closed)"
	}
	return words
}

func (p *page) fault(indent string, fault Fault) {
	p.line("%s! %s", indent, fault.Message)
	if !fault.Span.IsZero() {
		p.line("%s  at %s", indent, report.Place(fault.Span))
	}
}

func (d *Day) writeAssumptions(p *page) {
	if len(d.Tokens)+len(d.Assumptions) > 0 {
		p.heading("Not known for sure:")
	}
	for _, assumption := range d.Assumptions {
		p.line("  %s", assumption)
	}
	if len(d.Tokens) > 0 {
		p.line("  only the game can compute %s: each is taken to be false, unless --set gives it", state.List(tokenNames(d.Tokens), "and"))
	}
}

// tokenNames drops the arguments, with which one token may be listed many times.
func tokenNames(tokens []string) []string {
	names := report.Each(tokens, func(token string) string {
		name, _, _ := strings.Cut(token, "|")
		return strings.TrimSpace(name)
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// logWords gives the words to search for in SMAPI's log.
func logWords(message schedule.Message) string {
	return map[schedule.Message]string{
		schedule.LogFileFailed:    `error: "failed loading schedule file"`,
		schedule.LogGotoMissing:   `error: "GOTO references schedule ... which doesn't exist"`,
		schedule.LogGotoEmpty:     `error: "GOTO references schedule '' which couldn't be parsed"`,
		schedule.LogParseFailed:   `error: "failed to parse master schedule"`,
		schedule.LogLoop:          `warning: "can't load schedules because they led to an infinite loop"`,
		schedule.LogNewDayFailed:  `error: "Error on new day"`,
		schedule.LogStackOverflow: "nothing, as it dies of a stack overflow",
	}[message]
}
