package dotnet

import (
	"errors"
	"math/big"
	"strings"
)

// MaxScale is the most digits that a Decimal keeps after its point.
const MaxScale = 28

const (
	coefficientBits  = 96
	maxDecimalLength = 200
)

// Errors of arithmetic.
var (
	ErrOverflow     = errors.New("a number is too large")
	ErrDivideByZero = errors.New("it divides by zero")
)

// Decimal is an exact number that remembers how many digits follow its point. It is immutable.
type Decimal struct {
	value *big.Rat
	scale int
}

// ParseDecimal reads digits with an optional sign and point.
func ParseDecimal(text string) (Decimal, bool) {
	if len(text) > maxDecimalLength || strings.Trim(text, "+-.0123456789") != "" {
		return Decimal{}, false
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		return Decimal{}, false
	}
	_, fraction, _ := strings.Cut(text, ".")
	number, err := fit(value, len(fraction))
	return number, err == nil
}

// Rounding says which way a number goes when digits are dropped.
type Rounding int

// The ways to round.
const (
	HalfToEven Rounding = iota
	Up
	Down
)

// round gives value with the given number of digits after its point, and those digits as an integer.
func round(value *big.Rat, scale int, way Rounding) (rounded *big.Rat, coefficient *big.Int) {
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	coefficient, rest := new(big.Int).DivMod(new(big.Int).Mul(value.Num(), power), value.Denom(), new(big.Int))
	pastHalf := rest.Lsh(rest, 1).Cmp(value.Denom())
	if way == Up && rest.Sign() > 0 || way == HalfToEven && (pastHalf > 0 || pastHalf == 0 && coefficient.Bit(0) == 1) {
		coefficient.Add(coefficient, big.NewInt(1))
	}
	return new(big.Rat).SetFrac(coefficient, power), coefficient
}

// fit drops digits after the point until the number can be stored.
func fit(value *big.Rat, scale int) (Decimal, error) {
	for scale = min(scale, MaxScale); scale >= 0; scale-- {
		if rounded, coefficient := round(value, scale, HalfToEven); coefficient.BitLen() <= coefficientBits {
			return Decimal{rounded, scale}, nil
		}
	}
	return Decimal{}, ErrOverflow
}

// withoutZeros drops trailing zeros, down to the given scale.
func (d Decimal) withoutZeros(scale int) Decimal {
	_, fraction, _ := strings.Cut(d.String(), ".")
	d.scale = max(min(scale, d.scale), len(strings.TrimRight(fraction, "0")))
	return d
}

// Add gives d + other.
func (d Decimal) Add(other Decimal) (Decimal, error) {
	return fit(new(big.Rat).Add(d.value, other.value), max(d.scale, other.scale))
}

// Negate gives -d.
func (d Decimal) Negate() Decimal { return Decimal{new(big.Rat).Neg(d.value), d.scale} }

// Multiply gives d * other.
func (d Decimal) Multiply(other Decimal) (Decimal, error) {
	return fit(new(big.Rat).Mul(d.value, other.value), d.scale+other.scale)
}

// Divide gives d / other.
func (d Decimal) Divide(other Decimal) (Decimal, error) {
	if other.value.Sign() == 0 {
		return Decimal{}, ErrDivideByZero
	}
	quotient, err := fit(new(big.Rat).Quo(d.value, other.value), MaxScale)
	if err != nil {
		return Decimal{}, err
	}
	return quotient.withoutZeros(d.scale - other.scale), nil
}

// Round keeps at most the given number of digits after the point. Rounding up or down also drops trailing zeros.
func (d Decimal) Round(digits int, way Rounding) Decimal {
	d.scale = min(d.scale, digits)
	d.value, _ = round(d.value, d.scale, way)
	if way != HalfToEven {
		return d.withoutZeros(0)
	}
	return d
}

// Compare orders two numbers by value.
func (d Decimal) Compare(other Decimal) int { return d.value.Cmp(other.value) }

// Float is the nearest double.
func (d Decimal) Float() float64 {
	number, _ := d.value.Float64()
	return number
}

func (d Decimal) String() string { return d.value.FloatString(d.scale) }
