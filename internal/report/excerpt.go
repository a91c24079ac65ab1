package report

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"schedlint/internal/format/source"
)

// An excerpt shows at most this many characters of a line, of which the span may take excerptMark.
const (
	excerptWidth = 100
	excerptMark  = 70
)

const ellipsis = "…"

// excerpt is the first line of a span, cut around it and made printable.
type excerpt struct {
	Line   int    `json:"line"`
	Before string `json:"before"`
	Marked string `json:"marked"`
	After  string `json:"after"`
}

func newExcerpt(span source.Span) excerpt {
	number := span.From().Line
	line, text := span.File.Line(number), span.File.Text
	start, end := min(span.Start, line.End), min(span.End, line.End)
	before, marked, after := text[line.Start:start], text[start:end], strings.TrimRight(text[end:line.End], " \t")
	if cut := shorten(marked, excerptMark); cut != marked {
		marked, after = cut, ""
	}

	// Each side gets half of the room, and whatever the other does not need.
	room := excerptWidth - utf8.RuneCountInString(marked)
	roomBefore := room - utf8.RuneCountInString(firstRunes(after, room/2))
	if kept := lastRunes(before, roomBefore); kept != before {
		before = ellipsis + lastRunes(kept, roomBefore-1)
	}
	after = shorten(after, room-utf8.RuneCountInString(before))

	show := func(part string) string { return Printable(strings.ReplaceAll(part, "\t", "  ")) }
	return excerpt{number, show(before), show(marked), show(after)}
}

// lines lays the excerpt out as the line of text and its underline, each with its margin.
func (e excerpt) lines(margin, mark paint) (text, underline string) {
	// A condition of our own, since the package's default follows the locale and so would the output.
	width := runewidth.Condition{StrictEmojiNeutral: true}
	number := strconv.Itoa(e.Line)
	text = margin(number+" | ") + e.Before + e.Marked + e.After
	underline = margin(strings.Repeat(" ", len(number))+" | ") + strings.Repeat(" ", width.StringWidth(e.Before)) +
		mark("^"+strings.Repeat("~", max(0, width.StringWidth(e.Marked)-1)))
	return text, underline
}

func firstRunes(text string, n int) string {
	for offset := range text {
		if n <= 0 {
			return text[:offset]
		}
		n--
	}
	return text
}

func lastRunes(text string, n int) string {
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[start:]
}
