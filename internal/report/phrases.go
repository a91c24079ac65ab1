package report

import (
	"schedlint/internal/diag"
	"schedlint/internal/result"
	"schedlint/internal/source"
)

// GameData names the base data that was used, as every report does.
func GameData(game result.Game) string { return gameData(game) }

// Place is "file:line:column", as in every report.
func Place(span source.Span) string { return place(span) }

// SetFlags writes a witness as flags that can be pasted into a shell.
func SetFlags(witness []diag.Setting) string { return setFlags(witness) }
