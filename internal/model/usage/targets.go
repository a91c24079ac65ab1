package usage

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"schedlint/contentpatcher"
	"schedlint/internal/game"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/schedule"
)

// A TargetSlip is a patch with a misspelt Target, and the asset that it is meant for.
type TargetSlip struct {
	Patch *merge.Application
	Meant string
}

// TargetSlips lists the patches with a misspelt Target.
func (u *Usage) TargetSlips() []TargetSlip {
	if u.slips == nil {
		u.slips = []TargetSlip{}
		for _, name := range u.World.Targets() {
			if meant := u.MeantTarget(name); meant != "" {
				for _, a := range u.World.Applications(name) {
					u.slips = append(u.slips, TargetSlip{a, meant})
				}
			}
		}
	}
	return u.slips
}

// MeantTarget gives the core asset that a name is a slip for, or "" if the name is of use as it stands, or like none of them.
func (u *Usage) MeantTarget(name string) string {
	if strings.EqualFold(name, merge.DispositionsAsset) && u.Cast.Version != schedule.V15 {
		return merge.CharactersAsset
	}
	meant := cmp.Or(nearestCore(BareTarget(name)), u.nearestFestival(name))
	if meant == "" || strings.EqualFold(meant, name) || u.World.Game.Has(name) || u.Supplied.HasAsset(name) || u.Relevant().lineAssets[strings.ToLower(name)] {
		return ""
	}
	// An NPC's name may hold dots, and so end like a file's.
	if npc, ok := merge.InFolder(name, merge.SchedulesFolder); ok && u.Cast.NPC(npc).Character != nil {
		return ""
	}
	return meant
}

// nearestFestival gives the game's festival that a name is a slip for, if a patch lists NPCs there and no pack loads it.
func (u *Usage) nearestFestival(name string) string {
	folder, leaf := path.Split(BareTarget(name))
	if !isSlipFor(folder, game.FestivalsFolder) || LocaleSuffix(name) != "" {
		return ""
	}
	meant, patches := game.FestivalsFolder+mods.Squash(leaf), u.World.PatchesFor(name)
	loads := func(patch *merge.Patch) bool { return patch.Action == contentpatcher.Load }
	lists := func(patch *merge.Patch) bool { return strings.Contains(patch.Span.Content(), festivals.ListSuffix) }
	if !u.World.Game.Has(meant) || slices.ContainsFunc(patches, loads) || !slices.ContainsFunc(patches, lists) {
		return ""
	}
	return meant
}

// BareTarget drops what belongs to a file's path and not to an asset's name.
func BareTarget(name string) string {
	if rest, ok := merge.InFolder(name, "Content/"); ok {
		name = rest
	}
	if extension := path.Ext(name); strings.EqualFold(extension, ".json") || strings.EqualFold(extension, ".yaml") {
		name = strings.TrimSuffix(name, extension)
	}
	return strings.TrimSuffix(name, LocaleSuffix(name))
}

// LocaleSuffix gives the end of a name if it is like ".fr-FR".
func LocaleSuffix(name string) string {
	if suffix := path.Ext(name); len(suffix) == len(".fr-FR") && suffix[3] == '-' {
		return suffix
	}
	return ""
}

func nearestCore(name string) string {
	if merge.IsCore(name) {
		return name
	}
	for _, asset := range []string{merge.AnimationsAsset, merge.CharactersAsset, merge.LocationsAsset, merge.FestivalsAsset} {
		if isSlipFor(name, asset) {
			return asset
		}
	}
	folder, leaf := path.Split(name)
	for _, core := range []string{merge.SchedulesFolder, merge.LinesFolder} {
		if isSlipFor(folder, core) {
			return core + leaf
		}
	}
	if slices.Contains([]string{"schedules/", "data/schedules/", "characters/dialogue/schedules/"}, strings.ToLower(folder)) {
		return merge.SchedulesFolder + leaf
	}
	return ""
}

// isSlipFor allows a typo in each of an asset's two parts, or two swapped letters.
func isSlipFor(name, real string) bool {
	const mostEdits = 2
	if len(name) < len(real)-mostEdits || len(name) > len(real)+mostEdits {
		return false
	}
	return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(real)) <= mostEdits
}
