package query

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"schedlint/internal/base/dotnet"
)

// Type is the type of a value. Of two operands, the one with the earlier type is converted to the later.
type Type int

// The types of value.
const (
	Null Type = iota
	String
	Bool
	Int
	Long
	Decimal
	Double
	Date
)

func (t Type) isInteger() bool { return t == Int || t == Long }
func (t Type) isNumber() bool  { return Int <= t && t <= Double }

func (t Type) String() string {
	return [...]string{"null", "text", "true or false", "a whole number", "a whole number", "a number", "a number", "a date"}[t]
}

// Value is the result of an expression. The zero Value is null.
type Value struct {
	Type    Type
	text    string
	whole   int64 // also a Bool as 0 or 1, and a Date in Unix seconds
	decimal dotnet.Decimal
	double  float64
}

func text(s string) Value { return Value{Type: String, text: s} }

func boolean(truth bool) Value {
	if truth {
		return Value{Type: Bool, whole: 1}
	}
	return Value{Type: Bool}
}

func (v Value) is(truth bool) bool { return v.Type == Bool && (v.whole == 1) == truth }

// String is the value as text: a boolean is capitalised, and null is empty.
func (v Value) String() string {
	switch v.Type {
	case Bool:
		return [...]string{"False", "True"}[v.whole]
	case Int, Long:
		return strconv.FormatInt(v.whole, 10)
	case Decimal:
		return v.decimal.String()
	case Double:
		return dotnet.FormatDouble(v.double)
	case Date:
		return time.Unix(v.whole, 0).UTC().Format(dotnet.DateLayout)
	default:
		return v.text
	}
}

func (v Value) mismatch(wanted Type) error {
	return fmt.Errorf("'%.40s' cannot be used as %s", v.String(), wanted)
}

// convert leaves null as it is.
func (v Value) convert(to Type) (Value, error) {
	switch {
	case v.Type == to || v.Type == Null:
		return v, nil
	case to == String:
		return text(v.String()), nil
	case v.Type == String:
		if parsed, ok := parseAs(strings.TrimSpace(v.text), to); ok {
			return parsed, nil
		}
	case v.Type == Date || to == Date:
	case to == Bool:
		return boolean(v.float() != 0), nil
	case to == Double:
		return Value{Type: Double, double: v.float()}, nil
	default:
		if parsed, ok := parseAs(v.digits(to), to); ok {
			return parsed, nil
		}
	}
	return Value{}, v.mismatch(to)
}

func (v Value) float() float64 {
	switch v.Type {
	case Decimal:
		return v.decimal.Float()
	case Double:
		return v.double
	default:
		return float64(v.whole)
	}
}

// digits writes a number or boolean for reading back as an integer or a decimal.
func (v Value) digits(to Type) string {
	switch {
	case v.Type == Decimal:
		return v.decimal.Round(0, dotnet.HalfToEven).String()
	case v.Type == Double && to == Decimal:
		significant, _ := strconv.ParseFloat(strconv.FormatFloat(v.double, 'e', 14, 64), 64)
		return strconv.FormatFloat(significant, 'f', -1, 64)
	case v.Type == Double:
		return strconv.FormatFloat(math.RoundToEven(v.double), 'f', 0, 64)
	}
	return strconv.FormatInt(v.whole, 10)
}

func parseAs(s string, to Type) (Value, bool) {
	switch to {
	case Bool:
		return boolean(strings.EqualFold(s, "true")), strings.EqualFold(s, "true") || strings.EqualFold(s, "false")
	case Int, Long:
		whole, err := strconv.ParseInt(s, 10, 64)
		return Value{Type: to, whole: whole}, err == nil && (to == Long || whole == int64(int32(whole)))
	case Decimal:
		decimal, ok := dotnet.ParseDecimal(s)
		return Value{Type: Decimal, decimal: decimal}, ok
	case Double:
		double, err := strconv.ParseFloat(s, 64)
		return Value{Type: Double, double: double}, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(s, "xX_")
	default:
		return parseDate(s)
	}
}

func parseDate(s string) (Value, bool) {
	for _, day := range []string{"2006-1-2", "2006/1/2", "1/2/2006"} {
		for _, clock := range []string{"", " 15:04", " 15:04:05", "T15:04:05"} {
			if date, err := time.Parse(day+clock, s); err == nil {
				return Value{Type: Date, whole: date.Unix()}, true
			}
		}
	}
	return Value{}, false
}

func convertBoth(left, right Value, to Type) (l, r Value, err error) {
	if l, err = left.convert(to); err == nil {
		r, err = right.convert(to)
	}
	return l, r, err
}

// compareAs orders two values, neither of them null, after converting them to one type.
func compareAs(left, right Value, as Type) (int, error) {
	left, right, err := convertBoth(left, right, as)
	switch {
	case err != nil:
		return 0, err
	case as == String:
		return compareText(trimEnd(left.text), trimEnd(right.text)), nil
	case as == Decimal:
		return left.decimal.Compare(right.decimal), nil
	case as == Double:
		return cmp.Compare(left.double, right.double), nil
	}
	return cmp.Compare(left.whole, right.whole), nil
}

func trimEnd(s string) string { return strings.TrimRight(s, " \u3000") }

// A collator is costly to make, and not safe for concurrent use.
var collators = sync.Pool{New: func() any { return collate.New(language.Und, collate.IgnoreCase) }}

func compareText(left, right string) int {
	if strings.EqualFold(left, right) {
		return 0
	}
	collator := collators.Get().(*collate.Collator)
	defer collators.Put(collator)
	return collator.CompareString(left, right)
}
