package merge

import (
	"strings"
)

// IsPastOurLimit tells what only schedlint refuses from what the game refuses. The readers' errors
// reach a problem as text, so each of their limits names itself with these words.
func (problem Problem) IsPastOurLimit() bool {
	return strings.Contains(problem.Message, "schedlint's limit")
}
