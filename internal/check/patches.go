package check

import (
	"iter"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
)

// bearing is the part of the checked packs that schedules depend on.
type bearing struct {
	// entries are those of the core assets, and the lines that stops take from other assets.
	entries []assetEntry
	// patches write to them, or would if they applied.
	patches []*merge.Application
	// written has each of those patches, and each Include above them, once however often it is copied.
	written []*merge.Patch
	// lineAssets are the assets that stops take lines from, in lower case.
	lineAssets map[string]bool
}

type assetEntry struct {
	asset *merge.Asset
	*merge.Entry
}

func (p *Pass) bearing() *bearing {
	if p.bears != nil {
		return p.bears
	}
	b := &bearing{lineAssets: map[string]bool{}}
	p.bears = b
	for _, asset := range p.World.Merged() {
		if merge.IsCore(asset.Name) && len(asset.Loads)+len(asset.Edits) > 0 {
			b.patches = append(append(b.patches, asset.Loads...), asset.Edits...)
			for _, entry := range asset.Entries {
				b.entries = append(b.entries, assetEntry{asset, entry})
			}
		}
	}
	p.addOtherLines(b)
	b.patches = slices.DeleteFunc(b.patches, func(a *merge.Application) bool { return !a.Pack.Checked })
	seen := map[source.Span]bool{}
	for _, a := range b.patches {
		for patch := a.Patch; patch != nil; patch = patch.Parent {
			if !seen[patch.Span] {
				seen[patch.Span], b.written = true, append(b.written, patch)
			}
		}
	}
	return b
}

func (p *Pass) addOtherLines(b *bearing) {
	entries, patches := map[*merge.Entry]bool{}, map[*merge.Application]bool{}
	assets := map[string]*merge.Asset{}
	for _, l := range p.lines() {
		name, key, ok := strings.Cut(l.text.Value, ":")
		if !ok {
			continue
		}
		if assets[name] == nil {
			assets[name] = p.World.Asset(name)
			b.lineAssets[strings.ToLower(assets[name].Name)] = true
		}
		entry := assets[name].Entry(key)
		if entry == nil || entries[entry] || merge.IsCore(assets[name].Name) {
			continue
		}
		entries[entry], b.entries = true, append(b.entries, assetEntry{assets[name], entry})
		for _, write := range entry.Writes {
			if write.By != nil && !patches[write.By] {
				patches[write.By], b.patches = true, append(b.patches, write.By)
			}
		}
	}
}

// aboutText starts a claim about some text of a patch that is wrong whatever the state.
func aboutText(patch *merge.Patch, at source.Span) Claim {
	return aboutPatch(&merge.Application{Patch: patch, Guard: patch.Pack.Present}, at)
}

// writtenMembers yields, repeats included, the keys and values of one field of a patch, read again from its text.
func writtenMembers(patch *contentpatcher.Patch, field string) iter.Seq2[source.Text, source.Text] {
	inFile := func(v source.Value) source.Text {
		at := v.Text().Span()
		return source.StandingFor(v.Str(), source.Span{File: patch.Span.File, Start: patch.Span.Start + at.Start, End: patch.Span.Start + at.End})
	}
	return func(yield func(key, value source.Text) bool) {
		root, _ := source.ParseJSON(source.Decode("", []byte(patch.Span.Content()))) // it has been read once already
		for name, block := range root.Members() {
			if !strings.EqualFold(name.Str(), field) {
				continue
			}
			for key, value := range block.Members() {
				if !yield(inFile(key), inFile(value)) {
					return
				}
			}
		}
	}
}
