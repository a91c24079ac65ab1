package festival

import (
	"fmt"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// JoinedEntries is an addition to a list with no slash before it.
var JoinedEntries = &check.Rule{
	ID:       "joined-festival-entries",
	Severity: diag.Error,
	Summary:  "A patch adds to a festival's list with no slash, so two entries run together.",
	Doc: "Without `\"Delimiter\": \"/\"` the new entry becomes part of the one before it, and usually neither NPC is at the festival. " +
		"It is a warning while the list is empty, since it breaks as soon as another mod writes to the list first.",
	Bad:  `{ "Operation": "Append", "Target": ["Entries", "Set-Up_additionalCharacters"], "Value": "Wren 27 63 down" }`,
	Good: `{ "Operation": "Append", "Target": ["Entries", "Set-Up_additionalCharacters"], "Value": "Wren 27 63 down", "Delimiter": "/" }`,
	Run: eachFestival(func(p *checker, f *festivals.Festival) {
		for _, text := range f.Texts() {
			for _, join := range text.Joins {
				if added, ok := soundEntry(join.Added); ok {
					scenesReading(f, text.Key, func(s *festivals.Scene, read state.Guard) { p.reportJoin(s, join, added, read) })
				}
			}
		}
	}),
}

func (p *checker) reportJoin(s *festivals.Scene, join festivals.Join, added festivals.Entry, read state.Guard) {
	c := about(join.Added.By, added.Whole.Span(), added.NPC, join.Guard.And(read)).
		Say("%s's entry for %s is added to the list with no slash", added.NPC, sceneName(s)).WithHelp(`give this text operation "Delimiter": "/"`)
	if join.Onto == nil {
		c.Cause = "alone"
		p.Report(c.LowerTo(diag.Warning).WithEffect("none while the list is empty; once another mod writes to it first, the two entries run together and both NPCs are missing"))
		return
	}
	onto, _ := join.Onto.Entry()
	c = c.Say("%s, and runs into %s", c.Message, check.Quote(onto.Whole.Value))
	var missing []string
	for _, npc := range []string{added.NPC, onto.NPC} {
		if absent := p.absent(s, npc); c.Runs.And(c.Fault).Overlaps(absent) && !slices.Contains(missing, npc) {
			c.Fault, missing = c.Fault.And(absent), append(missing, npc)
		}
	}
	if c = c.WithEffect("the festival goes without %s", state.List(missing, "and")); len(missing) == 0 {
		c = c.LowerTo(diag.Warning).WithEffect("the game does not read the entry as it is meant")
	}
	if p.IsChecked(c) {
		p.Report(c.Also(join.Onto.Pack(), onto.Whole.Span(), "that entry is written here"))
		return
	}
	own := about(join.Onto.By, onto.Whole.Span(), onto.NPC, c.Runs)
	own.Fault, own.Effect, own.Cause = c.Fault, c.Effect, join.Added.Pack().ID
	p.Report(own.LowerTo(diag.Warning).Say("%s adds to the list for %s with no slash, and runs into this entry", join.Added.Pack().Name, sceneName(s)).
		WithHelp("put a slash on that side of your entry, and tell that mod's author").Also(join.Added.Pack(), c.Span, "it adds its entry here"))
}

// ReplacedList is an item of Entries that drops other mods' NPCs.
var ReplacedList = &check.Rule{
	ID:       "replaced-festival-list",
	Severity: diag.Warning,
	Summary:  "A patch sets a festival's whole list, and another mod's NPCs are lost from it.",
	Doc:      "All mods share one list for each phase. `Entries` replaces what the mods before it added. An `Append` operation keeps that, and creates the key if it is missing.",
	Bad:      `"Entries": { "Set-Up_additionalCharacters": "Wren 27 63 down" }`,
	Good: `"TextOperations": [` + "\n" +
		`  { "Operation": "Append", "Target": ["Entries", "Set-Up_additionalCharacters"], "Value": "Wren 27 63 down", "Delimiter": "/" }` + "\n]",
	Run: eachFestival(func(p *checker, f *festivals.Festival) {
		for _, text := range f.Texts() {
			for _, loss := range text.Losses {
				if lost, ok := soundEntry(loss.Lost); ok && check.AreRivals(loss.By.Pack, loss.Lost.Pack()) {
					scenesReading(f, text.Key, func(s *festivals.Scene, read state.Guard) { p.reportLoss(s, loss, lost, read) })
				}
			}
		}
	}),
}

func (p *checker) reportLoss(s *festivals.Scene, loss festivals.Loss, lost festivals.Entry, read state.Guard) {
	winner, loser := loss.By.Pack, loss.Lost.Pack()
	c := about(loss.By, loss.Key, lost.NPC, loss.Guard.And(read)).Also(loser, lost.Whole.Span(), "%s is listed here", lost.NPC).
		WithHelp(`add your entries with an "Append" text operation and "Delimiter": "/", in place of Entries`)
	if !winner.Checked {
		c = about(loss.Lost.By, lost.Whole.Span(), lost.NPC, c.Runs).Also(winner, loss.Key, "%s sets the list here", winner.Name).
			WithHelp(`give this patch "Priority": "Late", so that it comes after that mod's`)
		c.Cause = winner.ID + s.Festival.ID
	}
	c.Fault = p.absent(s, lost.NPC)
	p.Report(c.Say("%s sets the whole list for %s, after %s has added to it", winner.Name, sceneName(s), loser.Name).WithEffect("%s is not there", lost.NPC))
}

// YearGap is an entry that only the plain list has.
var YearGap = &check.Rule{
	ID:       "festival-year-gap",
	Severity: diag.Warning,
	Summary:  "An NPC is only in a festival's plain list, which is unread in even years once any mod adds the `_y2` list.",
	Doc: "The plain list serves every year until some mod creates the key that ends in `_y2`. From then on the game reads only that one in even years, for all mods. " +
		"Write to both lists. The map differs in even years, so the tile may have to differ too. " +
		"It is a note, once for each pack, while no given mod has the `_y2` list. A pack that writes to both is taken to mean its absences.",
	Bad: `{ "Operation": "Append", "Target": ["Entries", "Set-Up_additionalCharacters"], "Value": "Wren 27 63 down", "Delimiter": "/" }`,
	Good: `{ "Operation": "Append", "Target": ["Entries", "Set-Up_additionalCharacters"], "Value": "Wren 27 63 down", "Delimiter": "/" },` + "\n" +
		`{ "Operation": "Append", "Target": ["Entries", "Set-Up_additionalCharacters_y2"], "Value": "Wren 27 63 down", "Delimiter": "/" }`,
	Run: eachScene(func(p *checker, s *festivals.Scene) {
		plain := s.Festival.Text(s.ListKey())
		if plain == nil {
			return
		}
		for _, piece := range plain.Pieces {
			if entry, ok := soundEntry(piece); ok && piece.By != nil && piece.By.Pack.Checked {
				p.checkYears(s, piece, entry)
			}
		}
	}),
}

func (p *checker) checkYears(s *festivals.Scene, piece *festivals.Piece, entry festivals.Entry) {
	c := about(piece.By, entry.Whole.Span(), entry.NPC, piece.Guard.And(s.Guard))
	forms := s.Festival.YearKeys(s.ListKey())
	if len(forms) == 1 {
		even := festivals.VariantKey(s.ListKey(), 2)
		c.Fault, c.Cause = p.Festivals.CanAttend(entry.NPC), "alone"
		if year := p.World.Space.Year; c.Runs.Overlaps(year.Where(func(i int) bool { return year.Number(i)%2 == 0 })) {
			p.Report(c.LowerTo(diag.Note).Say("%s is listed for %s only in the plain list", entry.NPC, sceneName(s)).
				WithEffect("none yet; once another mod adds the list for even years, %s is missing in those years", entry.NPC).
				WithHelp("append the entry to %s too", check.Quote(even)))
		}
		return
	}
	for _, form := range forms[1:] {
		c.Fault, c.Cause = form.Guard.And(p.absent(s, entry.NPC)), s.Festival.ID
		pieces := s.Festival.Text(form.Key).Pieces
		p.World.Budget.Spend(len(pieces), 4*budget.Step, c.Span)
		if !c.Runs.Overlaps(c.Fault) || writesTo(pieces, piece.Pack()) {
			continue
		}
		bad := c.Runs.And(c.Fault)
		i := slices.IndexFunc(pieces, func(other *festivals.Piece) bool { return other.By != nil && other.Guard.Overlaps(bad) })
		if i < 0 {
			continue
		}
		other, added := pieces[i], state.Never
		for _, theirs := range pieces[i:] {
			if theirs.Pack() == other.Pack() {
				added = added.Or(theirs.Guard)
			}
		}
		c.Fault = c.Fault.And(added)
		p.Report(c.Say("%s is listed for %s only in the plain list, and %s adds the list %s", entry.NPC, sceneName(s), other.Pack().Name, check.Quote(form.Key)).
			WithEffect("%s is missing in %s", entry.NPC, yearsOf(form.Variant, len(forms))).WithHelp("append the entry to %s too", check.Quote(form.Key)).
			Also(other.Pack(), other.Key.Span(), "%s adds that list here", other.Pack().Name))
	}
}

func writesTo(pieces []*festivals.Piece, pack *merge.Pack) bool {
	return slices.ContainsFunc(pieces, func(piece *festivals.Piece) bool { return piece.Pack() == pack })
}

func yearsOf(variant, cycle int) string {
	if cycle == 2 {
		return "even years"
	}
	return fmt.Sprintf("years %d, %d and so on", variant, variant+cycle)
}
