package merge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/contentpatcher/token"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

type configToken struct {
	contentpatcher.ConfigField
	value value
}

func (p *Pack) indexTokens() {
	p.config, p.dynamics, p.memo = map[string]*configToken{}, map[string][]int{}, map[int]dynamicValue{}
	for _, field := range p.Config {
		p.config[strings.ToLower(field.Name)] = &configToken{ConfigField: field}
	}
	for i, dynamic := range p.DynamicTokens {
		name := strings.ToLower(dynamic.Name)
		p.dynamics[name] = append(p.dynamics[name], i)
	}
}

// get makes the option's variable on first use.
func (c *configToken) get(pack *Pack) value {
	if c.value == nil {
		c.value = c.evaluate(pack.world, pack.ID+"/"+c.Name)
	}
	return c.value
}

func (c *configToken) evaluate(w *World, name string) value {
	if text, pinned := w.Space.Pinned(name, c.Name); pinned {
		return constant(token.Normalize(token.Set(text))...)
	}
	if w.Installed || w.OneState {
		return constant(token.Normalize(c.Value)...)
	}
	allowed := c.Allowed
	if len(allowed) == 0 && len(c.Default) == 1 && isBoolean(c.Default[0]) {
		allowed = []string{"true", "false"}
	}
	if len(allowed) == 0 {
		// A player may type anything here, so only what the pack compares it with is known.
		initial := c.Value
		if len(initial) == 0 && !c.AllowMultiple {
			initial = []string{""}
		}
		set := w.listOf(state.Set{Token: name, Kind: state.Uncomputable, Initial: initial, Single: !c.AllowMultiple})
		if !c.AllowBlank {
			set.blank = func() state.Guard { return state.Never }
		} else if !c.AllowMultiple {
			set.blank = func() state.Guard { return set.has("") }
		}
		return open(set)
	}
	if c.AllowMultiple || len(c.Value) > 1 {
		return c.several(w, state.Set{Token: name, Kind: state.Free, Initial: c.Value}, allowed)
	}
	var choices []string
	for _, choice := range allowed {
		choices = append(choices, token.Normalize([]string{choice})[0])
	}
	if c.AllowBlank {
		choices = append(choices, "")
	}
	return fromVariable(w.Space.Choice(name, state.Free, choices, strings.Join(token.Normalize(c.Value), "")))
}

