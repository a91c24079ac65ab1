package query_test

import (
	"strings"
	"testing"

	"schedlint/internal/format/query"
	"schedlint/internal/testing/testenv"
)

type queryCase struct{ ID, Input, Type string }

// Package token checks each case's verdict and text; only here can the types be seen.
func TestConformanceTypes(t *testing.T) {
	names := map[query.Type]string{
		query.Null: "null", query.String: "string", query.Bool: "bool", query.Int: "int", query.Long: "int",
		query.Decimal: "decimal", query.Double: "double",
	}
	for _, c := range testenv.Cases[queryCase](t, "query.jsonl") {
		if got, err := query.Evaluate(c.Input); c.Type != "" && (err != nil || names[got.Type] != c.Type) {
			t.Errorf("%s: %s gives %s, %v; want %s", c.ID, c.Input, names[got.Type], err, c.Type)
		}
	}
}

func TestEdges(t *testing.T) {
	for expression, want := range map[string]string{
		"2.0 / 3":                              "0.6666666666666666666666666667",
		"10.0 / 3":                             "3.3333333333333333333333333333",
		"6.00 / 2":                             "3.00",
		"-1.50":                                "-1.50",
		"9223372036854775808 + 1":              "9223372036854775809",
		"'a_b' < 'a1'":                         "True",
		"'é' < 'f'":                            "True",
		"'Sun' = 'Rain'":                       "False",
		"LEN('😀')":                             "2",
		"SUBSTRING('ab', 2, 9)":                "b",
		"CONVERT('1.5', 'System.Decimal') * 2": "3.0",
	} {
		if got, err := query.Evaluate(expression); err != nil || got.String() != want {
			t.Errorf("%s gives %s, %v; want %s", expression, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for expression, want := range map[string]string{
		strings.Repeat("(", 5000):              "limit",
		strings.Repeat("-", 5000) + "1":        "limit",
		strings.Repeat("NOT ", 5000) + "true":  "limit",
		strings.Repeat("LEN(", 5000):           "limit",
		strings.Repeat("1+", 50000) + "1":      "limit",
		"9223372036854775807 + 1":              "too large",
		strings.Repeat("1000000.0*", 9) + "10": "too large",
		"spring = 'spring'":                    "single quotes",
	} {
		if _, err := query.Evaluate(expression); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gives %v, want %q", expression, err, want)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, c := range testenv.Cases[queryCase](f, "query.jsonl") {
		f.Add(c.Input)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		got, err := query.Evaluate(expression)
		if err != nil {
			return
		}
		again, err := query.Evaluate("(" + expression + ")")
		if err != nil && !strings.Contains(err.Error(), "limit") || err == nil && again.String() != got.String() {
			t.Fatalf("%s gives %s, but in brackets %s, %v", expression, got, again, err)
		}
	})
}
