package merge

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/contentpatcher/token"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// Limits on what one string may multiply into. Past them, the string has a Gap.
const (
	// MaxVariants bounds the forms of one string, and the variants of one entry.
	MaxVariants = 256
	// MaxTextLength bounds a string once its tokens are filled in, in bytes.
	MaxTextLength = 1 << 20
	// A token's input may have more forms, since equal results are joined at once, and so may a path, since few of them exist.
	maxInputs = 4096
)

// Expansion is a string with its tokens filled in, for some states.
type Expansion struct {
	Guard state.Guard
	Text  source.Text
	// Gap is set where part of the text could not be computed.
	Gap *Gap
}

// Gap is the first token of a text whose value we lack.
type Gap struct {
	Token string
	// PastLimit says that the value has too many forms, rather than coming from code.
	PastLimit bool

	facts *state.Set
}

// Unicode's annotation marks, which no pack uses, bracket a token's name where its value is lacking.
const gapStart, gapEnd = "\uFFF9", "\uFFFB"

// HasGap reports whether a piece of an Expansion's text holds some of a gap.
func HasGap(text string) bool { return strings.ContainsAny(text, gapStart+gapEnd) }

// StartsInGap reports whether such a piece starts in the middle of a gap, as it does after the slash in a token's name.
func StartsInGap(text string) bool {
	before, _, _ := strings.Cut(text, gapStart)
	return strings.Contains(before, gapEnd)
}

// String is the text, with each gap shown as its token.
func (e Expansion) String() string {
	if e.Gap == nil {
		return e.Text.Value
	}
	return strings.ReplaceAll(strings.ReplaceAll(e.Text.Value, gapStart, "{{"), gapEnd, "}}")
}

// fixedParts gives the text before, between and after the gaps.
func (e Expansion) fixedParts() []string {
	parts := strings.Split(e.Text.Value, gapStart)
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], gapEnd)
	}
	return parts
}

// Fits reports whether the text could be name, ignoring case, for some values of its gaps.
func (e Expansion) Fits(name string) bool {
	parts := e.fixedParts()
	if len(parts) == 1 {
		return strings.EqualFold(parts[0], name)
	}
	for i, part := range parts {
		parts[i] = strings.ToLower(part)
	}
	return typo.Fits(strings.ToLower(name), parts)
}

// Prefix is the text before the first gap.
func (e Expansion) Prefix() string { return e.fixedParts()[0] }

func gapAt(guard state.Guard, gap *Gap, span source.Span) Expansion {
	name := strings.NewReplacer(gapStart, "{{", gapEnd, "}}").Replace(gap.Token)
	return Expansion{guard, source.StandingFor(gapStart+name+gapEnd, span), gap}
}

func pastLimit(guard state.Guard, text source.Text) Expansion {
	return gapAt(guard, &Gap{Token: "...", PastLimit: true}, text.Span())
}

// expand fills in a template's tokens. It is not ready outside the expansions' guards.
func (s *scope) expand(t contentpatcher.Template) []Expansion { return s.expandUpTo(t, MaxVariants) }

func (s *scope) expandUpTo(t contentpatcher.Template, limit int) []Expansion {
	if t.Parts == nil {
		return []Expansion{{Guard: state.Always, Text: t.Text}}
	}
	return trimmed(s.expandParts(t.Text, t.Parts, limit))
}

func trimmed(expansions []Expansion) []Expansion {
	for i := range expansions {
		expansions[i].Text = expansions[i].Text.TrimSpace()
	}
	return expansions
}

func (s *scope) expandParts(text source.Text, parts []token.Part, limit int) []Expansion {
	pieces := make([][]Expansion, len(parts))
	for i, part := range parts {
		pieces[i] = s.expandPart(text, part)
	}
	if all, ok := s.product(pieces, limit, text.Span()); ok {
		return all
	}
	return []Expansion{pastLimit(allReady(pieces), text)}
}

func (s *scope) expandPart(text source.Text, part token.Part) []Expansion {
	written := text.Slice(part.Start, part.End)
	if part.Token == nil {
		if written.Value != part.Literal {
			written = source.StandingFor(part.Literal, written.Span())
		}
		return []Expansion{{Guard: state.Always, Text: written}}
	}
	var out []Expansion
	span := written.Span()
	for _, o := range s.token(text, part.Token).listed() {
		if o.open != nil {
			out = append(out, gapAt(o.guard, &Gap{o.open.name, o.open.pastLimit, o.open.facts}, span))
			continue
		}
		// A fault in a fragment of script is fixed where the fragment is defined; one in a single word, where it is used.
		joined := source.Join(o.items, ", ")
		if !strings.Contains(joined.Value, " ") || joined.Span().IsZero() {
			joined = source.StandingFor(joined.Value, span)
		}
		out = append(out, Expansion{Guard: o.guard, Text: joined})
	}
	return out
}

