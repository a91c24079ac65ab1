// Package villager holds the rules that ask whether an NPC appears in the game and whether their days work:
// images, homes, game state queries, days with no key, bed, and marriage. They know game 1.6 only.
package villager

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// A checker is a Pass with what the rules of this package share.
type checker struct {
	*check.Pass
	// fields holds, by NPC, the texts of Data/Characters that some rule points at, in the order applied.
	fields map[string][]merge.Field
	// otherSprites holds the NPCs who have a sprite in Appearance. It is nil until one is needed.
	otherSprites map[string]bool
}

// run makes the Run of a rule.
func run(rule func(*checker)) func(*check.Pass) {
	return func(p *check.Pass) {
		if p.Cast.Version != schedule.V15 {
			rule(check.Shared(p, newChecker))
		}
	}
}

func newChecker(p *check.Pass) *checker {
	v := &checker{Pass: p, fields: map[string][]merge.Field{}}
	for _, field := range v.fieldsOf(merge.CharactersAsset, func(f merge.Field) bool {
		return f.Path[0] == "texturename" || f.Path[0] == "home" || f.Is("spouseroom", "mapasset") || f.Is("spousepatio", "mapasset")
	}) {
		v.fields[field.Entry] = append(v.fields[field.Entry], field)
	}
	return v
}

// fieldsOf lists the texts of an asset that pass a test, in the order applied.
func (v *checker) fieldsOf(asset string, wanted func(merge.Field) bool) []merge.Field {
	var fields []merge.Field
	for _, patch := range v.World.PatchesFor(asset) {
		fields = append(fields, patch.Fields(asset, wanted)...)
	}
	slices.SortStableFunc(fields, func(a, b merge.Field) int {
		switch {
		case a.By.Before(b.By):
			return -1
		case b.By.Before(a.By):
			return 1
		}
		return 0
	})
	return fields
}

// survives holds where the game gets a field: no later patch writes it again, or replaces or removes its entry.
// Others are the fields that may do so, in the order applied.
func (v *checker) survives(asset string, field merge.Field, others []merge.Field) state.Guard {
	kept := state.Never
	if entry := v.World.Asset(asset).Entry(field.Entry); entry != nil {
		for _, variant := range entry.Variants {
			if first := variant.Writes[0].By; first == nil || first.Action != field.By.Action || !field.By.Before(first) {
				kept = kept.Or(variant.Guard)
			}
		}
	}
	for _, other := range others {
		if other.Entry == field.Entry && field.By.Before(other.By) && slices.Equal(other.Path, field.Path) {
			kept = kept.Without(other.Guard)
		}
	}
	return kept.And(field.Guard)
}

// eachSpawning visits the records whose NPC is meant to appear, and of which nothing is unknown.
func (v *checker) eachSpawning(visit func(*npcs.Record)) {
	for _, r := range v.Cast.Records() {
		if r.Variant.Gap == nil && r.Spawns.Possible() {
			visit(r)
		}
	}
}

// aboutEntry starts a claim at an NPC's key in Data/Characters, in the states in which the NPC is meant to appear.
func (v *checker) aboutEntry(r *npcs.Record) check.Claim {
	c := check.AboutWrite(v.World.Asset(merge.CharactersAsset), r.Entry, r.Variant.Writes[0])
	c.NPC, c.Key, c.Runs = r.Name, "", r.Spawns
	return c
}

// aboutMember is aboutEntry at the last field that passes a test and gave the record a text, if we can find one.
func (v *checker) aboutMember(r *npcs.Record, text string, wanted func(merge.Field) bool) (check.Claim, *merge.Field) {
	c := v.aboutEntry(r)
	for _, field := range slices.Backward(v.fields[r.Name]) {
		made := slices.ContainsFunc(r.Variant.Writes, func(write *merge.Write) bool { return write.By == field.By })
		if made && wanted(field) && slices.ContainsFunc(field.By.Expand(field.Value), func(e merge.Expansion) bool { return e.Text.Value == text }) {
			c.Mod, c.Patch, c.Span = field.By.Pack.Mod, field.By.Patch, field.Value.Text.Span()
			return c, &field
		}
	}
	return c, nil
}

// aboutField starts a claim about a part of a field's text.
func aboutField(field merge.Field, at source.Span, runs state.Guard) check.Claim {
	if at.IsZero() {
		at = field.Value.Text.Span()
	}
	c := check.AboutPatch(field.By, at)
	if c.Runs = runs; strings.EqualFold(field.By.Asset, merge.CharactersAsset) {
		c.NPC = field.Entry
	}
	return c
}
