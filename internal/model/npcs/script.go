package npcs

import (
	"cmp"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Script is one variant of one schedule entry.
type Script struct {
	NPC     *NPC
	Entry   *merge.Entry
	Variant *merge.Variant
	// Text and Parsed are empty where the text is not at hand, and Parsed for a replacement entry.
	Text   source.Text
	Parsed *schedule.Script
	// Runs holds where the game enters the script, or takes a place from a replacement entry.
	// For an Unused script it holds wherever the variant does, or nowhere if another form of the same text runs.
	Runs state.Guard
	// Unused marks a script that no state runs.
	Unused bool
	// Fragments are the known stops of a base or computed script whose whole text is not at hand, each as a script.
	Fragments []*Script
	// IsFragment marks one of those.
	IsFragment bool

	stops map[*schedule.WrittenStop]state.Guard
	// fails holds where the day is lost at one of the script's own parts.
	fails state.Guard
}

// IsReplacement reports whether a key holds a place for a closed location, and no script.
func IsReplacement(key string) bool { return strings.HasSuffix(strings.ToLower(key), "_replacement") }

func (n *NPC) newScript(entry *merge.Entry, variant *merge.Variant) *Script {
	script := &Script{NPC: n, Entry: entry, Variant: variant}
	n.Cast.World.Budget.Spend(1, budget.Key+budget.Units(len(variant.Text.Value))*budget.ParsedByte, variant.Last().Key)
	if variant.Hidden == nil && variant.Gap == nil {
		if script.Text = variant.Text; !IsReplacement(entry.Key) {
			if script.Parsed = variant.Parsed; script.Parsed == nil {
				script.Parsed = schedule.Parse(n.Cast.Version, script.Text.Value)
			}
		}
	}
	return script
}

// Overwritten parses the scripts that edits write and later ones always replace. They are Unused.
func (n *NPC) Overwritten() []*Script {
	var scripts []*Script
	for _, entry := range n.Asset.Entries {
		for _, write := range entry.Writes {
			if write.Survives != state.Never || write.Partial || write.By == nil || !write.By.Pack.Checked {
				continue
			}
			for i := range write.Gives {
				if script := n.newScript(entry, &write.Gives[i]); script.Parsed != nil {
					script.Unused, script.Runs = true, script.Variant.Guard
					scripts = append(scripts, script)
				}
			}
		}
	}
	return scripts
}

// knownParts gives the stops that are at hand in a script whose whole text is not.
func knownParts(variant *merge.Variant) []source.Text {
	if variant.Gap == nil || variant.Hidden != nil {
		return variant.Fragments
	}
	return slices.DeleteFunc(variant.Text.Split("/"), func(part source.Text) bool {
		return merge.HasGap(part.Value) || strings.TrimSpace(part.Value) == ""
	})
}

func (s *Script) addFragments() {
	for _, text := range knownParts(s.Variant) {
		// Game 1.5 would pass over a script of one stop, which this is not.
		fragment := &Script{NPC: s.NPC, Entry: s.Entry, Variant: s.Variant, Text: text, Runs: s.Runs, Unused: s.Unused, IsFragment: true}
		if fragment.Parsed = schedule.Parse(schedule.V16, text.Value); fragment.Parsed.Command.Kind == schedule.NoCommand && !IsReplacement(s.Entry.Key) {
			s.Fragments = append(s.Fragments, fragment)
		}
	}
}

// StopRuns holds where a stop is part of the NPC's day. In a script that never gets to its end
// it holds where the script fails, so that mending one fault does not reveal the next.
func (s *Script) StopRuns(stop *schedule.WrittenStop) state.Guard {
	if s.stops == nil {
		return s.Fails()
	}
	return s.stops[stop]
}

// Fails holds where the game gets past the script's command and then loses the day in it.
// For a script in which that never happens, it is Runs.
func (s *Script) Fails() state.Guard { return cmp.Or(s.fails, s.Runs) }

// Span is where a stretch of the script was written. It is zero for the base game's text.
func (s *Script) Span(at schedule.Range) source.Span { return s.Text.SpanOf(at.Start, at.End) }

// Author is the write that put a stretch of text into the script.
func (s *Script) Author(at source.Span) *merge.Write {
	writes := s.Variant.Writes
	if at.IsZero() {
		return writes[0]
	}
	for _, write := range slices.Backward(writes) {
		if write.By != nil && (write.By.Span.Contains(at) || !write.Partial && write.Value.Span().Contains(at)) {
			return write
		}
	}
	// The text comes from a token's definition, elsewhere in a pack.
	for _, write := range slices.Backward(writes) {
		if pack := write.Pack(); pack != nil && strings.Contains(write.Value.Value, "{{") && slices.Contains(pack.Files(), at.File) {
			return write
		}
	}
	return writes[len(writes)-1]
}

func (s *Script) asEntry() schedule.Entry {
	entry := schedule.Entry{Key: s.Entry.Key, Text: s.Text.Value, Script: s.Parsed}
	if hidden := s.Variant.Hidden; hidden != nil {
		entry.Hidden, entry.Summary, entry.Place = true, hidden.Summary, hidden.Place
	}
	if s.Variant.Gap != nil {
		entry.Hidden, entry.Place, entry.Summary.Bed = true, nil, nil
	}
	return entry
}
