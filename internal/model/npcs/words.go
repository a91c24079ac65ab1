package npcs

import (
	"strings"

	"schedlint/internal/format/source"
	"schedlint/schedule"
)

// Slice is a stretch of the script's text.
func (s *Script) Slice(at schedule.Range) source.Text {
	return s.Text.Slice(at.Start, at.End)
}

// HoldsRawToken reports whether part of a script has a token that nothing fills in, which token-in-loaded-file reports.
func (s *Script) HoldsRawToken(at schedule.Range) bool {
	return strings.Contains(s.Text.Value[at.Start:at.End], "{{")
}
