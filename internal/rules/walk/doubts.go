package walk

import (
	"fmt"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/schedule"

	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// An excuser takes out of a walk's fault the states in which something that we cannot see may change the maps.
type excuser struct {
	*walker
	claim check.Claim
	trip  trip
	// tell says to list the walk as unverified if no state is left.
	tell bool
}

func (e *excuser) isLeft() bool { return e.claim.Runs.Overlaps(e.claim.Fault) }

func (e *excuser) excuse(where state.Guard, code diag.UnverifiedCode, name, why, remedy string) {
	before := e.claim.Fault
	if e.claim.Fault = before.Without(where); e.tell && e.claim.Fault != before && !e.isLeft() && e.claim.Runs.Overlaps(before) {
		e.Unverified(e.claim, code, name, fmt.Sprintf("the walk to %s %s", e.trip.where(e.claim), why), remedy)
	}
}

func (e *excuser) leaveTo(evidence mods.Evidence, where state.Guard) {
	why := fmt.Sprintf("fails on the maps given, but they may be changed by %s, %s", state.List(evidence.IDs, "or"), check.Because(evidence))
	e.excuse(where, diag.AbsentMod, e.trip.Place.Location, why, e.AbsentRemedy(evidence))
}

// whereMapsAreKnown leaves of a fault only the states in which we know the maps.
// If none is left and tell is set, the walk is listed as unverified.
func (p *walker) whereMapsAreKnown(c check.Claim, t trip, doubts []gamemap.Doubt, tell bool) check.Claim {
	e := &excuser{p, c, t, tell}
	// Taking the doubts out together builds far fewer guards. Their order matters only to name the one that leaves nothing.
	if e.claim.Fault = c.Fault.Without(p.anyDoubt(doubts)); !tell || e.isLeft() {
		doubts = nil
	} else {
		e.claim.Fault = c.Fault
	}
	for _, doubt := range doubts {
		if isUsersDoubt(doubt) {
			e.claim.Fault = e.claim.Fault.Without(doubt.Guard) // listDoubts names the patch
			continue
		}
		e.excuse(doubt.Guard, doubt.Code, doubt.Asset, fmt.Sprintf("needs %s, and %s", doubt.Asset, doubt.Reason), check.DoubtRemedy(doubt))
	}
	names, failsIn := []string{t.From.Location, t.Place.Location}, []*gamemap.Location{}
	for _, fault := range t.walkIn(p.Maps).Faults {
		p.blameWork.Spend(1, budget.Question)
		if len(fault.Legs) > 0 && fault.Guard.Overlaps(c.Fault) {
			names, failsIn = append(names, fault.Legs[fault.Leg].Name), append(failsIn, fault.Legs[fault.Leg].In)
		}
	}
	for _, name := range names {
		if p.Supplied.HasLocation(name) {
			e.excuse(state.Always, diag.AbsentMod, name, "needs "+name+", which the settings leave to a C# mod", "try the walk in the game")
		}
	}
	// No map can lead NPCs where the game's code never does.
	if t.From.Location == t.Place.Location || !route.Excluded(t.From.Location) && !route.Excluded(t.Place.Location) {
		e.excuseByAbsentMods(failsIn)
	}
	return e.claim
}

// anyDoubt holds where one of a list of doubts does. Many walks share each list.
func (p *walker) anyDoubt(doubts []gamemap.Doubt) state.Guard {
	if len(doubts) == 0 {
		return state.Never
	}
	if _, done := p.doubted[&doubts[0]]; !done {
		guards := make([]state.Guard, len(doubts))
		for i := range doubts {
			guards[i] = doubts[i].Guard
		}
		p.doubted[&doubts[0]] = state.Any(guards)
	}
	return p.doubted[&doubts[0]]
}

// excuseByAbsentMods follows "What an absent mod can excuse" in docs/verdicts.md. FailsIn is where the walk fails, if it has a route.
func (e *excuser) excuseByAbsentMods(failsIn []*gamemap.Location) {
	patch := e.claim.Patch
	if patch == nil {
		e.excuseByMapConditions(e.claim.Runs.And(e.claim.Fault))
		return
	}
	hosts, asked := e.Mods.Hosts(patch.Pack), e.Mods.ForName(patch, e.claim.Runs.And(e.claim.Fault), "")
	onBaseMap := slices.ContainsFunc(failsIn, func(in *gamemap.Location) bool { return slices.ContainsFunc(in.MapAssets(), e.World.Game.Has) })
	switch {
	case len(failsIn) > 0 && !slices.ContainsFunc(failsIn, func(in *gamemap.Location) bool { return !e.isOwnMap(in, patch.Pack) }):
		e.excuseByMapConditions(e.claim.Fault)
		e.doubt(e.Mods.OwnParts(patch.Pack))
		return
	case e.isOldFarmGate(e.trip.Stop):
		// Only a whole new bus stop could bring the old tile back.
		e.doubt(asked.IDs)
		return
	case e.isFarOffMap(e.trip) && hosts.Found():
		e.doubt(hosts.IDs)
		return
	case hosts.Sign == mods.PartGiven && onBaseMap:
		// That the rest of a download has names is likely. That it opens this way on one of the game's maps is not.
		e.claim = e.DoubtAbsent(e.claim, []string{"the rest of the download of " + state.List(hosts.IDs, "or")}, "changes the map")
	case hosts.Found():
		e.leaveTo(hosts, state.Always)
	}
	for _, id := range patch.ModsAskedAbout() {
		if mods.IsUnseen(e.World, id) {
			e.leaveTo(mods.Evidence{Sign: mods.AskedFor, IDs: []string{id}}, e.World.HasMod(id))
		}
	}
	e.excuseByMapConditions(e.claim.Runs.And(e.claim.Fault))
	if onBaseMap && e.isLeft() && needsCode(e.claim) {
		e.excuse(state.Always, diag.ComputedValue, e.trip.Place.Location,
			"fails on the maps given, but is used only when a C# mod's token says so, which may stand for another mod's map",
			"if these walks are meant for another mod's map, pass that mod with --with; otherwise try them in the game")
	}
	e.doubt(e.Mods.SuppliersOf(patch.Pack).Unseen)
}

// doubt makes the fault a warning if some of these mods were not given.
func (e *excuser) doubt(ids []string) {
	if ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !mods.IsUnseen(e.World, id) }); len(ids) > 0 {
		e.claim = e.DoubtAbsent(e.claim, ids, "changes the map")
	}
}

