package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// Some changes reach into days that we cannot see: those of a mod that was not given, and the game's own
// where their text is not at hand. This file finds such changes, so that the report does not call them none.

// patchWords is a patch as written, apart from its layout.
func patchWords(patch *merge.Patch) string {
	return strings.Join(strings.Fields(patch.Span.Content()), "")
}

// editsOfUnseen gives, by their words, the checked patches that edit something which no given mod has.
func (v *Version) editsOfUnseen() map[string]string {
	w, edits := v.cast.World, map[string]string{}
	add := func(patch *merge.Patch, name string) {
		if patch.Pack.Checked && len(mods.UnseenMods(w, patch)) > 0 {
			edits[name+patchWords(patch)] = name
		}
	}
	for _, asset := range w.Merged() {
		if asset.Exists != state.Never || !merge.IsCore(asset.Name) {
			continue
		}
		_, isSchedule := merge.InFolder(asset.Name, merge.SchedulesFolder)
		for _, edit := range asset.Edits {
			// Whole keys of such a schedule are compared like any others.
			if data := edit.Body.Data; !isSchedule || len(data.Fields)+len(data.TextOperations) > 0 {
				add(edit.Patch, asset.Name)
			}
		}
	}
	for _, problem := range w.Problems {
		if problem.Patch != nil && problem.Key != "" && merge.IsCore(problem.Asset) {
			add(problem.Patch, problem.Asset+":"+problem.Key)
		}
	}
	return edits
}

func (c *comparison) listEditsOfUnseen() {
	old, new := c.old.editsOfUnseen(), c.new.editsOfUnseen()
	all := maps.Clone(old)
	maps.Copy(all, new)
	for _, words := range slices.Sorted(maps.Keys(all)) {
		if old[words] != new[words] {
			c.cannotCompare(diag.AbsentMod, all[words], source.Span{}, "patches have changed that edit what another mod has", withRemedy)
		}
	}
}

// listUnwalkedBase says so if the game's maps differ, and its own scripts are not at hand to walk on them.
func (c *comparison) listUnwalkedBase() {
	w := c.new.cast.World
	if !c.new.cast.LacksBaseText() {
		return
	}
	for _, name := range c.new.cast.Locations() {
		if w.Asset(merge.LocationsAsset).Entry(name).Writes[0].By == nil && c.mapDiffers(name) {
			c.cannotCompare(diag.BaseText, name, source.Span{}, "these maps have changed, and the game's own scripts are not at hand to walk on them", gameRemedy)
		}
	}
}

// mapDiffers compares the patches of a location's map as written, and its tiles and exits on a new game.
func (c *comparison) mapDiffers(name string) bool {
	old, new := c.old.maps.Location(name), c.new.maps.Location(name)
	if old == nil || new == nil || len(old.Packs())+len(new.Packs()) == 0 {
		return false
	}
	samePatch := func(a, b *merge.Application) bool { return patchWords(a.Patch) == patchWords(b.Patch) }
	if !slices.EqualFunc(old.Patches(state.Guard.Possible), new.Patches(state.Guard.Possible), samePatch) {
		return true
	}
	newGame := state.Assignment{}.Meets
	before, after := old.LayoutIn(newGame), new.LayoutIn(newGame)
	if before == nil || after == nil {
		return (before == nil) != (after == nil)
	}
	sameExit := func(a, b gamemap.Exit) bool { return a.Exit == b.Exit }
	if before.Bounds() != after.Bounds() || !slices.EqualFunc(before.Exits(), after.Exits(), sameExit) {
		return true
	}
	oldTiles, newTiles := before.Grid(newGame), after.Grid(newGame)
	for at := range tilemap.Points(after.Bounds()) {
		if oldTiles.At(at) != newTiles.At(at) {
			return true
		}
	}
	return false
}

// placesDiffer reports whether the keys from which other scripts take a place differ: the bed, and the replacements.
func (p *pair) placesDiffer() bool {
	places := func(v *Version, npc *villager) map[string]state.Guard {
		found := map[string]state.Guard{}
		for _, script := range npc.Scripts {
			if key := strings.ToLower(script.Entry.Key); key == "default" || key == "spring" || npcs.IsReplacement(key) {
				words := fmt.Sprint(key, script.Variant.Hidden != nil, schedule.Summarize(npc.Cast.Version, script.Text.Value).Bed)
				if npcs.IsReplacement(key) {
					words += script.Text.Value
				}
				found[words] = found[words].Or(v.common(script.Variant.Guard))
			}
		}
		return found
	}
	return !maps.Equal(places(p.old, p.before), places(p.new, p.after))
}
