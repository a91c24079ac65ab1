package query

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
)

// arity is the number of arguments that a function takes, or 0 if there is no such function.
func arity(name string) int {
	switch name {
	case "LEN", "TRIM", "ABS":
		return 1
	case "ISNULL", "CONVERT":
		return 2
	case "IIF", "SUBSTRING":
		return 3
	}
	return 0
}

func call(name string, args []Value) (Value, error) {
	if len(args) != arity(name) {
		return Value{}, fmt.Errorf("%s is given %d values but takes %d", name, len(args), arity(name))
	}
	first := args[0]
	switch {
	case name == "IIF":
		truth, err := condition(first)
		if truth.is(true) {
			return args[1], err
		}
		return args[2], err
	case name == "ISNULL" && first.Type == Null:
		return args[1], nil
	case name == "ISNULL", first.Type == Null:
		return first, nil
	case name == "CONVERT":
		return convertByName(first, args[1].String())
	case name == "ABS": // the game knows the name, but computes nothing
		return Value{}, nil
	case first.Type != String:
		return Value{}, first.mismatch(String)
	case name == "TRIM":
		return text(strings.TrimSpace(first.text)), nil
	}
	units := utf16.Encode([]rune(first.text))
	if name == "LEN" {
		return Value{Type: Int, whole: int64(len(units))}, nil
	}
	return substring(units, args[1], args[2])
}

func substring(units []uint16, start, length Value) (Value, error) {
	if start.Type == Null || length.Type == Null {
		return Value{}, nil
	}
	if start.Type != Int || length.Type != Int || start.whole < 1 || length.whole < 0 {
		return Value{}, errors.New("SUBSTRING needs a whole start from 1 and a whole length from 0")
	}
	if start.whole-1 > int64(len(units)) {
		return Value{}, nil
	}
	units = units[start.whole-1:]
	return text(string(utf16.Decode(units[:min(int(length.whole), len(units))]))), nil
}

func convertByName(v Value, name string) (Value, error) {
	switch name {
	case "System.String":
		return v.convert(String)
	case "System.Boolean":
		return v.convert(Bool)
	case "System.Int32", "System.Int16", "System.UInt16", "System.Byte", "System.SByte":
		return v.convert(Int)
	case "System.Int64", "System.UInt32", "System.UInt64":
		return v.convert(Long)
	case "System.Decimal":
		return v.convert(Decimal)
	case "System.Double", "System.Single":
		return v.convert(Double)
	case "System.DateTime":
		return v.convert(Date)
	}
	return Value{}, fmt.Errorf("CONVERT does not know the type '%.40s'", name)
}