// excuseByMapConditions covers a map patch that is made for another mod's maps. Without them it may cut off
// hundreds of stops, so one item stands for them all.
func (e *excuser) excuseByMapConditions(states state.Guard) {
	for _, variable := range states.Variables() {
		id, isMod := variable.Mod()
		if !isMod || !mods.IsUnseen(e.World, id) || !e.isLeft() {
			continue
		}
		key, tell := toldMod{e.claim.Mod, id}, e.tell
		e.tell = tell && !e.told[key]
		if e.leaveTo(mods.Evidence{Sign: mods.AskedFor, IDs: []string{id}}, e.World.HasMod(id)); !e.isLeft() && tell {
			e.told[key] = e.told[key] || e.IsChecked(e.claim)
			e.MarkUnchecked(e.claim)
		}
		e.tell = tell
	}
}

// isOwnMap reports whether a pack adds a location's map. A map of the game's stays open to other mods, whoever loads it.
func (p *walker) isOwnMap(in *gamemap.Location, pack *merge.Pack) bool {
	return !slices.ContainsFunc(in.MapAssets(), func(asset string) bool {
		loads := func(patch *merge.Patch) bool { return patch.Pack == pack && patch.Action == contentpatcher.Load }
		return p.World.Game.Has(asset) || !slices.ContainsFunc(p.World.PatchesFor(asset), loads)
	})
}

// markUnwalked counts a stop as not checked if its walk starts or ends at a place that is unverified, or crosses a map that is.
func (p *walker) markUnwalked(o *outing, stop *schedule.Stop, walk *gamemap.Walk) {
	unknown := p.IsLeftToMods(stop.From.Location) || p.IsLeftToMods(stop.Place.Location) || stop.From.Location == "" && p.IsLeftToMods(o.script.NPC.Name)
	if walk != nil {
		unknown = slices.ContainsFunc(walk.Doubts(), func(doubt gamemap.Doubt) bool { return isUsersDoubt(doubt) && doubt.Guard.Overlaps(o.guard) })
	}
	if unknown {
		p.MarkUnchecked(p.aboutOuting(o, stop.Written.At))
	}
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
	return doubt.Pack != nil && doubt.Pack.Checked && !doubt.TargetUnknown
}

// listDoubts records the user's patches that leave a map unknown, since a walk that seems to work there may not.
func (p *walker) listDoubts(location *gamemap.Location) {
	for _, doubt := range location.Doubts() {
		if isUsersDoubt(doubt) {
			c := check.Claim{Finding: diag.Finding{Span: doubt.Span}, Mod: doubt.Pack.Mod}
			p.Unverified(c, doubt.Code, doubt.Asset, fmt.Sprintf("walks need %s, and %s", doubt.Asset, doubt.Reason), check.DoubtRemedy(doubt))
		}
	}
}

// listUnwalkedBase says, once for each pack that reshapes the game's maps, that the game's own walks were not tried.
func (p *walker) listUnwalkedBase() {
	if !p.Cast.LacksBaseText() {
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
