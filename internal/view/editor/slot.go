package editor

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"schedlint/schedule"
)

// A slot is what the game would take a word for, at some place in a script. Slots combine as a bit set.
type slot int

const (
	commandSlot slot = 1 << iota
	gotoSlot
	targetSlot
	friendSlot
	locationSlot
	facingSlot
	animationSlot
	lineSlot
)

// slotsAfter finds what may follow some text, by asking the game's own parser about one trial word of each kind.
func slotsAfter(before string) slot {
	before = withoutTokens(before)
	at := len(before)
	parse := func(trial string) *schedule.Script { return schedule.Parse(schedule.V16, before+trial) }
	stopHas := func(trial string, word func(*schedule.WrittenStop) schedule.Word) bool {
		stops := parse(trial).Stops
		return len(stops) > 0 && word(stops[len(stops)-1]).At.Start == at && word(stops[len(stops)-1]).Text != ""
	}
	jumpsTo := func(trial string, target int) bool {
		return slices.ContainsFunc(parse(trial).Jumps, func(jump schedule.Jump) bool { return jump.At.Start == target && !jump.Accidental })
	}

	var slots slot
	for kind, fits := range map[slot]bool{
		commandSlot: strings.TrimSpace(before) == "",
		gotoSlot:    jumpsTo("GOTO name", at+len("GOTO ")),
		targetSlot:  jumpsTo("name", at),
		friendSlot:  slices.ContainsFunc(parse("name 1").Command.Friends, func(f schedule.Friend) bool { return f.At.Start == at }),

		locationSlot:  stopHas("name 1 1", func(s *schedule.WrittenStop) schedule.Word { return s.Location }),
		facingSlot:    stopHas("2", func(s *schedule.WrittenStop) schedule.Word { return s.FacingWord }),
		animationSlot: stopHas("name", func(s *schedule.WrittenStop) schedule.Word { return s.Animation }),
		lineSlot:      stopHas(`"name"`, func(s *schedule.WrittenStop) schedule.Word { return s.Dialogue }),
	} {
		if fits {
			slots |= kind
		}
	}
	return slots
}

// withoutTokens guesses that a token gives one word: a name after the time, and elsewhere a number.
func withoutTokens(script string) string {
	var plain strings.Builder
	for i, open := range tokenDepths(script) {
		switch {
		case len(open) > 0 || i == len(script):
		case strings.HasPrefix(script[i:], "{{"):
			plain.WriteByte('1')
			plain.WriteByte(tokenMark)
		default:
			plain.WriteByte(script[i])
		}
	}
	return strings.ReplaceAll(tokenAfterTime().ReplaceAllString(plain.String(), "${1}name"), string(tokenMark), "")
}

const tokenMark = '\x00'

// pattern is compiled at its first use, so that the other commands do not start more slowly.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var tokenAfterTime = pattern(`((?:^|/)\s*[^\s/]+ +)1\x00`)

// wordAround finds the word of a script, as written in JSON, that the cursor is in, and what the game will read before it.
// It is not ok inside a token, unless that is a choice of Random.
func wordAround(text string, script Range, cursor int) (word Range, before string, ok bool) {
	start, separator := script.Start, ""
	if open := openTokens(text[start:cursor]); len(open) > 0 {
		token := start + open[0]
		head := randomHead().FindString(text[token:cursor])
		choices := token + len(head)
		if len(open) > 1 || head == "" || lastOutsideTokens(text[choices:cursor], "|") >= 0 {
			return word, "", false
		}
		separator = separatorOf(text[token:script.End])
		before = text[start:token]
		start = afterSpace(text[:cursor], choices+max(0, lastOutsideTokens(text[choices:cursor], separator)))
	}
	word.Start = start + max(0, lastOutsideTokens(text[start:cursor], " ", "/", "\t", "\r", "\n"))
	rest := restOfWord().FindString(text[cursor:script.End])
	if separator != "" {
		rest, _, _ = strings.Cut(rest, separator)
	}
	word.End = cursor + len(rest)
	return word, unescape(before + text[start:word.Start]), true
}

// restOfWord stops at punctuation, since a text with no closing quote takes in the rest of its line.
var restOfWord = pattern(`^(?:\{\{\w+\}\}|\\["\\]|[^\s/",|{}\]\\])*`)
