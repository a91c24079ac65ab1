package merge

import (
	"strconv"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/state"
)

// clockRange is a short cut for "Time": "{{Range: 600, 1900}}". Big packs put that on hundreds of
// map patches, and listing each range's values would take longer than the rest of the merge.
func (s *scope) clockRange(c contentpatcher.Condition) (holds state.Guard, ok bool) {
	is := func(name, builtin string) bool { return s.resolve(name) == builtin && s.locals[builtin] == nil }
	if !is(c.Token.Name, "time") || c.Token.Input != nil || len(c.Value.Parts) != 1 {
		return state.Never, false
	}
	t := c.Value.Parts[0].Token
	if t == nil || !is(t.Name, "range") || len(t.Input) != 1 {
		return state.Never, false
	}
	first, last, _ := strings.Cut(t.Input[0].Literal, ",")
	low, lowErr := strconv.Atoi(strings.TrimSpace(first))
	high, highErr := strconv.Atoi(strings.TrimSpace(last))
	const latest = 2600
	if lowErr != nil || highErr != nil || low < 0 || low > high || high > latest {
		return state.Never, false
	}
	return s.pack.world.Space.Time().Between(low, high), true
}
