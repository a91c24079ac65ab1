package npcs

import (
	"strings"

	"schedlint/schedule"
	"schedlint/internal/format/source"
)

func (script *Script) Slice(at schedule.Range) source.Text {
	return script.Text.Slice(at.Start, at.End)
}

// HoldsRawToken reports whether part of a script has a token that nothing fills in, which token-in-loaded-file reports.
func (script *Script) HoldsRawToken(at schedule.Range) bool {
	return strings.Contains(script.Text.Value[at.Start:at.End], "{{")
}
