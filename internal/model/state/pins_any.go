package state

// HasPins reports whether the user has fixed any part of the state, so that "in no state" says nothing of the real game.
func (s *Space) HasPins() bool { return len(s.pins) > 0 || s.options.OneState }
