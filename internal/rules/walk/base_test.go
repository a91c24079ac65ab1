package walk

import (
	"testing"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

func TestEveryWalkOfTheBaseGameCanBeMade(t *testing.T) {
	for _, version := range []schedule.Version{schedule.V16, schedule.V15} {
		p := newWalker(check.Run(check.Input{Input: merge.Input{Game: packtest.FullGame(t, version)}}, nil))
		walks := 0
		for _, o := range p.outings() {
			for _, stop := range o.stops {
				walk := p.Maps.Walk(stop.From, stop.Place, p.Maps.Genders(o.script.NPC)[0].Gender)
				if version == schedule.V15 && (p.Used.LacksLocation(stop.From.Location) || p.Used.LacksLocation(stop.Place.Location)) {
					continue // one of that version's own scripts names a location that it lacks
				}
				if walk == nil {
					t.Errorf("%s: %s %s has no walk from %v to %v", version, o.script.NPC.Name, o.script.Entry.Key, stop.From, stop.Place)
					continue
				}
				for _, fault := range walk.Faults {
					if fault.Kind <= gamemap.NoPath && o.guard.Overlaps(fault.Guard) {
						t.Errorf("%s: %s %s cannot go from %v to %v (%d)", version, o.script.NPC.Name, o.script.Entry.Key, stop.From, stop.Place, fault.Kind)
					}
				}
				walks++
			}
		}
		if walks < 1000 {
			t.Errorf("%s: only %d walks were tried", version, walks)
		}
	}
}
