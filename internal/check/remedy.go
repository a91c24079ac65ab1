package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
)

// A Side is one mod's part in a conflict.
type Side struct {
	*merge.Patch
	At  source.Span
	Key string
}

// IsLoad reports whether the side is a Load patch.
func (s Side) IsLoad() bool { return s.Action == contentpatcher.Load }

// AreRivals reports whether two packs can have a conflict that the user wants to hear of.
func AreRivals(a, b *merge.Pack) bool {
	return a != nil && b != nil && a != b && (a.Checked || b.Checked)
}

// The named priorities are this far apart, around the default of 0.
const PriorityStep = 1000

// Ways joins the ways out that are open.
func Ways(options ...string) string {
	return strings.Join(slices.DeleteFunc(options, func(option string) bool { return option == "" }), "; or, ")
}

// HasPriorities reports whether a pack's Format allows the Priority field.
func HasPriorities(pack *merge.Pack) bool { return !pack.Format.Before(2, 0) }

// PriorityField spells a priority by the names of the low, middle and high ones.
func PriorityField(priority int64, names [3]string) string {
	step := max(-1, min(priority/PriorityStep, 1))
	text := names[step+1]
	if rest := priority - step*PriorityStep; rest > 0 {
		text += fmt.Sprintf(" + %d", rest)
	} else if rest < 0 {
		text += fmt.Sprintf(" - %d", -rest)
	}
	return fmt.Sprintf(`"Priority": %q`, text)
}

// UnlessInstalled is the step that switches a patch of one pack off where another is installed.
func UnlessInstalled(pack, other *merge.Pack, patch string) string {
	condition := fmt.Sprintf(`"HasMod |contains=%s": false`, other.ID)
	if pack.Format.Before(1, 15) {
		condition = fmt.Sprintf(`"HasMod:%s": false`, other.ID)
	}
	step := fmt.Sprintf("add %s to the When of %s", condition, patch)
	if pack.Format.Before(1, 3) {
		step = `set "Format": "1.3.0" and ` + step
	}
	return step
}

// AlwaysMeets reports whether a HasMod condition would leave nothing of a patch, or clash with one that it has.
func (p *Pass) AlwaysMeets(own []Side, other *merge.Pack) bool {
	return p.Mods.Requires(own[0].Pack, other) || slices.ContainsFunc(own, func(s Side) bool { return mods.AsksAbout(s.Patch, other) })
}

// GiveWay says how one pack can leave some keys to another.
func (p *Pass) GiveWay(own []Side, other *merge.Pack, keys string) string {
	lead := "to leave it to " + other.Name + ", "
	switch {
	case p.AlwaysMeets(own, other):
		return lead + "remove " + keys
	case slices.ContainsFunc(own, Side.IsLoad):
		return lead + "move " + keys + " to an EditData patch, and " + UnlessInstalled(own[0].Pack, other, "that patch")
	}
	return lead + UnlessInstalled(own[0].Pack, other, "a patch that holds just "+keys)
}

// OptionalDependency is the step that makes a pack load after another.
func OptionalDependency(other *merge.Pack) string {
	return fmt.Sprintf(`add { "UniqueID": %q, "IsRequired": false } to Dependencies in manifest.json`, other.ID)
}

// lastEdit is the highest priority of some edits, and at least the default.
func lastEdit(sides []Side) (priority int64) {
	for _, s := range sides {
		if !s.IsLoad() {
			priority = max(priority, int64(s.Body.Priority))
		}
	}
	return priority
}

// writersOf lists all of a pack's writes to the keys of some sides. A conflict may be about only the first of them.
func writersOf(asset *merge.Asset, pack *merge.Pack, sides []Side) []Side {
	var writers []Side
	seen := map[*merge.Entry]bool{nil: true}
	for _, s := range sides {
		if entry := asset.Entry(s.Key); !seen[entry] {
			seen[entry] = true
			for _, write := range entry.Writes {
				if write.Pack() == pack {
					writers = append(writers, Side{Patch: write.By.Patch})
				}
			}
		}
	}
	return writers
}

// dispositionsCaveat warns a pack that would lose its NPCs with a newer Format.
func dispositionsCaveat(w *merge.World, pack *merge.Pack) string {
	if slices.ContainsFunc(w.Applications(merge.CharactersAsset), func(a *merge.Application) bool {
		return a.Pack == pack && strings.EqualFold(a.Asset, merge.DispositionsAsset)
	}) {
		return ", which needs its " + merge.DispositionsAsset + " rows written as entries of " + merge.CharactersAsset
	}
	return ""
}

// Overrule says how a pack can have the last word over another, on purpose. Write is the edit that must come last.
func (p *Pass) Overrule(asset *merge.Asset, own, others []Side, write string) string {
	pack, other := own[0].Pack, others[0].Pack
	priority := lastEdit(slices.Concat(others, writersOf(asset, other, others)))
	var steps, fields []string
	switch {
	case p.Mods.LoadsAfter(other, pack):
		// A dependency in return would be a cycle, and SMAPI would load neither mod.
		priority = max(priority+1, PriorityStep, lastEdit(own))
		fields = append(fields, fmt.Sprintf(`"HasMod": %q in its When`, other.ID))
	case !p.Mods.DependsOn(pack, other):
		steps = append(steps, OptionalDependency(other))
	}
	if priority > math.MaxInt32 {
		return "" // no Priority is that high
	}
	if priority > 0 {
		// The further patch must come after the pack's own, too.
		priority = max(priority, lastEdit(writersOf(asset, pack, others)))
		fields = append(fields, PriorityField(priority, [3]string{"Early", "Default", "Late"}))
		if !HasPriorities(pack) {
			steps = append(steps, `move the pack to "Format": "2.0.0"`+dispositionsCaveat(p.World, pack))
		}
	}
	inPlace := len(fields) == 0 && own[0].Key == others[0].Key &&
		!slices.ContainsFunc(own, func(s Side) bool { return s.IsLoad() || s.Body.Priority < 0 })
	if !inPlace || len(steps) == 0 {
		steps = append(steps, write+" in a further EditData patch"+Prefixed(" with ", strings.Join(fields, " and ")))
	}
	return "to overrule " + other.Name + " on purpose, " + strings.Join(steps, ", and ")
}
