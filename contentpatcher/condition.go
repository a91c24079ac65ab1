package contentpatcher

import (
	"strings"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

// Condition is one key of a When. It holds if the token's values and the value's comma list share an item.
type Condition struct {
	Key source.Text
	// Token has offsets into Key.Value.
	Token *token.Token
	Value Template
}

func (c Condition) part() token.Part { return token.Part{Token: c.Token, End: len(c.Key.Value)} }

// conditions reads a When, and notes the mods that it asks for.
func (r *reader) conditions(pairs []pair) []Condition {
	if len(pairs) == 0 || !r.withinLimit(pairs, "When") {
		return nil
	}
	r.guards = map[string]bool{}
	var conditions []Condition
	for _, p := range pairs {
		key, value := r.parseKey(p.key), textOf(p.value)
		if key.Parts == nil {
			continue
		}
		c := Condition{Key: key.Text, Token: key.Parts[0].Token}
		if r.pack.Format.Before(1, 6) && strings.EqualFold(p.key.Value, "Weather") && containsFold(token.Set(value.Value), "Sun") {
			value = source.Concat(value, source.StandingFor(", Wind", value.Span()))
		}
		c.Value = r.parse(value)
		for _, id := range r.guardedMods(c) {
			r.guards[strings.ToLower(id)] = true
		}
		conditions = append(conditions, c)
	}
	// A guard covers the keys before it too.
	for _, c := range conditions {
		r.checkToken(c.Key, c.part(), asKey)
		r.checkTokens(c.Value)
		r.reject(r.checkValues(c))
	}
	return conditions
}

// maxKeys is the most keys that are read in one When or LocalTokens.
const maxKeys = 1000

func (r *reader) withinLimit(pairs []pair, field string) bool {
	if len(pairs) > maxKeys {
		r.reject(r.pack.problem(PatchUnverified, pairs[maxKeys].key.Span(), "%s has more than schedlint's limit of %d keys", field, maxKeys).suggest("use fewer").pastLimit(true))
	}
	return len(pairs) <= maxKeys
}

func (r *reader) constantValue(t Template) (string, bool) {
	if t.Parts == nil {
		return t.Text.Value, true
	}
	return r.constant(t.Parts)
}

func (r *reader) guardedMods(c Condition) []string {
	if b := r.resolve(c.Token.Name).builtin; b == nil || b.name != "HasMod" {
		return nil
	}
	input, constantInput := r.constant(c.Token.Input)
	value, constantValue := r.constantValue(c.Value)
	args, err := token.SplitArgs(input)
	if err != nil || !constantInput || !constantValue {
		return nil
	}
	for _, arg := range args.Reserved {
		if strings.EqualFold(arg.Key, "contains") {
			if wanted, _ := parseBool(value); !wanted {
				return nil
			}
			return arg.Values
		}
	}
	return token.Set(value)
}

// checkValues finds a constant value that the condition's token can never have.
func (r *reader) checkValues(c Condition) *Problem {
	key := strings.TrimSpace(c.Key.Value)
	if strings.TrimSpace(c.Value.Text.Value) == "" {
		return r.pack.problem(PatchInvalidCondition, c.Key.Span(), "the condition %q has no value", key).
			suggest(`give it one; to test for a blank, write "HasValue:{{%s}}": false`, key)
	}
	if c.Value.Parts != nil {
		return nil
	}
	allowed := r.domainOf(c.Token)
	if item, found := allowed.firstOutside(c.Value.Text); found {
		return r.pack.problem(PatchInvalidCondition, item.Span(), "the condition %q can never be %q", key, item.Value).
			suggest("use %s", allowed).suggestNearest(item.Value, allowed.values)
	}
	return nil
}

func (r *reader) domainOf(t *token.Token) domain {
	input, constant := r.constant(t.Input)
	args, err := token.SplitArgs(input)
	m := r.resolve(t.Name)
	switch {
	case err != nil:
	case hasReserved(args, "contains"):
		return domain{values: booleans}
	case m.builtin != nil:
		return m.builtin.domain(r.pack.ID, args, constant)
	case m.defined != nil && !m.defined.open:
		return domain{values: m.defined.values}
	}
	return domain{}
}
