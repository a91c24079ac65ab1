package contentpatcher

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

// position is where a token stands, which decides what a mistake in it costs.
type position int

const (
	inText position = iota
	asKey
	inInput
)

// A meaning is what a token's name refers to. Of a local token or a C# mod's, nothing more is known.
type meaning struct {
	name    string // after replacing an alias
	local   bool
	builtin *builtin
	defined *packToken
	modID   string
}

func (m meaning) known() bool {
	return m.local || m.builtin != nil || m.defined != nil || m.modID != ""
}

func (r *reader) resolve(name string) meaning {
	if containsFold(r.locals, name) {
		return meaning{name: name, local: true}
	}
	if real, ok := r.pack.Aliases[strings.ToLower(name)]; ok {
		name = real
	}
	m := meaning{name: name, builtin: findBuiltin(name)}
	if m.builtin != nil {
		return m
	}
	if defined := r.pack.tokens[strings.ToLower(name)]; defined != nil && defined.valid {
		m.defined = defined
	} else if id, _, ok := strings.Cut(name, "/"); ok {
		m.modID = strings.TrimSpace(id)
	}
	return m
}

func (r *reader) require(f feature) {
	if r.pack.Format.olderThan(f.since) {
		r.reject(r.pack.tooNew(PatchNeedsNewerFormat, f))
	}
}

// mayBeNew turns the problem of an unknown word into an unverified one, where a newer Format may have that word.
func (r *reader) mayBeNew(problem *Problem) *Problem {
	if r.pack.newer {
		problem.Kind = PatchUnverified
		problem.Message += ", as far as is known of Content Patcher " + newestFormat.String()
	}
	return problem
}

func (r *reader) checkToken(text source.Text, part token.Part, where position) {
	if r.rejection != nil {
		return
	}
	m := r.resolve(part.Token.Name)
	r.checkFormat(text, part, m, where)
	if problem := r.checkName(text, part, m, where); problem != nil && where == inInput {
		r.stall(problem)
	} else {
		r.reject(problem)
	}
	r.reject(r.checkArgumentCount(text, part))
	if problem := r.checkInput(text, part, m); where == asKey {
		r.reject(problem)
	} else {
		r.stall(problem)
	}
	for _, inner := range part.Token.Input {
		if inner.Token != nil {
			r.checkToken(text, inner, inInput)
		}
	}
}

// checkFormat applies the gates on token names and syntax.
func (r *reader) checkFormat(text source.Text, part token.Part, m meaning, where position) {
	format := r.pack.Format
	require := func(name string, minor int) { r.require(feature{name, Format{1, minor}, nameSpan(text, part)}) }
	// The game gates names as they are written, so an alias passes.
	if b := m.builtin; b != nil && m.name == part.Token.Name && format.olderThan(b.since) {
		r.require(feature{"the " + b.name + " token", b.since, nameSpan(text, part)})
	}
	if !format.Before(1, 25) {
		return
	}
	if where == inInput {
		require("a token inside another", 7)
	}
	if m.modID != "" {
		require("a token from another mod", 9)
	}
	input, _ := r.constant(part.Token.Input)
	args, _ := token.SplitArgs(input)
	if hasReserved(args, "valueAt") {
		require("valueAt", 23)
	}
	switch {
	case m.builtin == nil || len(args.Positional) == 0:
	case m.builtin.name == "Weather":
		require("a place after Weather", 20)
	case m.builtin.input == playerInput && containsFold(args.Positional, "anyPlayer"):
		require("anyPlayer", 25)
	}
}

func hasReserved(args token.Args, key string) bool {
	return slices.ContainsFunc(args.Reserved, func(a token.Argument) bool { return strings.EqualFold(a.Key, key) })
}

func (r *reader) checkName(text source.Text, part token.Part, m meaning, where position) *Problem {
	p := r.pack
	switch {
	case m.builtin != nil && containsFold(targetTokens, m.name) && !r.hasTarget:
		return p.problem(PatchInvalidField, nameSpan(text, part), "the %s token is used where there is no Target", m.builtin.name).suggest("write the name out")
	case m.builtin != nil && containsFold(fileTokens, m.name) && !r.hasFile:
		return p.problem(PatchInvalidField, nameSpan(text, part), "the FromFile token is used where there is no FromFile").suggest("write the path out")
	case m.modID != "" && where != inInput && !p.requires(m.modID) && !r.guards[strings.ToLower(m.modID)]:
		return p.problem(PatchUnknownToken, nameSpan(text, part), "the token %q comes from the mod %q, which the pack does not require and no HasMod condition here asks for", m.name, m.modID).
			suggest(`add "HasMod": %q to this When, or make the mod a required dependency in manifest.json`, m.modID)
	case m.known(), where == inInput && r.neverReady != nil:
		return nil
	}
	at := nameSpan(text, part)
	if containsFold(r.ownLocals, m.name) {
		return p.problem(PatchInvalidField, at, "the local token %q cannot be used in its own patch's Target, FromFile or LocalTokens", m.name).
			suggest("define it on an Include, and move this patch into the included file")
	}
	problem := p.problem(PatchUnknownToken, at, "there is no token %q", m.name)
	if m.name != part.Token.Name {
		problem.Message += ", for which " + strconv.Quote(part.Token.Name) + " is an alias"
	}
	if p.tokens[strings.ToLower(m.name)] != nil {
		problem.Message += " at this point"
		return r.mayBeNew(problem.suggest("mend its definition in content.json; a dynamic token must stand above those that use it"))
	}
	return r.mayBeNew(problem.suggest("correct the name, or define it in ConfigSchema or DynamicTokens").suggestNearest(m.name, r.tokenNames()))
}

