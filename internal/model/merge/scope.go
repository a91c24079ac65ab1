package merge

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/contentpatcher/token"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// A scope gives token names their values at one place in a pack.
type scope struct {
	pack *Pack
	// patch is nil for a dynamic token.
	patch *Patch
	// locals is keyed by lower-case name.
	locals map[string]value
	// dynamics is the number of DynamicTokens items that have been applied.
	dynamics int
	// target and fromFile are nil outside a patch that has them.
	target, fromFile value
	// depth counts the dynamic tokens being computed around this one.
	depth int
}

// MaxTokenDepth bounds a chain of dynamic tokens that each use the one before.
const MaxTokenDepth = 2000

// token evaluates one reference, whose offsets are into text.
func (s *scope) token(text source.Text, t *token.Token) value {
	name := s.resolve(t.Name)
	if t.Input == nil {
		return s.lookup(text, name, token.Args{})
	}
	if v, pinned := s.pinnedCall(text, t); pinned {
		return v
	}
	if name == "hasvalue" && s.locals[name] == nil {
		if v, known := s.hasValue(text, t.Input); known {
			return v
		}
	}
	if name == "query" && s.locals[name] == nil {
		return s.query(text, t.Input)
	}
	var out value
	for _, input := range s.expandParts(text, t.Input, maxInputs) {
		called := s.call(text, t.Name, input)
		for _, o := range called {
			s.pack.world.Budget.Spend(len(o.items), budget.Value/2, text.Span())
		}
		out = append(out, called.within(input.Guard)...)
	}
	return out.compact()
}

// resolve gives the lower-case name of the token that a name stands for.
func (s *scope) resolve(name string) string {
	name = strings.ToLower(name)
	if _, local := s.locals[name]; local {
		return name
	}
	if real, aliased := s.pack.Aliases[name]; aliased {
		return strings.ToLower(real)
	}
	return name
}

// call evaluates a token on one form of its input.
func (s *scope) call(text source.Text, written string, input Expansion) value {
	if input.Gap != nil {
		if v, missing := s.missingTranslation(written, input); missing {
			return v
		}
		out := s.pack.world.uncomputable(written + ":" + strings.TrimSpace(input.String()))
		if out[0].open != nil {
			out[0].open.pastLimit = input.Gap.PastLimit
		}
		return out
	}
	args, err := token.SplitArgs(input.Text.Value)
	if errors.Is(err, token.ErrTooManyArguments) {
		return s.unlisted(pastLimit(state.Always, input.Text))
	}
	if err != nil {
		return nil
	}
	name := s.resolve(written)
	if name == "random" {
		return s.applyReserved(s.random(text, input.Text, args), args)
	}
	return s.applyReserved(s.lookup(text, name, args), args)
}

// applyReserved applies contains and valueAt.
func (s *scope) applyReserved(v value, args token.Args) value {
	for _, argument := range args.Reserved {
		if strings.EqualFold(argument.Key, "contains") {
			holds := v.hasAny(argument.Values...)
			v = value{}.with(holds, "true").with(v.ready().Without(holds), "false")
		} else if strings.EqualFold(argument.Key, "valueAt") {
			v = s.valueAt(v.listed(), argument)
		}
	}
	return v
}

func (s *scope) valueAt(v value, argument token.Argument) value {
	var out value
	for _, o := range v {
		if o.open != nil {
			out = append(out, s.pack.world.uncomputable(o.open.name+" |valueAt="+argument.Raw).within(o.guard)...)
		} else if items, err := (token.Args{Reserved: []token.Argument{argument}}).Apply(itemValues(o.items)); err == nil {
			out = append(out, option{guard: o.guard, items: plainItems(items)})
		}
	}
	return out.compact()
}

// lookup finds a token by its lower-case name. An unknown name is never ready.
func (s *scope) lookup(text source.Text, name string, args token.Args) value {
	if v, local := s.locals[name]; local {
		return v
	}
	if v, known := s.patchToken(name); known {
		return v
	}
	if v, known := s.pack.builtin(name, args); known {
		if name == "spouse" {
			return s.patch.listingSpouses(v)
		}
		return v
	}
	if option := s.pack.config[name]; option != nil {
		return option.get(s.pack)
	}
	if items := s.pack.dynamics[name]; items != nil {
		return s.dynamic(items[:sort.SearchInts(items, s.dynamics)])
	}
	if strings.Contains(name, "/") {
		return s.pack.world.modToken(s.spelling(text, name), args)
	}
	return nil
}

