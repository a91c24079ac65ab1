package festival

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// MalformedEntry is an entry that the game cannot read.
var MalformedEntry = &check.Rule{
	ID:       "malformed-festival-entry",
	Severity: diag.Error,
	Summary:  "An entry of a festival's list is not `name x y facing`.",
	Doc: "The game logs an error and skips the entry, so the NPC is not at the festival. The facing is required: `up`, `right`, `down`, `left`, or 0 to 3. " +
		"Words after it are ignored. It is a warning if something else places the NPC.",
	Bad:  `"Value": "Wren 27 63"`,
	Good: `"Value": "Wren 27 63 down"`,
	Run: eachFestival(func(p *checker, f *festivals.Festival) {
		p.listDoubts(f)
		for _, scene := range f.Scenes() {
			for _, l := range scene.Listed {
				if l.Fault != 0 && l.Fault != festivals.Uncomputed && !l.Piece.Joined {
					p.reportMalformed(scene, l)
				}
			}
		}
	}),
}

func (p *checker) reportMalformed(s *festivals.Scene, l festivals.Listed) {
	c, entry := aboutEntry(l), fmt.Sprintf("the entry %s for %s", check.Quote(l.Whole.Value), sceneName(s))
	switch l.Fault {
	case festivals.NoFacing:
		c = c.Say("%s has no facing", entry).WithHelp("add up, right, down or left: %s", check.Quote(l.Whole.Value+" down"))
	case festivals.BadFacing:
		c = c.Say("%s has a facing that the game does not know", entry).WithHelp("write up, right, down or left, or a number from 0 to 3")
	default:
		c = c.Say("%s has no x and y after the name", entry).WithHelp(`write "name x y facing", with spaces between them and whole numbers for x and y`)
	}
	if p.Festivals.CanAttend(l.NPC) == state.Never {
		p.Report(c.LowerTo(diag.Warning).WithEffect("the game logs an error, and the entry places nobody"))
		return
	}
	p.reportAbsence(c, s, l.NPC)
}

// reportAbsence reports an entry that the game skips. Where the NPC has another spot, less is lost.
func (p *checker) reportAbsence(c check.Claim, s *festivals.Scene, npc string) {
	absence := c.WithEffect("the game logs an error, and %s is not there", npc)
	if absence.Fault = p.absent(s, npc); c.Runs.Overlaps(absence.Fault) {
		p.Report(absence)
	} else {
		p.Report(c.LowerTo(diag.Warning).WithEffect("the game logs an error, and does not put %s on that tile", npc))
	}
}

// UnknownActor is a listed name that no NPC has.
var UnknownActor = &check.Rule{
	ID:       "unknown-festival-npc",
	Severity: diag.Error,
	Summary:  "A festival's list names an NPC who does not exist.",
	Doc: "The list takes the internal name, with its capital letters and any mod prefix. For any other name the game logs an error and places nobody. " +
		"It is an error if the name is a real one but for capitals or the prefix, and otherwise a warning. " +
		"Put another mod's NPC in a patch with `HasMod`. An NPC who is listed before they are unlocked is not reported.",
	Bad:  `"Value": "wren 27 63 down"`,
	Good: `"Value": "Wren 27 63 down"`,
	Run: eachScene(func(p *checker, s *festivals.Scene) {
		characters := p.World.Asset(merge.CharactersAsset)
		for _, l := range s.Listed {
			if c := aboutEntry(l); l.Fault == 0 && !l.Piece.Joined && p.IsChecked(c) && characters.Has(l.NPC) == state.Never && !p.Supplied.HasKey(l.NPC) {
				p.reportUnknown(c, s, l, characters)
			}
		}
	}),
}

func (p *checker) reportUnknown(c check.Claim, s *festivals.Scene, l festivals.Listed, characters *merge.Asset) {
	if at := l.Name.Span(); !at.IsZero() {
		c.Span = at
	}
	c = c.Say("the list for %s names %s, but no NPC has that internal name", sceneName(s), check.Quote(l.NPC))
	if meant := p.surelyMeant(l, characters); meant != "" {
		c.NPC, c.Cause = meant, l.NPC
		p.reportAbsence(c.WithHelp("write %s", check.Quote(meant)).WithFix(l.Name, meant), s, meant)
		return
	}
	c = c.LowerTo(diag.Warning).WithEffect("the game logs an error, and places nobody there").
		WithHelp(`correct the name; if it is another mod's NPC, move the entry to a patch with "HasMod"`)
	c.NPC = "" // the name is what is missing, and not the owner of some text
	p.ReportMissing(check.Need{
		Claim: c, Kind: "NPC", Setting: "keys", Name: l.NPC, Written: l.Name, In: characters, Known: characters.Keys, ShowsHost: true,
	})
}

// surelyMeant finds the one NPC whose name differs from a listed one only by capitals, a question mark or a mod's prefix.
// An absent mod may have the name as written, unless the NPC is the pack's own.
func (p *checker) surelyMeant(l festivals.Listed, characters *merge.Asset) string {
	written, pack := strings.ToLower(strings.TrimSuffix(l.NPC, "?")), l.Piece.Pack()
	p.World.Budget.Spend(len(characters.Entries), budget.Name, l.Name.Span())
	prefixed := func(long, short string) bool {
		return strings.HasSuffix(long, "_"+short) || strings.HasSuffix(long, "."+short)
	}
	fits := slices.DeleteFunc(characters.Keys(), func(name string) bool {
		lower, own := strings.ToLower(name), characters.Entry(name).Writes[0].Pack() == pack
		switch {
		case lower == written:
			return false
		case own:
			extraPrefix := prefixed(written, lower) && p.Mods.HasOwnPrefix(pack, l.NPC)
			return !prefixed(lower, written) && !extraPrefix
		}
		return !prefixed(lower, written) || p.Mods.MayBeSupplied(l.Piece.By.Patch, l.Guard)
	})
	if len(fits) != 1 {
		return ""
	}
	return fits[0]
}

// NoLine is a listed NPC with nothing of their own to say.
var NoLine = &check.Rule{
	ID:       "no-festival-line",
	Severity: diag.Note,
	Summary:  "An NPC is listed for a festival, and has no line for it.",
	Doc: "An NPC's line is the key of the festival's data that equals their internal name. Without one they say their everyday dialogue, or nothing. " +
		"A key that ends in `_y2` serves only even years.",
	Bad:  `"Entries": { "Wren_y2": "I came for the punch." }`,
	Good: `"Entries": { "Wren": "I came for the punch." }`,
	Run: eachScene(func(p *checker, s *festivals.Scene) {
		for _, spot := range s.Spots {
			if c := aboutSpot(spot); !s.Main && spot.Origin == festivals.FromList && p.IsChecked(c) && !p.Mods.Hosts(spot.Pack()).Found() {
				c.Fault, c.Cause = s.Location.Inside(spot.Tile).Without(s.Festival.Has(spot.NPC)).Without(s.Unsure), spot.NPC
				p.Report(c.Say("%s has no line for %s", spot.NPC, sceneName(s)).WithEffect("%s says the day's ordinary dialogue, or nothing", spot.NPC).
					WithHelp("add the key %s to the Entries of %s", check.Quote(spot.NPC), s.Festival.Asset))
			}
		}
	}),
}
