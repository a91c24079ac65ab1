package conflict

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// A comparer says where the texts of one key agree, with their tokens filled in.
type comparer struct {
	entry *merge.Entry
	// looseSpacing is set for scripts in which the game ignores extra spaces and slashes.
	looseSpacing bool
}

// texts spells variants out. Of a base text that we lack, only the parts that packs put in are known.
func (c comparer) texts(variants []merge.Variant) []merge.Expansion {
	var texts []merge.Expansion
	for _, variant := range variants {
		if variant.Hidden != nil {
			variant.Text, variant.Gap = source.Join(variant.Fragments, "/"), nil
		}
		texts = append(texts, variant.Texts()...)
	}
	for i := range texts {
		if c.looseSpacing {
			texts[i].Text = source.Plain(tidyScript(texts[i].Text.Value))
		}
	}
	return texts
}

func tidyScript(script string) string {
	var parts []string
	for part := range strings.SplitSeq(script, "/") {
		if words := strings.FieldsFunc(strings.TrimSpace(part), func(r rune) bool { return r == ' ' }); len(words) > 0 {
			parts = append(parts, strings.Join(words, " "))
		}
	}
	return strings.Join(parts, "/")
}

// agree holds where a text of each list is the same, and unknown where they differ only in what we cannot compute.
func agree(these, those []merge.Expansion) (same, unknown state.Guard) {
	for _, a := range these {
		for _, b := range those {
			switch {
			case a.Text.Value == b.Text.Value && (a.Gap == nil || !a.Gap.PastLimit):
				same = same.Or(a.Guard.And(b.Guard))
			case mayEqual(a, b):
				unknown = unknown.Or(a.Guard.And(b.Guard))
			}
		}
	}
	return same, unknown
}

func mayEqual(a, b merge.Expansion) bool {
	if a.Gap != nil && b.Gap != nil {
		return strings.HasPrefix(a.Prefix(), b.Prefix()) || strings.HasPrefix(b.Prefix(), a.Prefix())
	}
	return a.Gap != nil && a.Fits(b.Text.Value) || b.Gap != nil && b.Fits(a.Text.Value)
}

// previous gives the values that a partial write changed into one of its own. There are none if it made the key.
func previous(value merge.Variant) []merge.Variant {
	if len(value.Writes) < 2 {
		return nil
	}
	var before []merge.Variant
	for _, old := range value.Writes[len(value.Writes)-2].Gives {
		if old.Guard = old.Guard.And(value.Guard); old.Guard != state.Never {
			before = append(before, old)
		}
	}
	return before
}

// A piece is a stretch of text between slashes that a write put into a value.
type piece struct {
	guard state.Guard
	text  string
}

func (c comparer) pieces(write *merge.Write) []piece {
	var pieces []piece
	for _, value := range write.Gives {
		before := c.texts(previous(value))
		for _, text := range c.texts([]merge.Variant{value}) {
			for part := range strings.SplitSeq(text.Text.Value, "/") {
				if added := text.Guard.Without(holding(before, part)); part != "" && added != state.Never {
					pieces = append(pieces, piece{added, part})
				}
			}
		}
	}
	return pieces
}

// holding holds where one of the texts has the part in it.
func holding(texts []merge.Expansion, part string) state.Guard {
	states := state.Never
	for _, text := range texts {
		if strings.Contains(text.Text.Value, part) {
			states = states.Or(text.Guard)
		}
	}
	return states
}

// undoes gives the states in which a later write takes away what a stake put there, and those in which we cannot tell.
func (c comparer) undoes(later *merge.Write, s *stake) (lost, unknown state.Guard) {
	both := s.guard.And(later.Survives)
	switch {
	case s.write.Action == result.Delete:
		if later.Partial {
			both = both.And(s.write.Survives)
		}
		return both.And(statesOf(later.Gives)), state.Never
	case later.Partial:
		return both.And(s.write.Survives).And(c.cutsOut(later, s.write)), state.Never
	}
	outcome := c.texts(slices.Concat(later.Gives, c.entry.Variants))
	same, unknown := agree(c.texts(s.values), outcome)
	if s.write.Partial {
		// A change to part of a value is safe in any value that has its new parts.
		some, missing := state.Never, state.Never
		for _, piece := range c.pieces(s.write) {
			some, missing = some.Or(piece.guard), missing.Or(piece.guard.Without(holding(outcome, piece.text)))
		}
		same = same.Or(some.Without(missing))
	}
	both = both.Without(same)
	return both.Without(unknown), both.And(unknown)
}

// cutsOut holds where a change to part of a value drops a piece of an earlier write for good.
func (c comparer) cutsOut(later, earlier *merge.Write) state.Guard {
	cut, pieces, final := state.Never, c.pieces(earlier), c.texts(c.entry.Variants)
	for _, value := range later.Gives {
		before, after := c.texts(previous(value)), c.texts([]merge.Variant{value})
		for _, piece := range pieces {
			kept := holding(after, piece.text).Or(holding(final, piece.text))
			if value.Hidden != nil && later.Field != "" && later.Field == earlier.Field {
				// Without the base text the parts only pile up, but one field cannot hold two of them.
				kept = state.Never
				if last := len(value.Fragments) - 1; last >= 0 && later.Value.Value != "" && strings.Contains(tidyScript(value.Fragments[last].Value), piece.text) {
					kept = state.Always
				}
			}
			cut = cut.Or(piece.guard.And(holding(before, piece.text)).Without(kept))
		}
	}
	return cut
}
