// Package festival holds the rules about who stands where at a festival.
package festival

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// A checker is a check under way, with what the festival rules share.
type checker struct {
	*check.Pass
	// changed lists the festivals whose data or maps a checked pack changes.
	changed []*festivals.Festival
	// suggested holds the tiles that a finding already offers, so that two are not sent to one.
	suggested map[suggestion]source.Span
}

type suggestion struct {
	festival *festivals.Festival
	main     bool
	tile     image.Point
}

func newChecker(p *check.Pass) *checker {
	c := &checker{Pass: p, suggested: map[suggestion]source.Span{}}
	for _, f := range p.Festivals.All {
		if slices.ContainsFunc(f.Assets(), func(asset string) bool {
			return slices.ContainsFunc(p.World.PatchesFor(asset), func(patch *merge.Patch) bool { return patch.Pack.Checked })
		}) {
			c.changed = append(c.changed, f)
		}
	}
	return c
}

// eachFestival makes the Run of a rule that looks at one festival at a time.
func eachFestival(run func(*checker, *festivals.Festival)) func(*check.Pass) {
	return func(p *check.Pass) {
		c := check.Shared(p, newChecker)
		for _, f := range c.changed {
			run(c, f)
		}
	}
}

// eachScene makes the Run of a rule that looks at one phase on one map at a time.
func eachScene(run func(*checker, *festivals.Scene)) func(*check.Pass) {
	return eachFestival(func(p *checker, f *festivals.Festival) {
		for _, scene := range f.Scenes() {
			run(p, scene)
		}
	})
}

// about starts a claim about some text of a patch. For the base game it is one that is never reported.
func about(by *merge.Application, at source.Span, npc string, runs state.Guard) check.Claim {
	c := check.Claim{Fault: state.Always}
	if by != nil {
		if at.IsZero() {
			at = by.Target.Text.Span()
		}
		c = check.AboutPatch(by, at)
	}
	c.NPC, c.Runs = npc, runs
	return c
}

func aboutEntry(l festivals.Listed) check.Claim {
	return about(l.Piece.By, l.Whole.Span(), l.NPC, l.Guard)
}

func aboutSpot(spot festivals.Spot) check.Claim {
	return about(spot.By, spot.Span, spot.NPC, spot.Guard)
}

// festivalName names a festival as a sentence does: the Luau, but Spirit's Eve.
func festivalName(f *festivals.Festival) string {
	if first, _, _ := strings.Cut(f.Name, " "); strings.HasSuffix(first, "'s") || strings.EqualFold(first, "the") {
		return f.Name
	}
	if f.Name == f.ID {
		return fmt.Sprintf("the festival of %s %d", f.Season, f.Day)
	}
	return "the " + f.Name
}

// sceneName names a festival, or its main phase.
func sceneName(s *festivals.Scene) string {
	if s.Main {
		return "the main event of " + festivalName(s.Festival)
	}
	return festivalName(s.Festival)
}

// absent holds where an NPC could be in a scene, and is known not to be.
func (p *checker) absent(s *festivals.Scene, npc string) state.Guard {
	return s.Guard.And(p.Festivals.CanAttend(npc)).Without(s.Placed(npc)).Without(s.Unsure)
}

// soundEntry reads a piece that would place someone.
func soundEntry(piece *festivals.Piece) (festivals.Entry, bool) {
	entry, ok := piece.Entry()
	return entry, ok && entry.NPC != "" && (entry.Fault == 0 || entry.Fault == festivals.Uncomputed)
}

// scenesReading visits the scenes that read a list, with the states in which they read that form of its key.
func scenesReading(f *festivals.Festival, key string, visit func(*festivals.Scene, state.Guard)) {
	for _, scene := range f.Scenes() {
		if !strings.HasPrefix(key, scene.ListKey()) {
			continue
		}
		for _, form := range f.YearKeys(scene.ListKey()) {
			if form.Key == key {
				visit(scene, form.Guard.And(scene.Guard))
			}
		}
	}
}

// listDoubts records the user's patches that leave part of a festival unknown.
func (p *checker) listDoubts(f *festivals.Festival) {
	for _, doubt := range f.Doubts() {
		if doubt.Pack != nil && doubt.Guard.Overlaps(f.Held) {
			c := check.Claim{Finding: diag.Finding{Span: doubt.Span}, Mod: doubt.Pack.Mod}
			p.Unverified(c, doubt.Code, doubt.Asset, fmt.Sprintf("the spots at %s need %s, and %s", festivalName(f), doubt.Asset, doubt.Reason), check.DoubtRemedy(doubt))
		}
	}
	known := state.Never
	for _, scene := range f.Scenes() {
		if !scene.Main {
			known = known.Or(scene.Guard)
		}
	}
	for _, text := range f.Texts() {
		i := slices.IndexFunc(text.Pieces, func(piece *festivals.Piece) bool {
			return piece.By != nil && piece.By.Pack.Checked && strings.Contains(text.Key, festivals.ListSuffix) && !piece.Guard.Implies(known)
		})
		if i >= 0 {
			c := about(text.Pieces[i].By, text.Pieces[i].Key.Span(), "", state.Always)
			p.Unverified(c, diag.UnreadableMap, f.Asset, fmt.Sprintf("the set-up script of %s leads to no map with its actor layer among those given", festivalName(f)),
				"check the script's changeToTemporaryMap and loadActors, or pass the mod that has the map with --with")
			return
		}
	}
}
