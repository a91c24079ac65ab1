package report

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// Text and Markdown show this many of a list; JSON and HTML have them all.
const (
	shownRelated    = 6
	shownUnverified = 40
)

type paint func(string) string

func unpainted(text string) string { return text }

type palette struct {
	strong, faint, good paint
	level               map[diag.Severity]paint
}

func newPalette(colored bool) palette {
	style := func(attributes ...color.Attribute) paint {
		if !colored {
			return unpainted
		}
		c := color.New(attributes...)
		c.EnableColor()
		return func(text string) string { return c.Sprint(text) }
	}
	return palette{
		strong: style(color.Bold),
		faint:  style(color.Faint),
		good:   style(color.FgGreen, color.Bold),
		level: map[diag.Severity]paint{
			diag.Error:   style(color.FgRed, color.Bold),
			diag.Warning: style(color.FgYellow, color.Bold),
			diag.Note:    style(color.FgCyan, color.Bold),
		},
	}
}

func writeText(out *bytes.Buffer, r *result.Result, o Options) {
	colors := newPalette(o.Color)
	if r.Diff != nil {
		writeDiffText(out, r, colors)
		return
	}
	large := isLargeFolder(r)
	if large {
		writeOverview(out, r, colors)
	}
	for i := range r.Findings {
		if r.Findings[i].Severity == diag.Note && large && !o.Notes {
			fmt.Fprintf(out, "%s not shown; add --notes to see harmless findings too.\n\n", Count(r.Count(diag.Note), "note"))
			break
		}
		writeFinding(out, &r.Findings[i], colors)
	}
	if len(r.Unverified) > 0 {
		fmt.Fprintln(out, colors.strong("Unverified (not faults; there was too little data to check these):"))
		writeUnverified(out, r.Unverified)
	}
	for _, notice := range r.Game.Notices {
		fmt.Fprintf(out, "About the game data: %s\n", Printable(notice))
	}
	tone := colors.good
	if len(r.Findings) > 0 {
		tone = colors.level[r.Findings[0].Severity]
	}
	fmt.Fprintf(out, "%s\n%s\n%s\n", tone(verdict(r)), coverage(r), Printable(GameData(r.Game)))
}

func writeUnverified(out *bytes.Buffer, items []diag.Unverified) {
	for _, group := range groupUnverified(items) {
		fmt.Fprintf(out, "  - %s\n", Printable(group.remedy))
		writeWrapped(out, "      ", shortList(group.names, shownUnverified, Printable))
	}
	fmt.Fprintln(out)
}

func writeFinding(out *bytes.Buffer, f *diag.Finding, colors palette) {
	level := colors.level[f.Severity]
	fmt.Fprintf(out, "%s %s %s %s\n", colors.strong(Printable(cmp.Or(Place(f.Span), f.Pack, "schedlint"))+":"),
		level(f.Severity.String()+":"), Printable(f.Message), colors.faint("["+f.Rule+"]"))
	if !f.Span.IsZero() {
		text, underline := newExcerpt(f.Span).lines(colors.faint, level)
		fmt.Fprintf(out, "  %s\n  %s\n", text, underline)
	}
	for _, line := range details(f) {
		fmt.Fprintf(out, "  %s %s\n", colors.strong(line.label+":"), Printable(line.text))
	}
	fmt.Fprintln(out)
}

// details is all that plain text says of a finding after its message.
func details(f *diag.Finding) []labelled {
	withFlags := *f
	if flags := SetFlags(f.Witness); flags != "" {
		withFlags.When = cmp.Or(f.When, "for example") + " (" + flags + ")"
	}
	lines := advice(&withFlags)
	if f.Fix != nil {
		lines = append(lines, labelled{"fix", "check --fix can make this change for you"})
	}
	for i, related := range f.Related {
		if i == shownRelated {
			more := Count(len(f.Related)-i, "more place")
			return append(lines, labelled{"also", more + ", listed in the HTML and JSON reports"})
		}
		where := cmp.Or(Place(related.Span), related.Pack)
		if where != "" && related.Message != "" {
			where += ": "
		}
		lines = append(lines, labelled{"also", where + related.Message})
	}
	return lines
}

// writeWrapped breaks a list after its commas.
func writeWrapped(out *bytes.Buffer, indent, list string) {
	line := ""
	for item := range strings.SplitAfterSeq(list, ", ") {
		if line != "" && len(indent)+len(line)+len(item) > excerptWidth {
			fmt.Fprintln(out, indent+strings.TrimSpace(line))
			line = ""
		}
		line += item
	}
	fmt.Fprintln(out, indent+line)
}
