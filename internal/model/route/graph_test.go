package route

import (
	"flag"
	"image"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

type testGraph struct {
	links  map[string][]string
	closed map[namedLink]bool
	asked  []string
	names  []string
	finder Finder
}

type namedLink struct {
	from  string
	index int
}

func (g *testGraph) number(name string) int {
	if !slices.Contains(g.names, name) {
		g.names = append(g.names, name)
	}
	return slices.Index(g.names, name)
}

func (g *testGraph) Only(location int) Gender { return LockerRoomFor(g.names[location]) }

func (g *testGraph) Links(location int) (targets []int) {
	for _, name := range g.links[g.names[location]] {
		targets = append(targets, g.number(name))
	}
	return targets
}

func (g *testGraph) Open(from, i int) bool {
	g.asked = append(g.asked, g.links[g.names[from]][i])
	return !g.closed[namedLink{g.names[from], i}]
}

func (g *testGraph) find(from, to string, gender Gender) (route []string) {
	for _, location := range g.finder.Find(g, g.number(from), g.number(to), gender) {
		route = append(route, g.names[location])
	}
	return route
}

// firstRoute tries every loop-free route in order, as the game does.
func (g *testGraph) firstRoute(path []string, to string, gender Gender) []string {
	here := path[len(path)-1]
	if only := LockerRoomFor(here); only != Undefined {
		if gender != Undefined && gender != only {
			return nil
		}
		gender = only
	}
	if here == to {
		return path
	}
	for i, next := range g.links[here] {
		if !g.closed[namedLink{here, i}] && !slices.Contains(path, next) {
			if route := g.firstRoute(append(slices.Clip(path), next), to, gender); route != nil {
				return route
			}
		}
	}
	return nil
}

func TestFindEqualsTryingEveryRoute(t *testing.T) {
	names := []string{"A", "B", "C", "D", "E", "F", "BathHouse_MensLocker", "BathHouse_WomensLocker"}
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		g := &testGraph{links: map[string][]string{}, closed: map[namedLink]bool{}}
		for _, name := range names {
			g.links[name] = rapid.SliceOfN(rapid.SampledFrom(names), 1, 4).Draw(t, name)
			g.closed[namedLink{name, rapid.IntRange(0, 5).Draw(t, "closed")}] = true
		}
		gender := Gender(rapid.IntRange(0, 2).Draw(t, "gender"))
		for _, to := range names[1:] {
			if got, want := g.find("A", to, gender), g.firstRoute([]string{"A"}, to, gender); !slices.Equal(got, want) {
				t.Fatalf("route = %v, want %v", got, want)
			}
		}
	})
}

func TestFindAsksNothingAboutDeadEnds(t *testing.T) {
	g := &testGraph{links: map[string][]string{"Town": {"Shed", "Forest", "Beach"}, "Forest": {"Beach"}}}
	route := g.find("Town", "Beach", Undefined)
	if !slices.Equal(route, []string{"Town", "Forest", "Beach"}) || slices.Contains(g.asked, "Shed") {
		t.Errorf("route = %v after asking about %v", route, g.asked)
	}
}

func TestParseWarps(t *testing.T) {
	got := ParseWarps("1 x Bad 2 2  -1 7 BoatTunnel 8 9 3 3 Short")
	want := []Warp{{Exit{image.Pt(-1, 7), "IslandSouth", image.Pt(8, 9)}, 18, 28}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestParseDoor(t *testing.T) {
	tile := image.Pt(8, 20)
	for action, want := range map[string]Exit{
		"LockedDoorWarp 3 8 Shop 900 1700": {tile, "Shop", image.Pt(3, 8)},
		"MagicWarp 3 8 Shop":               {tile, "Shop", image.Pt(3, 8)},
		"WarpCommunityCenter":              {tile, "CommunityCenter", image.Pt(32, 23)},
		"Warp_Sunroom_Door":                {tile, "Sunroom", image.Pt(5, 13)},
		"WarpBoatTunnel":                   {tile, "IslandSouth", image.Pt(17, 43)},
		"Warp 3 8":                         {},
	} {
		if got, ok := ParseDoor("Town", tile, action); got != want || ok != (want != Exit{}) {
			t.Errorf("%q = %v, %v; want %v", action, got, ok, want)
		}
		if _, ok := ParseDoor("Mountain", tile, action); ok {
			t.Errorf("%q counts at Mountain 8 20", action)
		}
	}
}

func TestExcluded(t *testing.T) {
	for name, want := range map[string]bool{"Farm": true, "Cellar": true, "Cellar8": true, "CellarDoor": false, "Town": false} {
		if Excluded(name) != want {
			t.Errorf("Excluded(%q) = %v", name, !want)
		}
	}
}
