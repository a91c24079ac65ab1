package acceptance

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/result/diag"
	"schedlint/internal/view/explain"
)

// festivalSymptoms says, for each festival rule, how one phase of the day's festival shows its finding.
var festivalSymptoms = map[string]func(explain.Phase, diag.Finding) bool{
	"festival-overlap": func(p explain.Phase, f diag.Finding) bool {
		named := func(other string) bool { return strings.Contains(f.Message+f.Effect, other) }
		return isPlacedBy(p, f) && slices.ContainsFunc(p.Spot.With, named)
	},
	"festival-spot-off-map": func(p explain.Phase, f diag.Finding) bool { return isPlacedBy(p, f) && p.Spot.OffMap },
	"festival-spot-blocked": func(p explain.Phase, f diag.Finding) bool {
		return isPlacedBy(p, f) && strings.Contains(f.Message, fmt.Sprintf("tile %d %d ", p.Spot.X, p.Spot.Y))
	},
	"no-festival-line":         func(p explain.Phase, f diag.Finding) bool { return !p.Main && isPlacedBy(p, f) },
	"malformed-festival-entry": isLeftOut,
	"unknown-festival-npc":     isLeftOut,
	"misspelt-festival-key":    isLeftOut,
	"joined-festival-entries":  isLeftOut,
	"replaced-festival-list":   isLeftOut,
	"festival-year-gap":        isLeftOut,
	"dropped-festival-index":   isLeftOut,
}

func isPlacedBy(p explain.Phase, f diag.Finding) bool {
	return p.Spot != nil && isAbout(f, p.Spot.Span)
}

// isLeftOut holds if the NPC is absent from a phase. Where the fault still waits for another mod, the entry must work.
func isLeftOut(p explain.Phase, f diag.Finding) bool {
	if strings.HasPrefix(f.Effect, "none") {
		return isPlacedBy(p, f)
	}
	return p.Spot == nil && p.Complete
}
