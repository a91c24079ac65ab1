package token_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"schedlint/contentpatcher/token"
)

func TestPureTokens(t *testing.T) {
	const notReady = "not ready"
	for call, want := range map[string]string{
		"HasValue: x":                          "true",
		"hasvalue: ":                           "false",
		"Count: a, b, a":                       "3",
		"Merge: a, b, A":                       "a, b",
		"Merge: Spring":                        "spring",
		"Merge: a, b |contains=x, B":           "true",
		"Merge: a, b |valueAt=0 |contains=b":   "false",
		"Range: -1, 2":                         "-1, 0, 1, 2",
		"Range: 1, 6 |step=2":                  "1, 3, 5",
		"Range: 3, 1 |step=-1":                 "3, 2, 1",
		"Range: 2, 4 |valueAt=-1":              "4",
		"Range: 2, 4 |valueAt=-3":              "",
		"Range: 2, 4 |valueAt=3":               "",
		"Range: 2, 4 |valueAt=x":               notReady,
		"Range: 1, 5000 |valueAt=-1":           "5000",
		"Range: 1, 5001":                       notReady,
		"Range: -2147483648, 2147483647":       notReady,
		"Range: 2, 1":                          notReady,
		"Range: 1, 2 |step=0":                  notReady,
		"Range: 1":                             notReady,
		"Round: 2.5":                           "2",
		"Round: -3.5":                          "-4",
		"Round: 2.555, 2":                      "2.56",
		"Round: 2.5, 2":                        "2.5",
		"Round: 2.01, 0, Up":                   "3",
		"Round: -2.01, 1, down":                "-2.1",
		"Round: 2, 99":                         notReady,
		"Round: two":                           notReady,
		"Round: ":                              notReady,
		"Lowercase: A,B":                       "a,b",
		"Uppercase: town":                      "TOWN",
		"Render: a,b, a":                       "a, b, a",
		"Render: a |other=1":                   notReady,
		`PathPart: a\b/c.json, DirectoryPath`:  "a/b",
		"PathPart: a/b/c.json, 1":              "c.json",
		"PathPart: a/b/c.d.json, 2":            "c.d",
		"PathPart: a/b, Extension":             notReady,
		`FormatAssetName: /Data\\Characters//`: "Data/Characters",
		`FormatAssetName: a/b |separator=\`:    `a\b`,
		"Season: ":                             notReady,
	} {
		name, input, _ := strings.Cut(call, ":")
		got, err := evaluate(name, input)
		if err != nil {
			got = notReady
		}
		if got != want {
			t.Errorf("%s gives %q (%v), want %q", call, got, err, want)
		}
	}
	if !token.IsPure("QUERY") || token.IsPure("Random") {
		t.Error("Query is pure and Random is not")
	}
}

func TestSetsIgnoreCaseAtAnySize(t *testing.T) {
	for _, size := range []int{2, 100} {
		var names []string
		for i := range size {
			names = append(names, fmt.Sprint("é", i))
		}
		lower := strings.Join(names, " ,")
		if got := token.Set(lower + ",, " + strings.ToUpper(lower)); !slices.Equal(got, names) {
			t.Errorf("set of %d = %q", size, got)
		}
		for sought, want := range map[string]string{strings.ToUpper(lower): "true", strings.ReplaceAll(lower, "é", "e"): "false"} {
			if got, err := evaluate("Merge", lower+"|contains="+sought); got != want {
				t.Errorf("contains among %d = %s, %v; want %s", size, got, err, want)
			}
		}
	}
}

func TestNormalize(t *testing.T) {
	for text, want := range map[string]string{"Fall": "fall", "FALL": "FALL", "TRUE": "true", "Fall,True": "Fall,True", "": ""} {
		if got := strings.Join(token.Normalize(token.Set(text)), ","); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func TestSyntaxErrorOffsets(t *testing.T) {
	for _, marked := range []string{"a ^{{b", "a ^}}", "{{a} ^{{b}}", "^{{a: {{b}}", "{{^}}", strings.Repeat("{{a:", 64) + "^{{a:"} {
		_, err := token.Parse(strings.Replace(marked, "^", "", 1))
		if syntax := (*token.SyntaxError)(nil); !errors.As(err, &syntax) || syntax.Offset != strings.Index(marked, "^") {
			t.Errorf("%s: %#v", marked, err)
		}
	}
}

func TestLimits(t *testing.T) {
	var many strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&many, "|k%d=v", i)
	}
	for _, input := range []string{many.String(), strings.Repeat("a/", 2000) + "|separator=" + strings.Repeat("x", 2000)} {
		if _, err := evaluate("FormatAssetName", input); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%.20s: %v", input, err)
		}
	}
}
