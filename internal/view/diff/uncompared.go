package diff

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

const withRemedy, gameRemedy = "pass that mod with --with", "pass the game's folder with --game"

func (c *comparison) cannotCompare(code diag.UnverifiedCode, name string, at source.Span, reason, remedy string) {
	if !slices.ContainsFunc(c.uncompared, func(u diag.Unverified) bool { return u.Name == name && u.Reason == reason }) {
		c.uncompared = append(c.uncompared, diag.Unverified{Code: code, Name: name, Span: at, Reason: reason, Remedy: reason + ": " + remedy})
	}
}

func (p *pair) tooManyWays() {
	p.cannotCompare(diag.PastLimit, p.name, source.Span{}, "some days or lines can go in too many ways to follow", "pin some of their conditions with --set")
}

func (c *comparison) cannotComputeFestival(f *festivals.Festival) {
	c.cannotCompare(diag.ComputedValue, f.Name, source.Span{}, "some spots at these festivals rest on a token that only the game can compute", "give its value with --set")
}

// listUncomparedDays names the days whose stops are not at hand.
func (p *pair) listUncomparedDays(both state.Guard) {
	if p.before.unexplored != state.Never || p.after.unexplored != state.Never {
		p.tooManyWays()
	}
	// The same unread script is the same day, unless a change of the NPC's home or bed reaches into it.
	changed := p.placesDiffer() || slices.ContainsFunc(p.entries, func(e *entry) bool { return e.importance == changesDay || e.importance == movesHome })
	for _, w := range slices.Concat(p.newWays, p.oldWays) {
		if w.outcome != schedule.Unknown || !w.guard.Overlaps(both) {
			continue
		}
		if w.run == nil {
			if changed {
				p.cannotCompare(diag.AbsentMod, p.name, source.Span{}, "these NPCs also have keys from a mod that was not given", withRemedy)
			}
			continue
		}
		switch variant := w.run.Last().Variant; {
		case variant.Gap != nil && variant.Gap.PastLimit:
			p.tooManyWays()
		case variant.Gap != nil:
			p.cannotCompare(diag.ComputedValue, p.name, variant.Last().Key,
				"some scripts hold a token that only the game can compute, and were compared as text", "give its value with --set")
		case changed:
			p.cannotCompare(diag.BaseText, p.name, source.Span{}, "the stops of the game's own scripts are not at hand", gameRemedy)
		}
	}
}

// listUncomparedPatches names the patches that could be about anything, and the options that mean something else.
func (c *comparison) listUncomparedPatches() {
	for _, world := range []*merge.World{c.new.cast.World, c.old.cast.World} {
		var unknownNames []merge.UnknownName
		for _, unknownName := range world.UnknownNames {
			if unknownName.Patch.Pack.Checked && mayMatter(unknownName.Name) {
				unknownNames = append(unknownNames, unknownName)
			}
		}
		for _, asset := range world.Merged() {
			if merge.IsCore(asset.Name) {
				unknownNames = append(unknownNames, asset.UnknownNames...)
			}
		}
		for _, unknownName := range unknownNames {
			if unknownName.Patch.Pack.Checked && unknownName.Guard.Possible() {
				c.cannotCompare(diag.ComputedValue, unknownName.Span.Content(), unknownName.Span,
					"some patches have a target, key or file that only the game can compute, and were left out", "give the token's value with --set")
			}
		}
	}
	c.listEditsOfUnseen()
	c.listUnwalkedBase()
	if c.old.maps.OutOfWork() || c.new.maps.OutOfWork() {
		c.cannotCompare(diag.PastLimit, "walks", source.Span{}, "there are more walks than one run can try", "compare fewer mods at once")
	}
	for _, name := range c.translator.ChangedOptions() {
		c.cannotCompare(diag.ComputedValue, name, source.Span{},
			"these options have another default or lost a value, and both versions were compared under the same choice", "add --installed to compare the defaults")
	}
}

// mayMatter reports whether a target with gaps could be a schedule, or something that one depends on.
func mayMatter(target merge.Expansion) bool {
	start, _, _ := strings.Cut(strings.ToLower(target.String()), "{{")
	return slices.ContainsFunc([]string{merge.SchedulesFolder, merge.LinesFolder, merge.CharactersAsset, merge.AnimationsAsset, merge.LocationsAsset}, func(asset string) bool {
		asset = strings.ToLower(asset)
		return strings.HasPrefix(asset, start) || strings.HasPrefix(start, asset)
	})
}
