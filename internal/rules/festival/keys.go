package festival

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// MisspeltKey is a list under a key that the game never reads.
var MisspeltKey = &check.Rule{
	ID:       "misspelt-festival-key",
	Severity: diag.Error,
	Summary:  "A festival's list has a key that the game does not read.",
	Doc: "The key is the name of the phase's layer and then `_additionalCharacters`, with exactly these capitals. The first phase is `Set-Up`. " +
		"The main phase is `MainEvent`, but `Main-Event` at the Festival of Ice. For even years the key ends in `_y2`; `_y1` is never read, nor `_y3` without `_y2`. " +
		"It is an error if the NPC misses the festival, and a warning if they vanish when the main event starts. Nothing is reported if the right key places them too.",
	Bad:  `"Target": ["Entries", "Set-up_additionalCharacters"]`,
	Good: `"Target": ["Entries", "Set-Up_additionalCharacters"]`,
	Run: eachScene(func(p *checker, s *festivals.Scene) {
		for _, text := range s.Festival.Texts() {
			if len(text.Pieces) == 0 {
				continue
			}
			if meant, years := p.meantKey(s, text.Key); years != state.Never {
				p.reportMisspelt(s, text, meant, years)
			}
		}
	}),
}

// yearEnding finds what an author may write for a year's form of a key.
var yearEnding = regexp.MustCompile(`(?i)[-_ ]*(?:y|year)?[-_ ]*(\d{1,2})\s*$`)

// yearInside finds a year's ending that stands after the layer's name.
var yearInside = regexp.MustCompile(`(?i)_y(\d{1,2})_`)

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// meantKey gives the form of a scene's list that a key is a slip for, and the states in which it was meant to be read.
func (p *checker) meantKey(s *festivals.Scene, key string) (string, state.Guard) {
	stem, variant := key, 1
	if at := yearEnding.FindStringSubmatchIndex(key); at != nil {
		stem = key[:at[0]]
		variant, _ = strconv.Atoi(key[at[2]:at[3]])
	} else if at := yearInside.FindStringSubmatchIndex(key); at != nil {
		stem = key[:at[0]] + "_" + key[at[1]:]
		variant, _ = strconv.Atoi(key[at[2]:at[3]])
	}
	if variant < 1 || !isSlipFor(stem, s) {
		return "", state.Never
	}
	forms, year := s.Festival.YearKeys(s.ListKey()), p.World.Space.Year
	meant := festivals.VariantKey(s.ListKey(), variant)
	switch {
	case variant <= len(forms) && meant == key:
		return "", state.Never
	case variant == 1:
		return meant, forms[0].Guard
	case variant > len(forms)+1:
		meant = festivals.VariantKey(s.ListKey(), len(forms)+1)
	}
	cycle := max(variant, len(forms))
	return meant, year.Where(func(i int) bool { return (year.Number(i)-1)%cycle == variant-1 })
}

// isSlipFor reports whether a key is a near miss of a scene's list, and not the list of a layer that some script may load.
func isSlipFor(key string, s *festivals.Scene) bool {
	layer, isList := strings.CutSuffix(key, festivals.ListSuffix)
	switch {
	case key == s.ListKey():
		return true
	case isList && s.Location.ActorLayer(layer).Exists.Overlaps(s.Guard):
		return false
	case letters(key) == letters(s.ListKey()) || !s.Main && letters(key) == letters(festivals.ListSuffix):
		return true
	}
	_, near := typo.Nearest(letters(key), []string{letters(s.ListKey())})
	return near
}

func (p *checker) reportMisspelt(s *festivals.Scene, text *festivals.Text, meant string, years state.Guard) {
	for _, piece := range text.Pieces {
		entry, ok := soundEntry(piece)
		c := about(piece.By, piece.Key.Span(), entry.NPC, piece.Guard.And(years))
		if !ok || !p.IsChecked(c) || p.isOtherSpelling(s, piece, entry.NPC, meant) {
			continue
		}
		c.Fault, c.Cause = p.absent(s, entry.NPC), s.Festival.ID+s.Layer
		c = c.Say("%s is listed under %s, a key that %s does not read", entry.NPC, check.Quote(text.Key), festivalName(s.Festival)).
			WithEffect("%s is not at the festival", entry.NPC).WithHelp("write %s", check.Quote(meant)).WithGuess(piece.Key, meant)
		if letters(text.Key) == letters(meant) && !strings.HasPrefix(text.Key, s.ListKey()) {
			c = c.WithFix(piece.Key, meant)
		}
		if s.Main {
			c = c.LowerTo(diag.Warning).WithEffect("%s vanishes when the main event starts", entry.NPC)
		}
		// Another mod's script may load a layer of its own. It would not name one in other capitals only.
		if e := p.Mods.ForName(c.Patch, c.Runs, ""); e.Found() && strings.Contains(text.Key, festivals.ListSuffix) && !strings.HasPrefix(strings.ToLower(text.Key), strings.ToLower(s.ListKey())) {
			c = p.DoubtAbsent(c, e.IDs, "adds that phase")
		}
		p.Report(c)
	}
}

// isOtherSpelling reports whether the pack lists the NPC under the right key too. Any fault of that entry has its own finding.
func (p *checker) isOtherSpelling(s *festivals.Scene, piece *festivals.Piece, npc, meant string) bool {
	right := s.Festival.Text(meant)
	if right == nil {
		return false
	}
	p.World.Budget.Spend(len(right.Pieces), budget.Value, piece.Key.Span())
	return slices.ContainsFunc(right.Pieces, func(other *festivals.Piece) bool {
		if other.Pack() != piece.Pack() || !piece.Guard.Implies(other.Guard) {
			return false
		}
		entry, ok := other.Entry()
		return ok && entry.NPC == npc
	})
}
