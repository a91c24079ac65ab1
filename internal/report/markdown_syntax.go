package report

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// document is Markdown that can be cut after any block.
type document struct {
	text bytes.Buffer
	cuts []cut
}

// cut is the end of a block, and the section that holds it.
type cut struct {
	end     int
	section string
}

func (d *document) block(format string, args ...any) {
	fmt.Fprintf(&d.text, format, args...)
	section := "the opening"
	if len(d.cuts) > 0 {
		section = d.cuts[len(d.cuts)-1].section
	}
	d.cuts = append(d.cuts, cut{d.text.Len(), section})
}

func (d *document) section(title string) {
	d.block("\n## %s\n", title)
	d.cuts[len(d.cuts)-1].section = `"` + title + `"`
}

func (d *document) table(headings ...string) {
	d.block("\n| %s |\n|%s\n", strings.Join(headings, " | "), strings.Repeat("---|", len(headings)))
}

func (d *document) row(cells ...string) { d.block("| %s |\n", strings.Join(cells, " | ")) }

// writeTo writes as many blocks as fit in maxBytes, with a notice if that is not all.
func (d *document) writeTo(out *bytes.Buffer, maxBytes int) {
	if maxBytes <= 0 || d.text.Len() <= maxBytes {
		out.Write(d.text.Bytes())
		return
	}
	for i := len(d.cuts) - 1; i > 0; i-- {
		end := d.cuts[i-1].end
		if end > maxBytes {
			continue
		}
		notice := "\n**Shortened to fit:** this report stops in " + d.cuts[i].section + ". For all of it, use `--report report.html`.\n"
		if end+len(notice) <= maxBytes {
			out.Write(d.text.Bytes()[:end])
			out.WriteString(notice)
			return
		}
	}
	const notice = "Shortened to fit.\n"
	out.WriteString(notice[:min(len(notice), maxBytes)])
}

// prose escapes text for any place but the start of a line.
func prose(text string) string {
	runes := []rune(Printable(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	for i, r := range runes {
		startsLink := r == ':' && i+1 < len(runes) && runes[i+1] == '/' ||
			r == '.' && strings.EqualFold(string(runes[max(0, i-3):i]), "www")
		switch {
		case r == '<':
			out.WriteString("&lt;")
			continue
		case startsLink, strings.ContainsRune("\\`*[]>|~&#$", r), r == '_' && (!inWord(i-1) || !inWord(i+1)):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// code sets text in a fixed-width font, in a table cell or outside one.
func code(text string) string {
	switch {
	case text == "":
		return ""
	case strings.ContainsAny(text, "`|<"):
		return "<code>" + prose(text) + "</code>"
	}
	return "`" + Printable(text) + "`"
}

// fenced is a code block that its lines cannot close.
func fenced(lines ...string) string {
	body, fence := strings.Join(lines, "\n"), "```"
	for strings.Contains(body, fence) {
		fence += "`"
	}
	return fence + "text\n" + body + "\n" + fence + "\n"
}
