package main

import "testing"

func TestAQuotedFolderMayEndInABackslash(t *testing.T) {
	for line, want := range map[string]string{
		`s "C:\My Mod\"`:                        `s "C:\My Mod\\"`,
		`s "A B\" --with "C D\" --report r.txt`: `s "A B\\" --with "C D\\" --report r.txt`,
		`s --out="A B\"`:                        `s --out="A B\\"`,
		`s "A B\\" C\`:                          `s "A B\\" C\`,
		`s --set "Query:\"a b\" = x"`:           `s --set "Query:\"a b\" = x"`,
	} {
		if got := closeQuotes(line); got != want {
			t.Errorf("%s: got %s", line, got)
		}
	}
	a, out := besidePack(t.Context(), t)
	if status := a.run([]string{"check", packFolder + `"`}); status != exitClean {
		t.Errorf("a path with a stray quote gave status %d:\n%s", status, out)
	}
}
