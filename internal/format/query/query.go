// Package query evaluates the expressions of Content Patcher's Query token.
package query

import (
	"errors"
	"fmt"
	"slices"
)

// Limits on an expression. No result is much longer than its expression.
const (
	maxLength = 64 << 10
	maxDepth  = 100
)

// ErrPastLimit marks an expression that is too large for us, though the game may compute it.
var ErrPastLimit = errors.New("the limit")

// Evaluate computes an expression. An error in any part fails the whole, even in a branch that is not needed.
func Evaluate(expression string) (Value, error) {
	if len(expression) > maxLength {
		return Value{}, fmt.Errorf("it is longer than %w of %d characters", ErrPastLimit, maxLength)
	}
	lexemes, err := scan(expression)
	if err != nil {
		return Value{}, err
	}
	p := parser{rest: lexemes}
	result := p.or()
	if len(p.rest) > 1 {
		p.failUnexpected()
	}
	if p.err != nil {
		return Value{}, p.err
	}
	return result, nil
}

// A parser computes as it reads. After its first error it accepts nothing, so every method soon returns.
type parser struct {
	rest  []lexeme // never empty
	depth int
	err   error
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *parser) check(v Value, err error) Value {
	if p.fail(err); p.err != nil {
		return Value{}
	}
	return v
}

func (p *parser) failUnexpected() {
	switch next := p.rest[0]; {
	case next.isConstant:
		p.fail(fmt.Errorf("an operator is missing before '%.40s'", next.constant.String()))
	case next.symbol == "":
		p.fail(errors.New("it ends where a value or a closing bracket should be"))
	case next.symbol[0] >= 'A':
		p.fail(fmt.Errorf("the word %.40s is not expected here; text needs single quotes", next.symbol))
	default:
		p.fail(fmt.Errorf("a value or bracket is missing or misplaced at %s", next.symbol))
	}
}

// accept takes the next lexeme if it is one of the symbols, and otherwise gives "".
func (p *parser) accept(symbols ...string) string {
	symbol := p.rest[0].symbol
	if p.err != nil || !slices.Contains(symbols, symbol) {
		return ""
	}
	p.rest = p.rest[1:]
	return symbol
}

func (p *parser) expect(symbol string) {
	if p.accept(symbol) == "" {
		p.failUnexpected()
	}
}

func (p *parser) nested(read func() Value) Value {
	if p.depth == maxDepth {
		p.fail(fmt.Errorf("it is nested deeper than %w of %d", ErrPastLimit, maxDepth))
	}
	if p.err != nil {
		return Value{}
	}
	p.depth++
	defer func() { p.depth-- }()
	return read()
}

// chain reads operands joined by operators of one precedence, left to right.
func (p *parser) chain(operand func() Value, apply func(string, Value, Value) (Value, error), operators ...string) Value {
	left := operand()
	for operator := p.accept(operators...); operator != ""; operator = p.accept(operators...) {
		left = p.check(apply(operator, left, operand()))
	}
	return left
}

func (p *parser) or() Value      { return p.chain(p.and, logical, "OR") }
func (p *parser) and() Value     { return p.chain(p.negation, logical, "AND") }
func (p *parser) sum() Value     { return p.chain(p.product, arithmetic, "+", "-") }
func (p *parser) product() Value { return p.chain(p.signed, arithmetic, "*", "/", "%") }

func (p *parser) negation() Value {
	if p.accept("NOT") != "" {
		return p.check(not(p.nested(p.negation)))
	}
	return p.relation()
}

func (p *parser) relation() Value {
	left := p.sum()
	for {
		switch operator := p.accept("=", "<>", "<", "<=", ">", ">=", "IS", "NOT", "IN", "LIKE"); operator {
		case "":
			return left
		case "IS":
			negated := p.accept("NOT") != ""
			p.expect("NULL")
			left = boolean((left.Type == Null) != negated)
		case "NOT":
			left = p.check(not(p.match(p.accept("IN", "LIKE"), left)))
		case "IN", "LIKE":
			left = p.match(operator, left)
		default:
			left = p.check(compare(operator, left, p.sum()))
		}
	}
}

func (p *parser) match(operator string, left Value) Value {
	switch operator {
	case "IN":
		return p.check(in(left, p.list()))
	case "LIKE":
		return p.check(like(left, p.sum()))
	}
	p.failUnexpected()
	return Value{}
}

func (p *parser) list() []Value {
	p.expect("(")
	items := []Value{p.nested(p.or)}
	for p.accept(",") != "" {
		items = append(items, p.nested(p.or))
	}
	p.expect(")")
	return items
}

func (p *parser) signed() Value {
	sign := Value{Type: Int, whole: 1}
	switch p.accept("+", "-") {
	case "":
		return p.primary()
	case "-":
		sign.whole = -1
	}
	return p.check(arithmetic("*", p.nested(p.signed), sign))
}

func (p *parser) primary() Value {
	switch next := p.rest[0]; {
	case next.isConstant:
		p.rest = p.rest[1:]
		return next.constant
	case p.accept("NULL") != "":
	case p.accept("(") != "":
		inner := p.nested(p.or)
		p.expect(")")
		return inner
	case arity(next.symbol) > 0:
		p.rest = p.rest[1:]
		return p.check(call(next.symbol, p.list()))
	default:
		p.failUnexpected()
	}
	return Value{}
}
