package merge

import (
	"slices"
	"strings"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// hasValue asks a token that cannot be listed whether it is blank, so that the answer agrees with its other answers.
func (s *scope) hasValue(text source.Text, input []token.Part) (value, bool) {
	if len(input) != 1 || input[0].Token == nil {
		return nil, false
	}
	v := s.token(text, input[0].Token)
	blank, known := v.blank()
	return boolean(blank.Not()).within(v.ready()), known
}

// blank holds where a token that cannot be listed has no items.
func (v value) blank() (where state.Guard, known bool) {
	if len(v) != 1 || v[0].open == nil || v[0].open.blank == nil {
		return state.Never, false
	}
	return v[0].open.blank(), true
}

// pinnedCall finds a --set for a token with other tokens in its input. A witness names
// those that cannot be computed over all states, and a single state must not compute them again.
func (s *scope) pinnedCall(text source.Text, t *token.Token) (value, bool) {
	space := s.pack.world.Space
	if !space.HasPins() || !slices.ContainsFunc(t.Input, func(part token.Part) bool { return part.Token != nil }) {
		return nil, false
	}
	pin, pinned := space.Pinned(t.Name + ":" + strings.TrimSpace(text.Value[t.Input[0].Start:t.Input[len(t.Input)-1].End]))
	return constant(token.Set(pin)...), pinned
}
