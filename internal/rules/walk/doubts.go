package walk

import (
	"fmt"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// whereMapsAreKnown takes out of a fault the states in which something that we cannot see may change the maps.
// If none is left and tell is set, the walk is listed as unverified.
func (p *walker) whereMapsAreKnown(c check.Claim, t trip, doubts []gamemap.Doubt, tell bool) check.Claim {
	excuse := func(where state.Guard, code diag.UnverifiedCode, name, why, remedy string) {
		was := c.Runs.Overlaps(c.Fault)
		if c.Fault = c.Fault.Without(where); was && !c.Runs.Overlaps(c.Fault) && tell {
			p.Unverified(c, code, name, fmt.Sprintf("the walk to %s %s", t.where(c), why), remedy)
		}
	}
	for _, doubt := range doubts {
		if isUsersDoubt(doubt) {
			c.Fault = c.Fault.Without(doubt.Guard) // listDoubts names the patch
			continue
		}
		excuse(doubt.Guard, doubt.Code, doubt.Asset, fmt.Sprintf("needs %s, and %s", doubt.Asset, doubt.Reason), doubtRemedy(doubt.Code))
	}
	names, onBaseMap := []string{t.From.Location, t.Place.Location}, false
	for _, fault := range t.walkIn(p.Maps).Faults {
		p.World.Effort.Spend(1, 2*budget.Value, c.Span)
		if len(fault.Legs) > 0 {
			leg := fault.Legs[fault.Leg]
			names, onBaseMap = append(names, leg.Name), onBaseMap || slices.ContainsFunc(leg.In.MapAssets(), p.World.Game.Has)
		}
	}
	for _, name := range names {
		if p.Supplied.HasLocation(name) {
			excuse(state.Always, diag.AbsentMod, name, "needs "+name+", which the settings leave to a C# mod", "try the walk in the game")
		}
	}
	if p.isOldFarmGate(t.Stop) {
		return c // the game's code moved it, so no map can bring it back
	}
	if t.From.Location != t.Place.Location && (route.Excluded(t.From.Location) || route.Excluded(t.Place.Location)) {
		return c // nor can a map lead NPCs where the game's code never does
	}
	if p.isFarOffMap(t) && c.Patch != nil && len(p.Mods.SuppliersOf(c.Patch.Pack).Unseen) > 0 {
		return c.LowerTo(diag.Warning)
	}
	unseen := func(id string, where state.Guard) {
		excuse(where, diag.AbsentMod, t.Place.Location, "fails on the maps given, but "+id+" may change them", "pass "+id+" with --with")
	}
	if c.Patch != nil {
		for _, id := range p.Mods.SuppliersOf(c.Patch.Pack).Unseen {
			unseen(id, state.Always)
		}
		for _, id := range c.Patch.ModsAskedAbout() {
			if mods.IsUnseen(p.World, id) {
				unseen(id, p.World.HasMod(id))
			}
		}
	}
	for _, variable := range c.Runs.And(c.Fault).Variables() {
		// A map patch that is made for another mod's maps may cut off hundreds of stops without them.
		if id, isMod := variable.Mod(); isMod && mods.IsUnseen(p.World, id) {
			key := toldMod{c.Mod, id}
			tell = tell && !p.told[key]
			if unseen(id, p.World.HasMod(id)); !c.Runs.Overlaps(c.Fault) {
				p.told[key] = p.told[key] || tell && p.IsChecked(c)
				return c
			}
		}
	}
	if c.Patch != nil && onBaseMap && needsCode(c) {
		excuse(state.Always, diag.ComputedValue, t.Place.Location,
			"fails on the maps given, but is used only when a C# mod's token says so, which may stand for another mod's map",
			"if these walks are meant for another mod's map, pass that mod with --with; otherwise try them in the game")
	}
	return c
}

// farOff is how many tiles past a map's edge are more likely a slip than room that an unseen mod adds.
const farOff = 100

func (p *walker) isFarOffMap(t trip) bool {
	return slices.ContainsFunc(t.walkIn(p.Maps).Faults, func(fault gamemap.Fault) bool {
		return fault.Layout != nil && fault.Leg == len(fault.Legs)-1 && !tileOf(t.Place).In(fault.Layout.Bounds().Inset(-farOff))
	})
}

// needsCode reports whether a fault shows only when a token that we cannot compute is true.
func needsCode(c check.Claim) bool {
	return !c.Runs.And(c.Fault).AtStart(func(v *state.Variable) bool { return v.Kind == state.Uncomputable }).Possible()
}

func isUsersDoubt(doubt gamemap.Doubt) bool {
	return doubt.Pack != nil && doubt.Pack.Checked && !doubt.Aimless
}

// listDoubts records the user's patches that leave a map unknown, since a walk that seems to work there may not.
func (p *walker) listDoubts(location *gamemap.Location) {
	for _, doubt := range location.Doubts() {
		if isUsersDoubt(doubt) {
			c := check.Claim{Finding: diag.Finding{Span: doubt.Span}, Mod: doubt.Pack.Mod}
			p.Unverified(c, doubt.Code, doubt.Asset, fmt.Sprintf("walks need %s, and %s", doubt.Asset, doubt.Reason), doubtRemedy(doubt.Code))
		}
	}
}

func doubtRemedy(code diag.UnverifiedCode) string {
	switch code {
	case diag.UnreadableMap:
		return "open the map in Tiled, and save it again as a finite TMX map with CSV layers"
	case diag.ComputedValue:
		return "give the token's values with --set, or in the [supplied] table of schedlint.toml"
	}
	return check.PinRemedy
}

// listUnwalkedBase says, once for each pack that reshapes the game's maps, that the game's own walks were not tried.
func (p *walker) listUnwalkedBase() {
	hidden := func(name string) bool { return p.World.Game.Has(merge.SchedulesFolder+name) && !p.hasBaseText(name) }
	if !slices.ContainsFunc(p.Cast.ScheduleNames(), hidden) {
		return
	}
	told := map[*merge.Pack]bool{}
	for _, patch := range p.Maps.Patches() {
		if !told[patch.Pack] && p.World.Game.Has(patch.Asset) {
			told[patch.Pack] = true
			p.Unverified(check.AboutPatch(patch, patch.Target.Text.Span()), diag.BaseText, "the game's own walks",
				"this pack changes the game's maps, and the game's own schedules are not at hand to walk on them", check.GameRemedy)
		}
	}
}
