// Package token reads Content Patcher's {{token}} strings, splits their arguments, and computes
// the tokens that depend on nothing but their arguments.
package token

import (
	"fmt"
	"strings"
	"unicode"
)

// maxDepth limits how deep tokens may stand in each other's input.
const maxDepth = 64

// Part is a piece of a token string: a token if Token is set, and otherwise literal text.
type Part struct {
	Literal string
	Token   *Token
	// Start and End are byte offsets in the whole parsed text, at every depth. A token's include its braces.
	Start, End int
}

// Token is one use of a token.
type Token struct {
	// Name is trimmed, and spelled as written. Content Patcher ignores its case.
	Name string
	// Input is what follows the colon, or starts at the bar, trimmed. It is nil if blank.
	Input []Part
}

// SyntaxError says why a token string is malformed.
type SyntaxError struct {
	// Offset is the byte at which the fault starts.
	Offset  int
	Message string
	// PastLimit marks a text that Content Patcher itself would read.
	PastLimit bool
}

func (e *SyntaxError) Error() string { return e.Message }

// Parse cuts a text into literals and tokens. An empty text is one empty literal. Any error is a *SyntaxError.
func Parse(text string) ([]Part, error) {
	if text == "" {
		return []Part{{}}, nil
	}
	p := parser{text: text}
	parts, err := p.parts()
	if err != nil {
		return nil, err
	}
	if err := p.expectEnd(); err != nil {
		return nil, err
	}
	return parts, nil
}

// ParseKey reads the key of a When condition, which is a token without braces. Any error is a *SyntaxError.
func ParseKey(text string) (*Token, error) {
	if text == "" {
		return &Token{}, nil
	}
	if rest := strings.TrimLeftFunc(text, unicode.IsSpace); strings.HasPrefix(rest, "{{") {
		return nil, &SyntaxError{Offset: len(text) - len(rest), Message: "the token in a condition's name is written without {{ and }}"}
	}
	p := parser{text: text}
	token, err := p.body()
	if err != nil {
		return nil, err
	}
	if err := p.expectEnd(); err != nil {
		return nil, err
	}
	return token, nil
}

type parser struct {
	text  string
	pos   int
	depth int
}

func (p *parser) at(mark string) bool { return strings.HasPrefix(p.text[p.pos:], mark) }

func (p *parser) expectEnd() error {
	if p.pos < len(p.text) {
		return &SyntaxError{Offset: p.pos, Message: "this }} has no {{ before it"}
	}
	return nil
}

// literal reads up to the next double brace, or in a name also up to a colon or bar.
func (p *parser) literal(inName bool) string {
	start := p.pos
	for ; p.pos < len(p.text); p.pos++ {
		c := p.text[p.pos]
		if (c == '{' || c == '}') && p.pos+1 < len(p.text) && p.text[p.pos+1] == c || inName && (c == ':' || c == '|') {
			break
		}
	}
	return p.text[start:p.pos]
}

// parts reads up to the end of the text or of the enclosing token.
func (p *parser) parts() ([]Part, error) {
	var parts []Part
	for p.pos < len(p.text) && !p.at("}}") {
		part := Part{Start: p.pos}
		if part.Literal = p.literal(false); part.Literal == "" {
			var err error
			if part.Token, err = p.token(); err != nil {
				return nil, err
			}
		}
		part.End = p.pos
		parts = append(parts, part)
	}
	return parts, nil
}

func (p *parser) token() (*Token, error) {
	start := p.pos
	if p.depth++; p.depth > maxDepth {
		return nil, &SyntaxError{Offset: start, Message: fmt.Sprintf("tokens are nested deeper than schedlint's limit of %d", maxDepth), PastLimit: true}
	}
	p.pos += len("{{")
	token, err := p.body()
	if err != nil {
		return nil, err
	}
	if !p.at("}}") {
		return nil, &SyntaxError{Offset: start, Message: "this {{ is never closed with }}"}
	}
	p.pos += len("}}")
	p.depth--
	return token, nil
}

func (p *parser) body() (*Token, error) {
	name := p.literal(true)
	switch {
	case p.at("{{"):
		return nil, &SyntaxError{Offset: p.pos, Message: "a token's name cannot hold another token; look for a missing }} or colon before this {{"}
	case name == "" && p.pos < len(p.text):
		return nil, &SyntaxError{Offset: p.pos, Message: "a token has no name"}
	case p.at(":"):
		p.pos++
	}
	input, err := p.parts()
	return &Token{strings.TrimSpace(name), trimInput(input)}, err
}

func trimInput(input []Part) []Part {
	if len(input) > 0 && input[0].Token == nil {
		first := &input[0]
		first.Literal = strings.TrimLeftFunc(first.Literal, unicode.IsSpace)
		if first.Start = first.End - len(first.Literal); first.Literal == "" {
			input = input[1:]
		}
	}
	if len(input) == 0 {
		return nil
	}
	if last := &input[len(input)-1]; last.Token == nil {
		last.Literal = strings.TrimRightFunc(last.Literal, unicode.IsSpace)
		if last.End = last.Start + len(last.Literal); last.Literal == "" {
			input = input[:len(input)-1]
		}
	}
	return input
}