// spelling recovers the author's letter case for a lower-case name, for messages.
func (s *scope) spelling(text source.Text, name string) string {
	if at := strings.Index(strings.ToLower(text.Value), name); at >= 0 && at+len(name) <= len(text.Value) {
		if written := text.Value[at : at+len(name)]; strings.EqualFold(written, name) {
			return written
		}
	}
	for _, real := range s.pack.Aliases {
		if strings.EqualFold(real, name) {
			name = min(name, real)
		}
	}
	return name
}

func (s *scope) patchToken(name string) (value, bool) {
	cut := func(keep func(path string, slash int) string) value {
		var out value
		for _, o := range s.target {
			path := o.items[0].Value
			out = out.with(o.guard, keep(path, strings.LastIndexByte(path, '/')))
		}
		return out
	}
	switch name {
	case "target":
		return s.target, true
	case "fromfile":
		return s.fromFile, true
	case "targetwithoutpath":
		return cut(func(path string, slash int) string { return path[slash+1:] }), true
	case "targetpathonly":
		return cut(func(path string, slash int) string { return path[:max(slash, 0)] }), true
	}
	return nil, false
}

// set evaluates a template as a comma list: the value of a When, a dynamic token or a local token.
func (s *scope) set(t contentpatcher.Template) value {
	// A lone token passes on what is known of it, even if it cannot be listed.
	if len(t.Parts) == 1 && t.Parts[0].Token != nil {
		v := s.token(t.Text, t.Parts[0].Token)
		if slices.ContainsFunc(v, func(o option) bool { return o.open != nil }) {
			return v
		}
	}
	var out value
	for _, e := range s.expand(t) {
		if e.Gap == nil {
			out = append(out, option{guard: e.Guard, items: splitSet(e.Text)})
		} else {
			out = append(out, s.unlisted(e)...)
		}
	}
	return out.compact()
}

// unlisted is the value of a text that has a gap.
func (s *scope) unlisted(e Expansion) value {
	out := s.pack.world.uncomputable(e.String())
	if out[0].open != nil {
		out[0].open.pastLimit = e.Gap.PastLimit
	}
	return out.within(e.Guard)
}

func splitSet(text source.Text) []source.Text {
	var items []source.Text
	seen := map[string]bool{}
	for _, item := range text.Split(",") {
		item = item.TrimSpace()
		if key := strings.ToLower(item.Value); key != "" && !seen[key] {
			seen[key] = true
			items = append(items, item)
		}
	}
	if len(items) == 1 {
		if lower := token.Normalize([]string{items[0].Value})[0]; lower != items[0].Value {
			items[0] = source.StandingFor(lower, items[0].Span())
		}
	}
	return items
}

// matches holds where a condition does: its token is ready and shares an item with its value.
func (s *scope) matches(c contentpatcher.Condition) state.Guard {
	if holds, ok := s.clockRange(c); ok {
		return holds
	}
	actual := s.token(c.Key, c.Token)
	holds := state.Never
	for _, wanted := range s.set(c.Value).listed() {
		shared := state.Never
		if wanted.open == nil {
			items := itemValues(wanted.items)
			if s.resolve(c.Token.Name) == "time" {
				items = padTimes(items)
			}
			shared = actual.hasAny(items...)
		} else {
			for _, o := range actual {
				shared = shared.Or(o.guard.And(s.sharesWithOpen(o, wanted)))
			}
		}
		holds = holds.Or(wanted.guard.And(shared))
	}
	return holds
}

func (s *scope) sharesWithOpen(o, wanted option) state.Guard {
	if o.open == nil {
		return wanted.hasAny(itemValues(o.items))
	}
	return s.pack.world.uncomputable(o.open.name + " |contains={{" + wanted.open.name + "}}").hasAny("true")
}

func padTimes(times []string) []string {
	for i, time := range times {
		if len(time) == len("600") {
			times[i] = "0" + time
		}
	}
	return times
}

// ready holds where every token of a template has a value. It expands as little as it can,
// since most templates are dialogue, whose text no check needs.
func (s *scope) ready(text source.Text, parts []token.Part) state.Guard {
	ready := state.Always
	for _, part := range parts {
		if part.Token == nil {
			continue
		}
		switch name := s.resolve(part.Token.Name); {
		case s.locals[name] == nil && (name == "i18n" || name == "random"):
			ready = ready.And(s.ready(text, part.Token.Input))
		default:
			ready = ready.And(s.token(text, part.Token).ready())
		}
	}
	return ready
}
