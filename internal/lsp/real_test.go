package lsp

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"schedlint/internal/engine"
	"schedlint/internal/testing/lsptest"
	"schedlint/internal/testing/testenv"
)

// TestRealPacks opens each download as an author would, and expects the findings of a check of its folder.
func TestRealPacks(t *testing.T) {
	stop := regexp.MustCompile(`\d{3,4} [A-Z]\w+ \d+ \d+ \d[^"|/]*/\s*\d{3,4} `)
	for _, name := range []string{"lacey", "pam-tries", "rsv", "sve"} {
		t.Run(name, func(t *testing.T) {
			folder := testenv.Shared(t, "packs/"+name)
			job, err := engine.New(engine.Options{Disk: absoluteDisk{}, Paths: []string{folder}, Game: "builtin"})
			if err != nil {
				t.Fatal(err)
			}
			checked, err := job.Check(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			from, to, _ := serve(t)
			e := lsptest.Connect(t, from, to, folder)
			relative := func(path string) string { return strings.TrimPrefix(path, filepath.ToSlash(folder)+"/") }

			want := map[string][]string{}
			for _, f := range checked.Findings {
				want[relative(f.Span.Path())] = append(want[relative(f.Span.Path())], f.Rule)
			}
			var opened string
			var stops []string
			for _, file := range checked.Files {
				if found := stop.FindAllString(file.File.Text, -1); len(found) > len(stops) {
					opened, stops = relative(file.File.Path), found
				}
			}
			e.Open(opened)
			for file, rules := range want {
				var got []string
				for _, d := range e.Await(file, func(protocol.PublishDiagnosticsParams) bool { return true }) {
					got = append(got, fmt.Sprint(d.Code))
				}
				if !slices.Equal(got, rules) {
					t.Errorf("%s has %v, want %v", file, got, rules)
				}
			}
			wantAll(t, e.Hover(opened, strings.Replace(stops[0], " ", " |", 1)), "stop of")
			if hints := e.Hints(opened); len(hints) == 0 {
				t.Errorf("%s has no arrival times", opened)
			}
		})
	}
}
