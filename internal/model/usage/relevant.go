package usage

import (
	"slices"
	"strings"
	"unicode"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/game"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/merge"
)

// IsRemark recognises the fields that authors use in place of comments.
func IsRemark(name string) bool {
	lower := strings.ToLower(name)
	return lower == "" || !unicode.IsLetter(rune(lower[0])) && !unicode.IsDigit(rune(lower[0])) ||
		strings.HasPrefix(lower, "comment") || strings.HasPrefix(lower, "note") || lower == "description"
}

// IsTokenName reports whether a key reads as a condition on one of Content Patcher's own tokens.
func IsTokenName(key string) bool {
	return contentpatcher.IsBuiltinToken(strings.TrimSpace(key[:strings.IndexAny(key+"|", "|:")]))
}

// Relevant is the part of the checked packs that schedules depend on.
type Relevant struct {
	// Entries are those of the core assets, and the lines that stops take from other assets.
	Entries []AssetEntry
	// Patches write to them, or would if they applied.
	Patches []*merge.Application
	// Written has each of those patches, and each Include above them, once however often it is copied.
	Written []*merge.Patch
	// lineAssets are the assets that stops take lines from, in lower case.
	lineAssets map[string]bool
}

// An AssetEntry is an entry and the asset that holds it.
type AssetEntry struct {
	Asset *merge.Asset
	*merge.Entry
}

// Relevant gives the entries and patches that schedules depend on.
func (u *Usage) Relevant() *Relevant {
	if u.relevant != nil {
		return u.relevant
	}
	b := &Relevant{lineAssets: map[string]bool{}}
	u.relevant = b
	for _, asset := range u.World.Merged() {
		if merge.IsCore(asset.Name) && len(asset.Loads)+len(asset.Edits) > 0 {
			b.Patches = append(append(b.Patches, asset.Loads...), asset.Edits...)
			for _, entry := range asset.Entries {
				b.Entries = append(b.Entries, AssetEntry{asset, entry})
			}
		}
	}
	u.addOtherLines(b)
	b.Patches = slices.DeleteFunc(b.Patches, func(a *merge.Application) bool { return !a.Pack.Checked })
	seen := map[source.Span]bool{}
	for _, a := range b.Patches {
		for patch := a.Patch; patch != nil; patch = patch.Parent {
			if !seen[patch.Span] {
				seen[patch.Span], b.Written = true, append(b.Written, patch)
			}
		}
	}
	return b
}

func (u *Usage) addOtherLines(b *Relevant) {
	entries, patches := map[*merge.Entry]bool{}, map[*merge.Application]bool{}
	assets := map[string]*merge.Asset{}
	for _, l := range u.Lines() {
		name, key, ok := strings.Cut(l.Text.Value, ":")
		if !ok {
			continue
		}
		if assets[name] == nil {
			assets[name] = u.World.Asset(name)
			b.lineAssets[strings.ToLower(assets[name].Name)] = true
		}
		entry := assets[name].Entry(key)
		if entry == nil || entries[entry] || merge.IsCore(assets[name].Name) {
			continue
		}
		entries[entry], b.Entries = true, append(b.Entries, AssetEntry{assets[name], entry})
		for _, write := range entry.Writes {
			if write.By != nil && !patches[write.By] {
				patches[write.By], b.Patches = true, append(b.Patches, write.By)
			}
		}
	}
}

// AffectsSchedules leaves out the faults of patches for other things, even where they share an asset with schedules.
func (u *Usage) AffectsSchedules(problem merge.Problem) bool {
	patch := problem.Patch
	if patch == nil || patch.Action == contentpatcher.Include {
		return true
	}
	model := record.For(problem.Asset)
	switch {
	case problem.Asset == "":
		return false
	case model != nil && patch.Body == nil && patch.Action == contentpatcher.EditData:
		words := strings.FieldsFunc(patch.Span.Content(), func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.ContainsFunc(words, func(word string) bool { return model.Matters(word) || strings.EqualFold(word, "NPCDispositions") })
	case strings.HasPrefix(strings.ToLower(problem.Asset), strings.ToLower(game.FestivalsFolder)):
		return strings.Contains(patch.Span.Content(), festivals.ListSuffix)
	case merge.IsCore(problem.Asset) || strings.EqualFold(problem.Asset, merge.DispositionsAsset) || u.IsWalkedOn(problem.Asset):
		return true
	}
	return slices.ContainsFunc(u.Lines(), func(l Line) bool {
		asset, key := l.Asset, l.Key
		return strings.EqualFold(contentpatcher.AssetName(asset.Value), problem.Asset) &&
			(patch.Action == contentpatcher.Load || key.Value == problem.Key || problem.Key == "" && strings.Contains(patch.Span.Content(), key.Value))
	})
}
