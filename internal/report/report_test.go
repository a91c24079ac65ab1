package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"schedlint/internal/result"
)

var update = flag.Bool("update", false, "rewrite the expected reports in testdata")

var allFormats = []Format{Text, JSON, Markdown, HTML, SARIF, GitHub}

func TestSampleReports(t *testing.T) {
	for _, name := range []string{"sample.txt", "sample.json", "sample.md", "sample.sarif"} {
		format, err := FormatOf(name)
		if err != nil {
			t.Fatal(err)
		}
		got, path := render(t, format, sample(), Options{}), filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(path); err != nil || got != string(want) {
			t.Errorf("%s differs (%v); go test -update rewrites it. Got:\n%s", path, err, got)
		}
	}
}

func TestFormatNames(t *testing.T) {
	for name, want := range map[string]Format{"R.HTML": HTML, "a.sarif.json": SARIF, "sarif.json": JSON, "a.md/b": "", "a.pdf": ""} {
		if got, err := FormatOf(name); got != want || (err == nil) != (want != "") {
			t.Errorf("FormatOf(%q) = %q, %v", name, got, err)
		}
	}
	for name, want := range map[string]Format{"GitHub": GitHub, "text": Text, "xml": "", "": ""} {
		if got, err := ParseFormat(name); got != want || (err == nil) != (want != "") {
			t.Errorf("ParseFormat(%q) = %q, %v", name, got, err)
		}
	}
}

func TestNoFormatLetsAControlCharacterThrough(t *testing.T) {
	for _, format := range allFormats {
		out := render(t, format, hostile(), Options{})
		if !utf8.ValidString(out) || strings.ContainsAny(out, "\r\x1b\u009b\u202e\x7f") {
			t.Errorf("%s holds a raw control character:\n%q", format, out)
		}
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	reader, closed := io.Pipe()
	_ = reader.Close()
	for _, format := range allFormats {
		if err := Write(closed, format, sample(), Options{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
	if err := WriteFindings(closed, sample().Findings, Options{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("WriteFindings: got %v", err)
	}
}

func TestWriteFindingsIsTheStartOfTheTextReport(t *testing.T) {
	var out bytes.Buffer
	if err := WriteFindings(&out, sample().Findings, Options{}); err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(render(t, Text, sample(), Options{}), "Unverified")
	if out.String() != want {
		t.Errorf("got:\n%s", &out)
	}
}

func TestJSONHasEmptyListsAndExactText(t *testing.T) {
	if out := render(t, JSON, &result.Result{}, Options{}); strings.Count(out, ": []") != 4 || strings.Contains(out, "null") {
		t.Errorf("got %s", out)
	}
	var report jsonReport
	if err := json.Unmarshal([]byte(render(t, JSON, hostile(), Options{})), &report); err != nil {
		t.Fatal(err)
	}
	if got := report.Findings[0].Message; got != strings.ToValidUTF8(hostileText, "\ufffd") {
		t.Errorf("got %q", got)
	}
}
