package editor

import (
	"maps"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
)

// Hint is a few words to show inside a script, after a stop.
type Hint struct {
	Offset int
	Text   string
}

// Hints gives the arrival times of the stops that end in a stretch of a document, in order.
func (m *Model) Hints(doc Document, within Range) []Hint {
	follow, forms := doc.Follower(), map[int][]writtenStop{}
	isNear := func(write *merge.Write) bool {
		if write.Key.File != doc.Checked {
			return false
		}
		at, kept := follow(write.Value.Span())
		return !kept || at.Start <= within.End && within.Start <= at.End
	}
	for _, script := range m.scripts {
		if script.Parsed == nil || !slices.ContainsFunc(script.Variant.Writes, isNear) {
			continue
		}
		for _, written := range script.Parsed.Stops {
			stop := writtenStop{script, written}
			if at, kept := follow(stop.ending()); kept && within.Start <= at.End && at.End <= within.End {
				forms[at.End] = append(forms[at.End], stop)
			}
		}
	}
	var hints []Hint
	for _, offset := range slices.Sorted(maps.Keys(forms)) {
		if text := m.hint(m.firstMet(forms[offset])); text != "" {
			hints = append(hints, Hint{offset, text})
		}
	}
	return hints
}

// ending is the last of a stop that stands in the script itself, and not in the definition of a token.
func (s writtenStop) ending() source.Span {
	for _, span := range slices.Backward(s.spans()) {
		if slices.ContainsFunc(s.script.Variant.Writes, func(w *merge.Write) bool { return w.Value.Span().Contains(span) }) {
			return span
		}
	}
	return source.Span{}
}

func (m *Model) hint(stop writtenStop) string {
	d := m.dayOf(stop)
	if d == nil {
		return ""
	}
	switch timed := m.timed(d, stop); {
	case timed == nil || timed.Arrives == 0:
		return ""
	case timed.Leaves.Clock() != stop.Time:
		return "leaves " + timed.Leaves.String() + ", arrives " + timed.Arrives.String()
	default:
		return "arrives " + timed.Arrives.String()
	}
}
