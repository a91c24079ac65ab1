package gamemap

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// Location is a place that NPCs can be in, over all states.
type Location struct {
	Name string
	// Exists holds where the game creates it.
	Exists state.Guard

	maps *Maps
	// number is the same whichever patches are left out. only is the gender that may pass, in a locker room.
	number int
	only   route.Gender
	// routable holds where routes may start, end and pass there.
	routable state.Guard
	uses     []*mapUse
	doubts   []Doubt

	linked     bool
	layoutUses []layoutUse
	// mapped holds where one of the layouts is in use.
	mapped state.Guard

	// listedFor is the last walk to list its locations with this among them.
	listedFor *Walk
	// search is the last route search that tried the exits.
	search    int
	targets   []int
	links     []state.Guard
	exitCases map[string][]exitCase

	failedExits []FailedExit

	packs         []*merge.Pack
	patchesByPack map[*merge.Pack][]*merge.Application
}

type mapUse struct {
	guard state.Guard
	asset string
	read  *mapAsset
}

func (u *mapUse) mapAsset(s *shared) *mapAsset {
	if u.read == nil {
		u.read = s.mapAsset(u.asset)
	}
	return u.read
}

// A layoutUse is a layout, and the states in which the location has it.
type layoutUse struct {
	guard state.Guard
	*Layout
}

// Location finds a location by its name in any case. It is nil if no state has one.
func (m *Maps) Location(name string) *Location {
	if m.whole != nil {
		if location := m.whole.Location(name); location != nil {
			return m.at(location.number)
		}
		return nil
	}
	if location, done := m.locations[name]; done {
		return location
	}
	asset := m.world.Asset(merge.LocationsAsset)
	if m.names == nil {
		m.names = map[string]string{}
		for _, key := range slices.Backward(asset.Keys()) {
			m.names[strings.ToLower(key)] = key
		}
	}
	var location *Location
	if entry := asset.Entry(name); entry != nil && entry.Present != state.Never {
		location = m.readLocation(entry)
	} else if key, known := m.names[strings.ToLower(name)]; known {
		location = m.Location(key)
	}
	if location == nil && m.cast.LocationExists(name) == state.Always {
		location = m.add(&Location{Name: name, Exists: state.Always}) // made in code, as the mines are
	}
	m.locations[name] = location
	return location
}

func (m *Maps) add(l *Location) *Location {
	l.maps, l.number, l.only = m, len(m.numbered), route.LockerRoomFor(l.Name)
	m.numbered = append(m.numbered, l)
	return l
}

// at finds a location by its number. One that no omitted patch changes is shared with the whole maps.
func (m *Maps) at(number int) *Location {
	l := m.numbered[number]
	if m.whole == nil {
		return l
	}
	if number >= len(m.changed) {
		m.changed = append(m.changed, make([]*Location, len(m.numbered)-len(m.changed))...)
	}
	if m.changed[number] == nil {
		m.changed[number] = l
		if slices.ContainsFunc(l.uses, func(use *mapUse) bool { return slices.ContainsFunc(use.mapAsset(m.shared).possible, m.omits) }) {
			m.changed[number] = &Location{
				Name: l.Name, Exists: l.Exists, maps: m, number: number, only: l.only, routable: l.routable, uses: l.uses, doubts: l.link().doubts,
			}
		}
	}
	return m.changed[number]
}

func (m *Maps) readLocation(entry *merge.Entry) *Location {
	l := &Location{Name: entry.Key}
	for _, variant := range entry.Variants {
		data, guard := record.ReadLocation(variant.Text.Value), m.morning(variant.Guard)
		if variant.Gap != nil {
			write := variant.Last()
			l.doubts = append(l.doubts, Doubt{Guard: guard, Code: diag.ComputedValue, Pack: write.Pack(), Span: write.Key, Asset: l.Name,
				Reason: "its entry in Data/Locations depends on a value that only the game can compute"})
		} else if !data.Created {
			continue
		}
		if l.Exists = l.Exists.Or(guard); !data.Excluded && !route.Excluded(l.Name) && !m.refusedIn15(l.Name) {
			l.routable = l.routable.Or(guard)
		}
		for _, used := range m.mapsOf(l.Name, data.MapPath) {
			if i := slices.IndexFunc(l.uses, func(use *mapUse) bool { return use.asset == used.asset }); i >= 0 {
				l.uses[i].guard = l.uses[i].guard.Or(guard.And(used.guard))
			} else {
				l.uses = append(l.uses, &mapUse{guard: guard.And(used.guard), asset: used.asset})
			}
		}
	}
	if l.Exists == state.Never {
		return nil
	}
	return m.add(l)
}

func (m *Maps) refusedIn15(location string) bool {
	return m.cast.Version == schedule.V15 && strings.Contains(location, "Volcano")
}

// isFixed reports whether the location's map is the same in every save, so that a walk in it can be checked.
func (l *Location) isFixed() bool { return len(l.uses) > 0 && !route.Rebuilt(l.Name) }