// product joins one expansion of each piece in every way that some state allows.
func (s *scope) product(pieces [][]Expansion, limit int, at source.Span) ([]Expansion, bool) {
	type partial struct {
		guard  state.Guard
		picked []Expansion
		length int
	}
	meter := s.pack.world.Budget
	if only, ok := joinUnconditional(pieces); ok {
		meter.Spend(len(pieces), 2*budget.Value, at)
		meter.Spend(only.Text.Size(), budget.Step, at)
		return []Expansion{only}, true
	}
	partials := []partial{{guard: state.Always}}
	for _, piece := range pieces {
		var next []partial
		for _, p := range partials {
			meter.Spend(len(piece), 2*budget.Value, at)
			for _, e := range piece {
				guard := p.guard.And(e.Guard)
				if guard == state.Never {
					continue
				}
				picked := p.picked
				if len(piece) > 1 && len(p.picked) > 0 {
					meter.Spend(len(picked)+1, budget.Value/2, at)
					picked = slices.Clip(picked)
				}
				length := p.length + len(e.Text.Value)
				if next = append(next, partial{guard, append(picked, e), length}); len(next) > limit || length > MaxTextLength {
					return nil, false
				}
			}
		}
		partials = next
	}
	out := make([]Expansion, len(partials))
	for i, p := range partials {
		out[i] = concat(p.guard, p.picked)
		meter.Spend(out[i].Text.Size(), budget.Step, at)
	}
	return out, true
}

// joinUnconditional is product for pieces that are the same in every state, as most are.
func joinUnconditional(pieces [][]Expansion) (Expansion, bool) {
	picked, length := make([]Expansion, 0, 8), 0
	for _, piece := range pieces {
		if len(piece) != 1 || piece[0].Guard != state.Always {
			return Expansion{}, false
		}
		if picked, length = append(picked, piece[0]), length+len(piece[0].Text.Value); length > MaxTextLength {
			return Expansion{}, false
		}
	}
	return concat(state.Always, picked), true
}

func concat(guard state.Guard, pieces []Expansion) Expansion {
	out := Expansion{Guard: guard}
	texts := make([]source.Text, 0, 8)
	for _, piece := range pieces {
		if texts = append(texts, piece.Text); out.Gap == nil {
			out.Gap = piece.Gap
		}
	}
	out.Text = source.Concat(texts...)
	return out
}

func union(expansions []Expansion) state.Guard {
	some := state.Never
	for _, e := range expansions {
		some = some.Or(e.Guard)
	}
	return some
}

func allReady(pieces [][]Expansion) state.Guard {
	ready := state.Always
	for _, piece := range pieces {
		ready = ready.And(union(piece))
	}
	return ready
}

// expandScript is expand for a schedule script. One with too many forms is expanded stop by stop, and
// whole scripts are picked so that each form of each stop is in one. The other states get a Gap.
func (s *scope) expandScript(t contentpatcher.Template) []Expansion {
	whole := s.expand(t)
	if len(whole) != 1 || whole[0].Gap == nil || !whole[0].Gap.PastLimit {
		return whole
	}
	var stops [][]Expansion
	for _, parts := range splitStops(t.Parts) {
		stops = append(stops, s.expandParts(t.Text, parts, MaxVariants))
	}
	rest := whole[0]
	var out []Expansion
	for _, stop := range stops {
		for _, form := range stop {
			shown := slices.ContainsFunc(out, func(e Expansion) bool { return e.Guard.And(form.Guard) != state.Never })
			if shown || len(out) == MaxVariants-1 {
				continue
			}
			if script, ok := firstScript(stops, rest.Guard.And(form.Guard)); ok {
				out, rest.Guard = append(out, script), rest.Guard.Without(script.Guard)
			}
		}
	}
	return trimmed(append(out, rest))
}

// splitStops cuts a script's parts after each slash outside its tokens.
func splitStops(parts []token.Part) [][]token.Part {
	stops := [][]token.Part{nil}
	for _, part := range parts {
		for part.Token == nil {
			cut := strings.IndexByte(part.Literal, '/') + 1
			if cut == 0 || len(part.Literal) != part.End-part.Start {
				break
			}
			last := token.Part{Literal: part.Literal[:cut], Start: part.Start, End: part.Start + cut}
			stops[len(stops)-1] = append(stops[len(stops)-1], last)
			stops = append(stops, nil)
			part.Literal, part.Start = part.Literal[cut:], last.End
		}
		stops[len(stops)-1] = append(stops[len(stops)-1], part)
	}
	return stops
}

func firstScript(stops [][]Expansion, guard state.Guard) (Expansion, bool) {
	picked := make([]Expansion, len(stops))
	length := 0
	for i, stop := range stops {
		first := slices.IndexFunc(stop, func(form Expansion) bool { return form.Guard.And(guard) != state.Never })
		if first < 0 {
			return Expansion{}, false
		}
		picked[i], guard = stop[first], guard.And(stop[first].Guard)
		length += len(stop[first].Text.Value)
	}
	if length > MaxTextLength {
		return Expansion{}, false
	}
	return concat(guard, picked), true
}
