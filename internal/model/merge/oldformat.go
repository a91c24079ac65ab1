package merge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/sjson"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// A 1.x pack sees Data/Characters (as Data/NPCDispositions) and Data/Locations as rows of text.

// setRow applies one item of Entries to such an asset.
func (e editor) setRow(key string, member contentpatcher.Member) {
	if member.Value.Kind != source.Null {
		e.mergeRows(key, e.memberWrite(member), e.within(e.scope.expand(member.Value.Text)))
	} else if e.editsDispositions(e.Asset) && !record.SurvivesDispositionRemoval(key) {
		e.remove(key, member)
	}
}

// mergeRows merges each form of a row into the entry, or makes a new entry from it.
func (e editor) mergeRows(key string, write *Write, rows []Expansion) {
	var created []Variant
	for _, row := range rows {
		if row.Guard = row.Guard.Without(e.asset.Has(key)); row.Guard.Possible() {
			if variant, ok := e.newFromRow(key, row); ok {
				created = append(created, variant)
			}
		}
	}
	if e.asset.Entry(key) == nil && len(created) == 0 {
		return
	}
	e.asset.entry(key).update(write, func(old Variant) ([]Variant, bool) {
		return e.changeRow(old, rows, func(_ Expansion, row source.Text) (source.Text, bool) { return row, true })
	}, created)
}

func (e editor) newFromRow(key string, row Expansion) (Variant, bool) {
	if e.editsDispositions(e.Asset) {
		return e.mergeRow(Variant{Expansion: Expansion{Guard: row.Guard, Gap: row.Gap}}, row.Text)
	}
	row.Text, row.Gap = source.StandingFor(newLocation("Maps/"+key, nil), row.Text.Span()), nil
	return Variant{Expansion: row}, key != "Farm" && key != "Default" && !strings.HasPrefix(key, "Farm_")
}

func (e editor) mergeRow(old Variant, row source.Text) (Variant, bool) {
	next, failure := record.FromDisposition(old.Text.Value, row.Value)
	if failure != nil {
		e.fail(failure.Kind, old.Guard, row.Span(), "", fmt.Sprintf("a row of %s is skipped: %s", DispositionsAsset, failure.Message), "")
		return old, false
	}
	old.Text = source.StandingFor(e.asset.trim(next), row.Span())
	return old, true
}

// changeRow shows a character as its row, changes that, and merges it back. A location's row holds nothing that matters.
func (e editor) changeRow(old Variant, forms []Expansion, change func(old Expansion, value source.Text) (source.Text, bool)) ([]Variant, bool) {
	if !e.editsDispositions(e.Asset) || old.Gap != nil && old.Gap.PastLimit {
		return nil, false
	}
	var out []Variant
	changed := false
	for _, form := range forms {
		next := old
		if next.Guard = old.Guard.And(form.Guard); !next.Guard.Possible() {
			continue
		}
		shown := Expansion{Guard: next.Guard, Text: source.Plain(record.ToDisposition(old.Text.Value))}
		if row, ok := change(shown, form.Text); ok {
			next, _ = e.mergeRow(next, row)
			changed = changed || next.Text.Value != old.Text.Value
		}
		out = append(out, next)
	}
	return out, changed
}

// loadOldFormat merges a loaded file of rows into the base entries.
func (a *Asset) loadOldFormat(file LoadedFile, rows []source.Pair) {
	e := editor{file.By, a, file.Wins}
	if file.Wins == state.Never {
		return
	}
	listed := map[string]bool{}
	for _, row := range rows {
		listed[row.Key.Value] = true
		write := e.newWrite(row.Key.Span(), row.Value)
		write.Action = result.Load
		e.mergeRows(row.Key.Value, write, []Expansion{{Guard: file.Wins, Text: row.Value}})
	}
	for _, entry := range a.Entries {
		if !listed[entry.Key] && e.editsDispositions(e.Asset) && !record.SurvivesDispositionRemoval(entry.Key) {
			write := e.newWrite(e.FromFile.Text.Span(), source.Text{})
			write.Action = result.Delete
			entry.replace(write, nil)
		}
	}
}

func newLocation(mapPath string, formerNames []string) string {
	// These paths are fixed and valid, so sjson cannot fail.
	entry, _ := sjson.Set("{}", "CreateOnLoad.MapPath", mapPath)
	if len(formerNames) > 0 {
		entry, _ = sjson.Set(entry, "FormerLocationNames", formerNames)
	}
	return entry
}

// CustomLocation is an item of CustomLocations that the game accepts. It supplies the map Maps/<Name>.
type CustomLocation struct {
	contentpatcher.CustomLocation
	// By stands for the item as a patch that is active wherever its pack is installed.
	By *Application
}

// claimCustomLocations accepts the items whose names, old or new, nothing else claims.
func (w *World) claimCustomLocations() {
	names := func(location contentpatcher.CustomLocation) []string {
		return append([]string{location.Name.Value}, location.LegacyNames...)
	}
	claims := map[string][]*Pack{}
	for _, pack := range w.Packs {
		for _, location := range pack.CustomLocations {
			for _, name := range names(location) {
				claims[strings.ToLower(name)] = append(claims[strings.ToLower(name)], pack)
			}
		}
	}
	for _, pack := range w.Packs {
		for _, location := range pack.CustomLocations {
			patch := &Patch{
				Patch: &contentpatcher.Patch{Pack: pack.Pack, Action: contentpatcher.EditData, Span: location.Name.Span()},
				Pack:  pack, Body: &contentpatcher.Body{Priority: earlyPriority}, Reached: pack.Present, read: true,
			}
			by := &Application{Patch: patch, Asset: LocationsAsset, Guard: pack.Present, scope: patch.outerScope()}
			for _, name := range names(location) {
				claimants := slices.Clone(claims[strings.ToLower(name)])
				own := slices.Index(claimants, pack)
				for _, rival := range slices.Delete(claimants, own, own+1) {
					by.refuse(contentpatcher.Problem{
						Kind: contentpatcher.LocationDuplicateName, Span: location.Name.Span(), Location: location.Name.Value,
						Message:    fmt.Sprintf("the location name %q is also claimed by %s, so neither location is added", name, rival.Name),
						Suggestion: "start the name with your mod's ID",
					}, rival.Present, "")
					by.Guard = by.Guard.Without(rival.Present)
				}
			}
			if by.Guard != state.Never {
				w.CustomLocations = append(w.CustomLocations, CustomLocation{location, by})
			}
		}
	}
}

// CustomLocations are added before the packs' own edits of this priority.
const earlyPriority = -1000

func (a *Asset) addCustomLocations() {
	for _, location := range a.world.CustomLocations {
		name := location.Name
		e := editor{location.By, a, location.By.Guard.Without(a.Has(name.Value))}
		if e.where != state.Never {
			text := source.StandingFor(newLocation("Maps/"+name.Value, location.LegacyNames), name.Span())
			a.entry(name.Value).replace(e.newWrite(name.Span(), text), []Variant{{Expansion: Expansion{Guard: e.where, Text: text}}})
		}
	}
}
