package summary

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// describeMerge fills in what was merged: the game, the packs, and each key's history.
func describeMerge(p *check.Pass, out *result.Result) {
	w := p.World
	out.Game = result.Game{Version: w.Game.Version().String(), Source: w.Game.Source(), Notices: w.Game.Notices()}
	for _, mod := range slices.Concat(w.Loaded, w.Mods) {
		if mod.IsPack() && !slices.ContainsFunc(out.Packs, func(pack result.Pack) bool { return pack.Path == mod.Path }) {
			out.Packs = append(out.Packs, result.Pack{ID: mod.ID, Name: mod.Name, Version: mod.Version, Path: mod.Path, Checked: w.IsChecked(mod)})
		}
	}
	for _, mod := range slices.Concat(w.Mods, w.With) {
		for _, file := range mod.Files() {
			out.Files = append(out.Files, result.PackFile{Pack: mod.ID, File: file})
		}
	}
	used := map[*merge.Entry]bool{}
	for _, l := range p.Used.Lines() {
		if l.HasColon {
			used[w.Asset(l.Asset.Value).Entry(l.Key.Value)] = true
		}
	}
	words := map[*merge.Patch]string{}
	for _, asset := range w.Merged() {
		if described := describeAsset(asset, used, words); len(described.Entries) > 0 && asset.Touched() {
			out.Assets = append(out.Assets, described)
		}
	}
}

// LeftOut describes the packs among some mods that are not among the merged ones.
func LeftOut(merged []result.Pack, mods []*contentpatcher.Mod) (left []result.Pack) {
	for _, mod := range mods {
		if mod.IsPack() && !slices.ContainsFunc(merged, func(pack result.Pack) bool { return pack.Path == mod.Path }) {
			left = append(left, result.Pack{ID: mod.ID, Name: mod.Name, Version: mod.Version, Path: mod.Path})
		}
	}
	return left
}

// describeAsset lists all keys of a schedule, the keys that packs change in the other core assets,
// and elsewhere only those that stops use.
func describeAsset(asset *merge.Asset, used map[*merge.Entry]bool, words map[*merge.Patch]string) result.Asset {
	described := result.Asset{Name: asset.Name}
	name, isSchedule := merge.InFolder(asset.Name, merge.SchedulesFolder)
	if lines, ok := merge.InFolder(asset.Name, merge.LinesFolder); ok {
		name = lines
	}
	described.NPC = name
	structured := record.For(asset.Name) != nil
	for _, entry := range asset.Entries {
		changed := entry.Writes[len(entry.Writes)-1].By != nil || entry.Present != state.Always
		if !isSchedule && (!changed || !merge.IsCore(asset.Name) && !used[entry]) {
			continue
		}
		history := result.Entry{Key: entry.Key}
		for _, write := range entry.Writes {
			history.Writes = append(history.Writes, describeWrite(write, structured, words)...)
		}
		described.Entries = append(described.Entries, history)
	}
	return described
}

// describeWrite gives a write, after those of its block that it shadows.
func describeWrite(write *merge.Write, structured bool, words map[*merge.Patch]string) []result.Write {
	described := result.Write{Action: write.Action, Partial: write.Partial, Span: write.Key, Value: write.Value.Value, Survives: survival(write)}
	if write.By != nil {
		when, done := words[write.By.Patch]
		if !done {
			when = write.By.ConditionWords()
			words[write.By.Patch] = when
		}
		described.Pack, described.When = write.By.Pack.ID, when
	}
	if structured && write.By != nil && record.For(write.By.Asset) != nil && !write.Partial && strings.HasPrefix(described.Value, "{") {
		described.Value = record.For(write.By.Asset).Project(described.Value)
	}
	var all []result.Write
	for _, lost := range write.Shadowed {
		shadowed := described
		shadowed.Span, shadowed.Value, shadowed.Survives = lost.Key.Span(), lost.Value.Value, result.Never
		all = append(all, shadowed)
	}
	return append(all, described)
}

func survival(write *merge.Write) result.Survival {
	switch {
	case !write.Survives.Possible():
		return result.Never
	case write.Guard.Implies(write.Survives):
		return result.Always
	}
	return result.Sometimes
}
