package merge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// query evaluates a Query token. An expression of many tokens is taken apart at AND and OR,
// so that its cost is the sum of its comparisons and only what cannot be computed becomes a fact.
func (s *scope) query(text source.Text, input []token.Part) value {
	return s.expression(text, input, 0)
}

// Deeper expressions are evaluated whole.
const maxQueryDepth = 32

func (s *scope) expression(text source.Text, input []token.Part, depth int) value {
	written := text.Slice(input[0].Start, input[len(input)-1].End)
	tokens := 0
	for _, part := range input {
		if part.Token != nil {
			tokens++
		}
	}
	if tokens > 1 && depth < maxQueryDepth {
		for _, operator := range []string{"OR", "AND"} {
			if operands := splitAtOperator(written, operator); len(operands) > 1 {
				return s.logic(operator, operands, depth)
			}
		}
		if inner, ok := insideParentheses(written); ok {
			return s.operand(inner, depth)
		}
	}
	if v, ok := s.comparisonWithOpenToken(text, input); ok {
		return v
	}
	var out value
	for _, e := range s.expandParts(text, input, maxInputs) {
		out = append(out, s.call(text, "Query", e).within(e.Guard)...)
	}
	return out.compact()
}

func (s *scope) operand(text source.Text, depth int) value {
	parts, err := token.Parse(text.Value)
	if err != nil || len(parts) == 0 {
		return nil
	}
	return s.expression(text, parts, depth+1)
}

// logic joins boolean operands. An error in any of them fails the whole.
func (s *scope) logic(operator string, operands []source.Text, depth int) value {
	ready, holds := state.Always, state.When(operator == "AND")
	for _, text := range operands {
		v := s.operand(text, depth)
		ready = ready.And(v.hasAny("true", "false"))
		if operator == "AND" {
			holds = holds.And(v.hasAny("true"))
		} else {
			holds = holds.Or(v.hasAny("true"))
		}
	}
	return boolean(holds).within(ready)
}

// scanTopLevel calls visit at each byte that is outside quotes, tokens and parentheses.
func scanTopLevel(text string, visit func(i int)) {
	braces, parentheses, quoted := 0, 0, false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '{':
			braces++
		case c == '}':
			braces--
		case braces > 0:
		case c == '\'':
			quoted = !quoted
		case quoted:
		case c == '(':
			parentheses++
		case c == ')':
			if parentheses--; parentheses == 0 {
				visit(i)
			}
		case parentheses == 0:
			visit(i)
		}
	}
}

func splitAtOperator(text source.Text, operator string) []source.Text {
	var operands []source.Text
	start, named := 0, false
	scanTopLevel(text.Value, func(i int) {
		named = named || text.Value[i] == '|'
		end := i + len(operator)
		if i > 0 && end < len(text.Value) && strings.EqualFold(text.Value[i:end], operator) &&
			strings.IndexByte(" \t\r\n)", text.Value[i-1]) >= 0 && strings.IndexByte(" \t\r\n(", text.Value[end]) >= 0 {
			operands, start = append(operands, text.Slice(start, i)), end
		}
	})
	if named {
		return nil
	}
	return append(operands, text.Slice(start, len(text.Value)))
}

func insideParentheses(text source.Text) (source.Text, bool) {
	text = text.TrimSpace()
	var outside []int
	scanTopLevel(text.Value, func(i int) { outside = append(outside, i) })
	last := len(text.Value) - 1
	if !slices.Equal(outside, []int{last}) || text.Value[0] != '(' || text.Value[last] != ')' {
		return text, false
	}
	return text.Slice(1, last), true
}

var comparisonTail = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^'\s*(?:(=|<>)\s*('[^']*')|(NOT\s+)?IN\s*\(((?:\s*'[^',]+'\s*,?)+)\))\s*$`)
})

// comparisonWithOpenToken reads '{{Spouse}}' = 'Penny', and its forms with <> and IN, as a question to the token.
func (s *scope) comparisonWithOpenToken(text source.Text, input []token.Part) (value, bool) {
	if len(input) != 3 || strings.TrimSpace(input[0].Literal) != "'" || input[1].Token == nil {
		return nil, false
	}
	v := s.token(text, input[1].Token)
	if !slices.ContainsFunc(v.listed(), func(o option) bool { return o.open != nil }) {
		return nil, false
	}
	match := comparisonTail().FindStringSubmatch(input[2].Literal)
	if match == nil {
		return nil, false
	}
	holds := v.hasAny(token.Set(strings.ReplaceAll(match[2]+match[4], "'", ""))...)
	if match[2] == "''" {
		var known bool
		if holds, known = v.blank(); !known {
			return nil, false
		}
	}
	if match[1] == "<>" || match[3] != "" {
		holds = holds.Not()
	}
	return boolean(holds).within(v.ready()), true
}
