package check

import (
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
)

// isPastOurLimit tells what only schedlint refuses from what the game refuses. The readers' errors
// reach a problem as text, so each of their limits names itself with these words.
func isPastOurLimit(problem merge.Problem) bool {
	return strings.Contains(problem.Message, "schedlint's limit")
}

// notChecked rewords a refusal that is ours, so that it does not blame the game.
func notChecked(c Claim, kind contentpatcher.ProblemKind) Claim {
	var part string
	switch kind.Lost() {
	case "mod", "pack", "patch", "token", "location":
		part = "this " + kind.Lost()
	case "edit":
		part = "this change"
	default:
		part = "this file"
	}
	return c.effect("%s was not checked; the limit is schedlint's own, and the game may well read it", part).
		help("make it smaller or simpler so that it can be checked, or accept this finding")
}
