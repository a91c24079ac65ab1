package report

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// GitHub shows this many annotations of each level for a step, and cuts a longer message.
const (
	annotationsPerLevel = 10
	annotationLength    = 4096
)

// writeGitHub writes workflow commands, and then the whole text report for the log.
func writeGitHub(out *bytes.Buffer, r *result.Result, o Options) {
	room := map[diag.Severity]int{diag.Error: annotationsPerLevel, diag.Warning: annotationsPerLevel, diag.Note: annotationsPerLevel}
	if max(r.Count(diag.Error), r.Count(diag.Warning), r.Count(diag.Note)) > annotationsPerLevel {
		room[diag.Note]-- // for the notice that some were left out
	}
	var leftOut []diag.Finding
	for i := range r.Findings {
		f := &r.Findings[i]
		if room[f.Severity] == 0 {
			leftOut = append(leftOut, *f)
			continue
		}
		room[f.Severity]--
		writeAnnotation(out, f)
	}
	if len(leftOut) > 0 {
		fmt.Fprintf(out, "::notice title=schedlint::%s left out (%s): GitHub shows only %d annotations of each level. The log has them all.\n",
			Count(len(leftOut), "finding"), tally(leftOut), annotationsPerLevel)
	}

	// The report quotes the packs, so the runner must not obey it. Text cannot hold its own hash.
	var text bytes.Buffer
	o.Notes = true
	writeText(&text, r, o)
	token := sha256.Sum256(text.Bytes())
	fmt.Fprintf(out, "::stop-commands::%x\n%s::%x::\n", token, text.Bytes(), token)
}

func writeAnnotation(out *bytes.Buffer, f *diag.Finding) {
	command := f.Severity.String()
	if f.Severity == diag.Note {
		command = "notice"
	}
	fmt.Fprintf(out, "::%s ", command)
	if !f.Span.IsZero() {
		from, to := f.Span.From(), f.Span.To()
		fmt.Fprintf(out, "file=%s,line=%d,endLine=%d,", escapeProperty(f.Span.Path()), from.Line, to.Line)
		if from.Line == to.Line {
			fmt.Fprintf(out, "col=%d,endColumn=%d,", from.Column, to.Column)
		}
	}
	message := Printable(f.Message)
	for _, line := range details(f) {
		message += "\n" + line.label + ": " + Printable(line.text)
	}
	fmt.Fprintf(out, "title=%s::%s\n", escapeProperty("schedlint "+f.Rule), escapeData(shorten(message, annotationLength)))
}

// escapeData takes text whose only control character is the line feed.
func escapeData(text string) string {
	return strings.NewReplacer("%", "%25", "\n", "%0A").Replace(text)
}

func escapeProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(Printable(text)))
}
