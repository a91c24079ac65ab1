// Package dotnet computes and writes numbers and dates as the game's runtime does.
package dotnet

import (
	"math"
	"strconv"
)

// DateLayout is the time layout in which a date becomes text.
const DateLayout = "01/02/2006 15:04:05"

// FormatDouble gives the shortest text that reads back as the same number.
func FormatDouble(number float64) string {
	switch size := math.Abs(number); {
	case math.IsInf(number, 1):
		return "Infinity"
	case math.IsInf(number, -1):
		return "-Infinity"
	case size >= 1e17 || size != 0 && size < 1e-4:
		return strconv.FormatFloat(number, 'E', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