// link merges the location's maps and links it to its neighbours.
func (l *Location) link() *Location {
	if l.linked {
		return l
	}
	l.linked = true
	for _, use := range l.uses {
		r := use.mapAsset(l.maps.shared)
		for _, v := range l.maps.merged(r) {
			if guard := use.guard.And(v.guard); guard.Possible() {
				l.layoutUses, l.mapped = append(l.layoutUses, layoutUse{guard, l.maps.layout(l.Name, v)}), l.mapped.Or(guard)
			}
		}
		for _, doubt := range r.doubts {
			if doubt.Guard = doubt.Guard.And(use.guard); l.maps.whole == nil && doubt.Guard.Possible() {
				l.doubts = append(l.doubts, doubt)
			}
		}
	}
	for _, s := range l.layoutUses {
		l.addLinks(s)
	}
	return l
}

// addLinks merges a layout's exits into the links so far, keeping the order of both. No state has two layouts,
// so they can share a link, and a route through it does not depend on which is in use.
func (l *Location) addLinks(s layoutUse) {
	next := 0
	linked := map[*Location]state.Guard{}
	for _, exit := range s.exits {
		target := cmp.Or(l.maps.whole, l.maps).Location(exit.Target)
		if target == nil || target.number == l.number || target.routable == state.Never || exit.Guard.Implies(linked[target]) {
			continue
		}
		linked[target] = linked[target].Or(exit.Guard)
		guard := s.guard.And(exit.Guard).And(target.routable)
		if i := slices.Index(l.targets[next:], target.number); i >= 0 {
			next += i
			l.links[next] = l.links[next].Or(guard)
		} else {
			l.targets, l.links = slices.Insert(l.targets, next, target.number), slices.Insert(l.links, next, guard)
		}
		next++
	}
}

// Doubts lists the states in which the location's map is not fully known.
func (l *Location) Doubts() []Doubt {
	doubts := slices.Clip(l.link().doubts)
	for _, s := range l.layoutUses {
		if v := s.version; v.work > maxWork {
			last := v.areaEdits[len(v.areaEdits)-1].by
			doubts = append(doubts, Doubt{Guard: s.guard, Code: diag.PastLimit, Pack: last.Pack, Span: last.Target.Text.Span(), Asset: v.mapAsset.asset,
				Reason: "too many edits lie on top of each other there"})
		}
	}
	return doubts
}

// Excluded holds where the game keeps the location out of all routes.
func (l *Location) Excluded() state.Guard { return l.Exists.Without(l.routable) }

// MapAssets names the maps that the location can have.
func (l *Location) MapAssets() []string {
	assets := make([]string, len(l.uses))
	for i, use := range l.uses {
		assets[i] = contentpatcher.AssetName(use.asset)
	}
	return assets
}

// LayoutIn gives the layout in one state, or nil if the location has no map there.
func (l *Location) LayoutIn(holds func(state.Guard) bool) *Layout {
	for _, s := range l.link().layoutUses {
		if holds(s.guard) {
			return s.Layout
		}
	}
	return nil
}

// Patches lists the patches that change the location's map in one state.
func (l *Location) Patches(holds func(state.Guard) bool) []*merge.Application {
	var patches []*merge.Application
	for _, use := range l.uses {
		if holds(use.guard) {
			patches = append(patches, use.mapAsset(l.maps.shared).patches(holds)...)
		}
	}
	return patches
}

// An exitCase is the exit that leads on to the next location, in some states.
type exitCase struct {
	guard         state.Guard
	tile, arrival image.Point
}

// exitsTo divides the states by which exit is the first to name a location, in its exact case.
func (l *Location) exitsTo(next string) []exitCase {
	if exitCases, done := l.exitCases[next]; done {
		return exitCases
	}
	var exitCases []exitCase
	for _, s := range l.link().layoutUses {
		rest := s.guard
		for _, exit := range s.exits {
			if exit.Target != next {
				continue
			}
			taken := rest.And(exit.Guard)
			rest = rest.Without(exit.Guard)
			// The walker arrives where the first exit on that tile leads, even if that is another.
			for _, first := range s.exits {
				if first.Tile == exit.Tile && taken != state.Never {
					exitCases = addExitCase(exitCases, exitCase{taken.And(first.Guard), exit.Tile, first.Arrival})
					taken = taken.Without(first.Guard)
				}
			}
		}
	}
	if l.exitCases == nil {
		l.exitCases = map[string][]exitCase{}
	}
	l.exitCases[next] = exitCases
	return exitCases
}

func addExitCase(exitCases []exitCase, next exitCase) []exitCase {
	i := slices.IndexFunc(exitCases, func(w exitCase) bool { return w.tile == next.tile && w.arrival == next.arrival })
	if i < 0 {
		return append(exitCases, next)
	}
	exitCases[i].guard = exitCases[i].guard.Or(next.guard)
	return exitCases
}

// ExitsWhere lists the exits that pass a test, each guarded by the states in which the location has it.
func (l *Location) ExitsWhere(test func(route.Exit) bool) []Exit {
	var exits []Exit
	for _, s := range l.link().layoutUses {
		for _, exit := range s.exits {
			if test(exit.Exit) {
				exit.Guard = exit.Guard.And(s.guard)
				exits = append(exits, exit)
			}
		}
	}
	return exits
}
