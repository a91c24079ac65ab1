package query

import (
	"errors"
	"math/big"
	"strings"

	"schedlint/internal/base/dotnet"
)

// logical applies AND or OR. The right side's type matters only if the left does not decide.
func logical(operator string, left, right Value) (Value, error) {
	switch {
	case left.is(operator == "OR"), left.Type == Null && operator == "AND":
		return left, nil
	case left.Type != Bool && left.Type != Null:
		return Value{}, left.mismatch(Bool)
	case right.Type != Bool && right.Type != Null:
		return Value{}, right.mismatch(Bool)
	case right.Type == Null && operator == "OR":
		return left, nil
	}
	return right, nil
}

// condition reads the operand of NOT or IIF, which may be text but not a number.
func condition(v Value) (Value, error) {
	if v.Type.isNumber() {
		return Value{}, v.mismatch(Bool)
	}
	return v.convert(Bool)
}

func not(v Value) (Value, error) {
	v, err := condition(v)
	if err != nil || v.Type == Null {
		return v, err
	}
	return boolean(v.is(false)), nil
}

func compare(operator string, left, right Value) (Value, error) {
	if left.Type == Null || right.Type == Null {
		return Value{}, nil
	}
	order, err := compareAs(left, right, max(left.Type, right.Type))
	return boolean(strings.IndexByte(operator, "<=>"[order+1]) >= 0), err
}

// in converts each item to the type of the value sought.
func in(sought Value, items []Value) (Value, error) {
	if sought.Type == Null {
		return sought, nil
	}
	for _, item := range items {
		if item.Type == Null {
			continue
		}
		if order, err := compareAs(sought, item, sought.Type); err != nil || order == 0 {
			return boolean(true), err
		}
	}
	return boolean(false), nil
}

func like(subject, pattern Value) (Value, error) {
	switch {
	case subject.Type == Null || pattern.Type == Null:
		return Value{}, nil
	case subject.Type != String:
		return Value{}, subject.mismatch(String)
	case pattern.Type != String:
		return Value{}, pattern.mismatch(String)
	}
	const wildcards = "*%"
	afterStart := strings.TrimLeft(pattern.text, wildcards)
	middle := strings.TrimRight(afterStart, wildcards)
	wanted, err := unescapePattern(strings.ToLower(middle))
	s := strings.ToLower(trimEnd(subject.text))
	switch anyStart, anyEnd := afterStart != pattern.text, middle != afterStart; {
	case anyStart && anyEnd:
		return boolean(strings.Contains(s, wanted)), err
	case anyStart:
		return boolean(strings.HasSuffix(s, trimEnd(wanted))), err
	case anyEnd:
		return boolean(strings.HasPrefix(s, wanted)), err
	}
	return boolean(s == trimEnd(wanted)), err
}

func unescapePattern(pattern string) (string, error) {
	var plain []rune
	for rest := []rune(pattern); len(rest) > 0; rest = rest[1:] {
		switch rest[0] {
		case '*', '%':
			return "", errors.New("LIKE allows * and % only at the start or end of its pattern")
		case '[':
			if len(rest) < 3 || rest[2] != ']' {
				return "", errors.New("LIKE allows only one character between [ and ]")
			}
			plain, rest = append(plain, rest[1]), rest[2:]
		default:
			plain = append(plain, rest[0])
		}
	}
	return string(plain), nil
}

func arithmetic(operator string, left, right Value) (Value, error) {
	as := max(left.Type, right.Type)
	switch {
	case left.Type == Null || right.Type == Null:
		return Value{}, nil
	case operator == "+" && (left.Type == String || right.Type == String):
		return text(left.String() + right.String()), nil
	case !left.Type.isNumber():
		return Value{}, left.mismatch(Double)
	case !right.Type.isNumber():
		return Value{}, right.mismatch(Double)
	case operator == "%" && !as.isInteger():
		return Value{}, errors.New("% works only on whole numbers, and the result of a division never counts as one")
	case operator == "/" && as.isInteger():
		as = Double
	}
	left, right, err := convertBoth(left, right, as)
	result := Value{Type: as}
	switch {
	case err != nil:
	case as == Double:
		result.double = doubleArithmetic(operator, left.double, right.double)
	case as == Decimal:
		result.decimal, err = decimalArithmetic(operator, left.decimal, right.decimal)
	default:
		result.whole, err = wholeArithmetic(operator, left.whole, right.whole, as)
	}
	return result, err
}

func doubleArithmetic(operator string, left, right float64) float64 {
	switch operator {
	case "+":
		return left + right
	case "-":
		return left - right
	case "*":
		return left * right
	}
	return left / right
}

func decimalArithmetic(operator string, left, right dotnet.Decimal) (dotnet.Decimal, error) {
	switch operator {
	case "+":
		return left.Add(right)
	case "-":
		return left.Add(right.Negate())
	case "*":
		return left.Multiply(right)
	}
	return left.Divide(right)
}

func wholeArithmetic(operator string, left, right int64, as Type) (int64, error) {
	exact, other := big.NewInt(left), big.NewInt(right)
	switch operator {
	case "+":
		exact.Add(exact, other)
	case "-":
		exact.Sub(exact, other)
	case "*":
		exact.Mul(exact, other)
	default:
		if right == 0 {
			return 0, dotnet.ErrDivideByZero
		}
		exact.Rem(exact, other)
	}
	whole := exact.Int64()
	if !exact.IsInt64() || as == Int && whole != int64(int32(whole)) {
		return 0, dotnet.ErrOverflow
	}
	return whole, nil
}
