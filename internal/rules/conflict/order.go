package conflict

import (
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
)

// A reason is why the game takes one pack's patch over another's.
type reason int

const (
	byFolder reason = iota
	byDependency
	byPriority
	byAction
	byKeyOrder
)

// whyLater says what puts one patch after another.
func whyLater(p *check.Pass, winner, loser check.Side) reason {
	switch {
	case loser.IsLoad() && !winner.IsLoad():
		return byAction
	case winner.Body.Priority != loser.Body.Priority:
		return byPriority
	case p.Mods.LoadsAfter(winner.Pack, loser.Pack):
		return byDependency
	}
	return byFolder
}

// words follows "and wins".
func (r reason) words(loser *merge.Pack) string {
	switch r {
	case byAction:
		return "because edits apply after every Load"
	case byPriority:
		return "by its higher priority"
	case byDependency:
		return "because a dependency makes it load after " + loser.Name
	}
	return "only by the order of the mods' folders"
}

func (r reason) caveat() string {
	if r != byFolder {
		return ""
	}
	return "; folder order differs between Windows and Linux, so for some players it is the other way round"
}