func (r *reader) tokenNames() []string {
	names := slices.Clone(r.locals)
	for _, b := range builtinTable {
		names = append(names, b.name)
	}
	if len(r.pack.tokens)+len(r.pack.Aliases) > maxDomain {
		return names
	}
	for _, defined := range r.pack.tokens {
		names = append(names, defined.name)
	}
	for alias := range r.pack.Aliases {
		names = append(names, alias)
	}
	return names
}

// checkArgumentCount applies our own limit to every token, since one past it would later have no value.
func (r *reader) checkArgumentCount(text source.Text, part token.Part) *Problem {
	const tooShortToPass = 256
	if part.End-part.Start <= tooShortToPass {
		return nil
	}
	input, _ := r.constant(part.Token.Input)
	if _, err := token.SplitArgs(input); errors.Is(err, token.ErrTooManyArguments) {
		return r.pack.problem(PatchInvalidField, nameSpan(text, part), "the input of the %s token cannot be read: %v", part.Token.Name, err).suggest("use fewer").pastLimit(true)
	}
	return nil
}

// checkInput judges only an input that is the same in every game.
func (r *reader) checkInput(text source.Text, part token.Part, m meaning) *Problem {
	b := m.builtin
	if part.Token.Input == nil || b == nil && m.defined == nil || b != nil && b.name == "i18n" {
		return nil
	}
	input, constant := r.constant(part.Token.Input)
	if !constant {
		return nil
	}
	if b == nil {
		b = &builtin{name: m.defined.name}
	}
	invalid := func(word, format string, args ...any) *Problem {
		return r.pack.problem(PatchInvalidCondition, spanWithin(text, part.Token.Input[0].Start, part.End, word), format, args...)
	}
	args, err := token.SplitArgs(input)
	if err != nil {
		return invalid(input, "the input of the %s token cannot be read: %v", b.name, err).
			suggest("write each argument like |name=value").pastLimit(errors.Is(err, token.ErrTooManyArguments))
	}
	for _, named := range args.Named {
		if !containsFold(b.named, named.Key) {
			known := slices.Concat(b.named, reservedNames)
			return r.mayBeNew(invalid(named.Key, "the %s token has no argument %q", b.name, named.Key).
				suggest("after a |, write one of %s, then = and a value", listOf(known)).suggestNearest(named.Key, known))
		}
	}
	for i, arg := range args.Positional {
		_, notNumber := strconv.ParseInt(arg, 10, 64)
		asContains := func(problem *Problem) *Problem {
			return problem.suggest(`to ask whether it holds that value, write "%s |contains=%s"`, b.name, args.Segment)
		}
		switch {
		case b.input == noInput:
			return r.mayBeNew(asContains(invalid(arg, "the %s token takes nothing after a colon", b.name)))
		case b.input == playerInput && notNumber == nil && r.pack.Format.Before(1, 24):
			return asContains(invalid(arg, "after a colon the %s token takes a player, and a player's number needs Format 1.24.0", b.name))
		case b.input == playerInput && notNumber != nil && !containsFold(playerNames, arg):
			return r.mayBeNew(asContains(invalid(arg, "after a colon the %s token takes a player, which %q is not", b.name, arg)).suggestNearest(arg, playerNames))
		case b.input == skillInput && !containsFold(skillNames, arg):
			return r.mayBeNew(invalid(arg, "there is no skill %q", arg).suggest("use one of %s", listOf(skillNames)).suggestNearest(arg, skillNames))
		case i > 0 && (b.input == skillInput || b.input == npcInput):
			return invalid(arg, "the %s token takes only one name", b.name).suggest("write one condition for each name")
		}
	}
	return nil
}

// changes reports whether a template's value can change during a game.
func (r *reader) changes(t Template) bool {
	for part := range allTokens(t.Parts) {
		if b := r.resolve(part.Token.Name).builtin; b == nil || !b.fixed {
			return true
		}
	}
	return false
}
