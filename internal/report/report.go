// Package report writes the outcome of a check. Each format is a pure function of one result.
package report

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// Format is one way to write a result.
type Format string

// The formats, by the names that --format takes.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	HTML     Format = "html"
	SARIF    Format = "sarif"
	GitHub   Format = "github"
)

// Options adjusts a format.
type Options struct {
	// Color adds terminal colours to text.
	Color bool
	// Notes lists the notes in the text for a large folder, which otherwise only counts them.
	Notes bool
	// MaxBytes shortens Markdown to fit, saying so. Zero is no limit.
	MaxBytes int
}

// ParseFormat finds a format by its name, in any letter case.
func ParseFormat(name string) (Format, error) {
	format := Format(strings.ToLower(name))
	if !slices.Contains([]Format{Text, JSON, Markdown, HTML, SARIF, GitHub}, format) {
		return "", fmt.Errorf("unknown format %q: use text, json, markdown, html, sarif or github", name)
	}
	return format, nil
}

// FormatOf chooses a format by a file's extension.
func FormatOf(filename string) (Format, error) {
	name := strings.ToLower(filename)
	switch filepath.Ext(name) {
	case ".txt":
		return Text, nil
	case ".md":
		return Markdown, nil
	case ".html":
		return HTML, nil
	case ".sarif":
		return SARIF, nil
	case ".json":
		if strings.HasSuffix(name, ".sarif.json") {
			return SARIF, nil
		}
		return JSON, nil
	}
	return "", fmt.Errorf("cannot tell which report to write to %q: end its name with .html, .md, .txt, .json or .sarif", filename)
}

// Write renders a result in one format.
func Write(w io.Writer, f Format, r *result.Result, o Options) error {
	var out bytes.Buffer
	var err error
	switch isDiff := r.Diff != nil; {
	case f == Text:
		writeText(&out, r, o)
	case f == JSON && isDiff:
		err = encodeJSON(&out, newJSONDiff(r))
	case f == JSON:
		err = encodeJSON(&out, newJSONReport(r))
	case f == Markdown && isDiff:
		writeDiffMarkdown(&out, r, o.MaxBytes)
	case f == Markdown:
		writeMarkdown(&out, r, o.MaxBytes)
	case f == HTML && isDiff:
		writeDiffHTML(&out, r)
	case f == HTML:
		err = writeHTML(&out, r)
	case f == SARIF:
		err = encodeJSON(&out, newSARIFLog(r))
	case f == GitHub:
		writeGitHub(&out, r, o)
	default:
		err = fmt.Errorf("unknown format %q", f)
	}
	if err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// WriteFindings writes the text form of some findings, without a summary.
func WriteFindings(w io.Writer, findings []diag.Finding, o Options) error {
	var out bytes.Buffer
	colors := newPalette(o.Color)
	for i := range findings {
		writeFinding(&out, &findings[i], colors)
	}
	_, err := out.WriteTo(w)
	return err
}
