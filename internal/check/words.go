package check

import (
	"fmt"
	"strings"

	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// EscapeJSON writes text as it stands between the quotes of a JSON string.
func EscapeJSON(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)
}

// Quote shows a pack's text as the game reads it, with single backslashes, and cuts it short.
func Quote(text string) string {
	const longest = 80
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	return `"` + lineBreaks.Replace(text) + `"`
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`)

// LostDay is the effect of a script that fails.
func (p *Pass) LostDay(npc string) string {
	if p.Cast.Version == schedule.V15 {
		return "the game crashes overnight, and the day never starts"
	}
	return "the game logs an error, and " + npc + " stays at home all day"
}

// SomeOf names the first few of a list: keys "a", "b", "c", "d" and 3 more.
func SomeOf(noun string, names []string) string {
	const most = 4
	var words []string
	for _, name := range names[:min(most, len(names))] {
		words = append(words, Quote(name))
	}
	if len(names) > most {
		words = append(words, fmt.Sprintf("%d more", len(names)-most))
	}
	if len(names) > 1 {
		noun += "s"
	}
	return noun + " " + state.List(words, "and")
}

// Prefixed puts a prefix before a text, unless the text is empty.
func Prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// StopName names a stop as a message does: the 900 stop of Abigail's "Tue" schedule.
func StopName(stop *schedule.WrittenStop, c Claim) string {
	return "the " + stop.TimeWord.Text + " stop of " + c.ScheduleName()
}