func isBoolean(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// several is an option that takes any subset of its allowed values.
func (c *configToken) several(w *World, set state.Set, allowed []string) value {
	if !c.AllowBlank {
		w.Space.NotEmpty(set, allowed)
	}
	list := w.listOf(set)
	list.pastLimit = true
	list.has = func(item string) state.Guard {
		if !slices.ContainsFunc(slices.Concat(allowed, c.Value), func(own string) bool { return strings.EqualFold(own, item) }) {
			return state.Never
		}
		return w.Space.Has(set, item)
	}
	list.list = func() value {
		subsets := constant()
		for _, item := range allowed {
			if 2*len(subsets) > MaxVariants {
				return nil
			}
			with := slices.Clone(subsets.within(list.has(item)))
			for i := range with {
				with[i].items = append(slices.Clip(with[i].items), source.Plain(item))
			}
			subsets = slices.Concat(subsets.within(list.has(item).Not()), with)
		}
		return subsets
	}
	return open(list)
}

// dynamicValue is a dynamic token after one item, and the mods that its items so far ask about.
type dynamicValue struct {
	value value
	asked []string
}

// dynamic is a dynamic token's value after the given items of DynamicTokens, which all name it: the last match wins.
func (s *scope) dynamic(items []int) value {
	if len(items) == 0 {
		return nil
	}
	pack := s.pack
	name := pack.ID + "/" + pack.DynamicTokens[items[0]].Name
	tooMuch := func() value { return s.unlisted(Expansion{state.Always, source.Plain(name), &Gap{PastLimit: true}}) }
	w := pack.world
	if known, done := pack.memo[items[len(items)-1]]; done {
		w.asked = append(w.asked, known.asked...)
		return known.value
	}
	if s.depth > MaxTokenDepth {
		return tooMuch()
	}
	var current value
	outer := w.asked
	w.asked = nil
	defer func() { w.asked = append(outer, w.asked...) }()
	for _, index := range items {
		if known, done := pack.memo[index]; done {
			current, w.asked = known.value, slices.Clone(known.asked)
			continue
		}
		item := pack.DynamicTokens[index]
		inner := &scope{pack: pack, dynamics: index, depth: s.depth + 1}
		applies := state.Always
		for _, condition := range item.When {
			applies = applies.And(inner.matches(condition))
		}
		if applies != state.Never {
			set := inner.set(item.Value).within(applies)
			current = slices.Concat(current.within(set.ready().Not()), set).compact()
		}
		w.Budget.Spend(len(current), budget.Value, item.Value.Text.Span())
		if len(current) > MaxVariants {
			current = tooMuch().within(current.ready())
		}
		slices.Sort(w.asked)
		w.asked = slices.Compact(w.asked)
		pack.memo[index] = dynamicValue{current, slices.Clone(w.asked)}
	}
	return current
}

// Draw is a Random token with no key, which is known by its place.
type Draw struct {
	Label string
	Span  source.Span
	// Items is the list that it picks from.
	Items string
}

func (w *World) noteDraw(draw Draw) {
	if !w.drawn[draw.Label] {
		w.drawn[draw.Label], w.Draws = true, append(w.Draws, draw)
	}
}

// random is a free choice among the items of input. Tokens with one key, or with none in one string, share a draw.
func (s *scope) random(text, input source.Text, args token.Args) value {
	if len(args.Positional) == 0 {
		return nil
	}
	key, keyed := args.Get("key")
	label := key.Raw
	span := text.Span()
	if !keyed {
		label = fmt.Sprintf("%s/%s:%d:%d", s.pack.ID, path.Base(span.Path()), span.From().Line, span.From().Column)
		s.pack.world.noteDraw(Draw{label, span, input.Value})
	}
	if len(args.Positional) > MaxVariants {
		return s.unlisted(Expansion{state.Always, source.Plain("Random:" + label), &Gap{PastLimit: true}})
	}
	draw := s.pack.world.Space.Draw(label, args.Positional, lineOf(span))
	var out value
	from := 0
	for i, item := range args.Positional {
		start := from + strings.Index(input.Value[from:], item)
		from = start + len(item)
		choice := input.Slice(start, from)
		if lower := token.Normalize([]string{item})[0]; lower != item {
			choice = source.Plain(lower)
		}
		if guard := draw.At(i); guard != state.Never {
			out = append(out, option{guard: guard, items: []source.Text{choice}})
		}
	}
	return out
}

// lineOf names a place for a witness. The file goes without saying only if it is content.json.
func lineOf(span source.Span) string {
	if file := path.Base(span.Path()); !strings.EqualFold(file, "content.json") {
		return fmt.Sprintf("line %d of %s", span.From().Line, file)
	}
	return fmt.Sprintf("line %d", span.From().Line)
}

// translate is the i18n token. Only the languages that the pack has files for can differ from the default.
func (p *Pack) translate(args token.Args) value {
	language := p.world.Space.Language()
	in := func(guard state.Guard, locale string) option {
		text, _ := p.Translate(locale, args)
		return option{guard: guard, items: []source.Text{text}}
	}
	if p.world.OneState {
		return value{in(state.Always, language.Values[language.Initial()])}
	}
	var out value
	rest := state.Always
	for _, locale := range p.Locales() {
		code, _, _ := strings.Cut(locale, "-")
		if guard := rest.And(language.Is(code)); guard != state.Never {
			out, rest = append(out, in(guard, code)), rest.Without(guard)
		}
	}
	if rest != state.Never {
		out = append(value{in(rest, "default")}, out...)
	}
	return out.compact()
}

// missingTranslation evaluates an i18n token whose key the pack lacks, for which the arguments that we cannot compute do not matter.
func (s *scope) missingTranslation(written string, input Expansion) (value, bool) {
	if s.resolve(written) != "i18n" || s.locals["i18n"] != nil {
		return nil, false
	}
	args, err := token.SplitArgs(input.Text.Value)
	fallbacks, _ := args.Get("defaultKeys")
	if err != nil || HasGap(args.Segment) || HasGap(fallbacks.Raw) || len(args.Reserved) > 0 {
		return nil, false
	}
	for _, locale := range append([]string{"default"}, s.pack.Locales()...) {
		if _, found := s.pack.Translate(locale, args); found {
			return nil, false
		}
	}
	return s.pack.translate(args), true
}

// isModToken reports whether a gap's name is a token of a C# mod, rather than an expression around one.
func isModToken(name string) bool {
	token, _, _ := strings.Cut(name, ":")
	return strings.Contains(token, "/") && !strings.Contains(token, "{{")
}

// modToken is a token from a C# mod: what the user declared or pinned, or else uncomputable.
func (w *World) modToken(name string, args token.Args) value {
	if args.Segment != "" {
		name += ":" + args.Segment
	}
	var declared []string
	for own, values := range w.Tokens {
		if strings.EqualFold(own, name) {
			declared = values
		}
	}
	if _, pinned := w.Space.Pinned(name); pinned || len(declared) == 0 {
		return w.uncomputable(name)
	}
	return fromVariable(w.Space.Choice(name, state.Opaque, declared, declared[0]))
}
