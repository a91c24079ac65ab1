package contentpatcher

import (
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

// Template is text that may hold tokens. The syntax of old formats is already rewritten.
type Template struct {
	Text source.Text
	// Parts is nil if the text holds no token. Its offsets are into Text.Value.
	Parts []token.Part
}

// reader reads one patch or dynamic token. It keeps the first problem and goes on, so that
// its callers need not check after every field.
type reader struct {
	pack *Pack
	// locals are the local tokens in sight; ownLocals are the patch's own, in sight or not.
	locals, ownLocals []string
	// guards holds, in lower case, the mods that a HasMod condition asks for.
	guards             map[string]bool
	hasTarget, hasFile bool
	keysOnly           bool

	rejection *Problem
	// malformed is the first text whose braces do not match.
	malformed *Problem
	// neverReady is the first token that the game accepts and can never compute.
	neverReady *Problem
}

func (r *reader) reject(problem *Problem) {
	if r.rejection == nil {
		r.rejection = problem
	}
}

func (r *reader) stall(problem *Problem) {
	if r.neverReady == nil && problem != nil {
		if problem.Kind != PatchUnverified {
			problem.Kind = PatchNeverReady
		}
		r.neverReady = problem
	}
}

func hasBraces(text string) bool { return strings.Contains(text, "{{") || strings.Contains(text, "}}") }

// template parses text and checks its tokens.
func (r *reader) template(text source.Text) Template {
	t := r.parse(text)
	r.checkTokens(t)
	return t
}

func (r *reader) checkTokens(t Template) {
	for _, part := range t.Parts {
		if part.Token != nil {
			r.checkToken(t.Text, part, inText)
		}
	}
}

func (r *reader) templates(values []source.Value) []Template {
	var templates []Template
	for _, v := range values {
		templates = append(templates, r.template(v.Text()))
	}
	return templates
}

func (r *reader) parse(text source.Text) Template {
	if !hasBraces(text.Value) {
		return Template{Text: text}
	}
	return r.parseWith(text, token.Parse, PatchInvalidField)
}

// parseKey gives the token of a When key as the one part of a template.
func (r *reader) parseKey(text source.Text) Template {
	return r.parseWith(text, func(key string) ([]token.Part, error) {
		t, err := token.ParseKey(key)
		return []token.Part{{Token: t, End: len(key)}}, err
	}, PatchInvalidCondition)
}

func (r *reader) parseWith(text source.Text, parse func(string) ([]token.Part, error), kind ProblemKind) Template {
	parts, err := parse(text.Value)
	if err == nil && r.pack.Format.Before(1, 15) {
		text = r.modernise(text, parts)
		parts, err = parse(text.Value)
	}
	var fault *token.SyntaxError
	if !errors.As(err, &fault) {
		return Template{text, parts}
	}
	start := min(fault.Offset, max(0, len(text.Value)-1))
	problem := r.pack.problem(kind, text.SpanOf(start, min(start+2, len(text.Value))), "a token cannot be read: %s", source.AsClause(fault.Message)).
		suggest("write each token like {{Name}} or {{Name: input}}")
	problem.PastLimit = fault.PastLimit
	if kind == PatchInvalidCondition {
		problem.suggest(`write a key of When without outer braces, like "Season" or "Hearts:Abigail"`)
	}
	r.reject(problem)
	if r.malformed == nil {
		r.malformed = problem
	}
	return Template{Text: text}
}

// allTokens yields the tokens among parts at every depth, outer before inner.
func allTokens(parts []token.Part) iter.Seq[token.Part] {
	return func(yield func(token.Part) bool) { yieldTokens(parts, yield) }
}

func yieldTokens(parts []token.Part, yield func(token.Part) bool) bool {
	for _, part := range parts {
		if part.Token != nil && (!yield(part) || !yieldTokens(part.Token.Input, yield)) {
			return false
		}
	}
	return true
}

// findToken gives the place of the first token with one of some names.
func (t Template) findToken(names []string) (source.Span, bool) {
	for part := range allTokens(t.Parts) {
		if containsFold(names, part.Token.Name) {
			return nameSpan(t.Text, part), true
		}
	}
	return source.Span{}, false
}

// spanWithin is the place of a word inside a part, or else of the whole part.
func spanWithin(text source.Text, start, end int, word string) source.Span {
	if i := strings.Index(text.Value[start:end], word); i >= 0 {
		start, end = start+i, start+i+len(word)
	}
	return text.SpanOf(start, end)
}

func nameSpan(text source.Text, part token.Part) source.Span {
	return spanWithin(text, part.Start, part.End, part.Token.Name)
}

// modernise rewrites the two forms that Format 1.15 replaced: "Token:x" and "Random: a, b | key".
func (r *reader) modernise(text source.Text, parts []token.Part) source.Text {
	replacements := map[int]string{} // of the colon or bar at an offset
	for part := range allTokens(parts) {
		b := findBuiltin(part.Token.Name)
		bar := firstBar(text, part.Token.Input)
		switch {
		case part.Token.Input == nil:
		case b != nil && b.name == "Random":
			if bar >= 0 && !strings.HasPrefix(strings.ReplaceAll(text.Value[bar:part.End], " ", ""), "|key=") {
				replacements[bar] = "|key="
			}
		case bar >= 0:
			r.require(feature{"an argument after |", Format{1, 15}, text.SpanOf(bar, bar+1)})
		case b != nil && b.searchable, b == nil && r.pack.tokens[strings.ToLower(part.Token.Name)] != nil:
			replacements[part.Start+strings.IndexByte(text.Value[part.Start:], ':')] = "|contains="
		}
	}
	var pieces []source.Text
	start := 0
	for _, at := range slices.Sorted(maps.Keys(replacements)) {
		pieces = append(pieces, text.Slice(start, at), source.StandingFor(replacements[at], text.SpanOf(at, at+1)))
		start = at + 1
	}
	return source.Concat(append(pieces, text.Slice(start, len(text.Value)))...)
}

// firstBar is the offset of the bar that starts an input's named arguments, or -1.
func firstBar(text source.Text, input []token.Part) int {
	i := slices.IndexFunc(input, func(part token.Part) bool { return strings.Contains(part.Literal, "|") })
	if i < 0 {
		return -1
	}
	return input[i].Start + strings.IndexByte(text.Value[input[i].Start:], '|')
}

// constant gives the text of parts, and whether it is the same in every game.
// A token that can change is left as a question mark.
func (r *reader) constant(parts []token.Part) (string, bool) {
	var text strings.Builder
	constant := true
	for _, part := range parts {
		switch t := part.Token; {
		case t == nil:
			text.WriteString(part.Literal)
		case t.Input == nil && strings.EqualFold(t.Name, "ModId") && !containsFold(r.locals, t.Name):
			text.WriteString(r.pack.ID)
		default:
			text.WriteByte('?')
			constant = false
		}
	}
	return text.String(), constant
}
