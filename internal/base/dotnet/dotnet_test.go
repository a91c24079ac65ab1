package dotnet_test

import (
	"testing"

	"schedlint/internal/base/dotnet"
)

func TestFormatDouble(t *testing.T) {
	for number, want := range map[float64]string{0: "0", 1.5: "1.5", 1e16: "10000000000000000", -1e17: "-1E+17", 1e-4: "0.0001", 1.5e-5: "1.5E-05"} {
		if got := dotnet.FormatDouble(number); got != want {
			t.Errorf("%g is written %s, want %s", number, got, want)
		}
	}
}

func TestParseDecimal(t *testing.T) {
	for text, want := range map[string]string{
		"1.50": "1.50", "-.5": "-0.5", "+010": "10", "5.": "5", "79228162514264337593543950335": "79228162514264337593543950335",
		"79228162514264337593543950336": "", "1e3": "", "1/2": "", "0x1": "", "1.2.3": "", "": "",
	} {
		if got, ok := dotnet.ParseDecimal(text); ok != (want != "") || ok && got.String() != want {
			t.Errorf("%q is not read as %q", text, want)
		}
	}
}
