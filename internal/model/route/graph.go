package route

import (
	"slices"
	"strings"
)

// Gender decides which of the bath house's locker rooms an NPC may pass through.
type Gender int

// An NPC of no stated gender may use either locker room, but not both in one route.
const (
	Undefined Gender = iota
	Male
	Female
)

// Excluded reports whether the game keeps a location out of every route, whatever its data says.
func Excluded(location string) bool {
	if number, isCellar := strings.CutPrefix(location, "Cellar"); isCellar {
		return strings.Trim(number, "0123456789") == ""
	}
	return location == "Farm" || location == "Backwoods"
}

// Graph is the locations, numbered from 0, and the links between them.
type Graph interface {
	// Only is LockerRoomFor of a location.
	Only(location int) Gender
	// Links lists where a location's exits may lead, in the order of the exits.
	Links(location int) []int
	// Open reports whether one of those links is there. It is asked only of a link that leads on to the goal,
	// so that a graph that depends on the game's state is not asked about dead ends.
	Open(from, link int) bool
}

// Finder finds routes, one at a time, in the same memory.
type Finder struct {
	graph Graph
	goal  int
	path  []int
	marks []mark
	// order lists the visits so far, and closed the links that are not there.
	order  []visit
	closed []link
}

type mark struct {
	// genders has a bit for each gender in which the location was entered.
	genders           uint8
	onPath, hasClosed bool
}

type visit struct {
	location int
	gender   Gender
}

type link struct{ from, index int }

// Find gives the route that the game takes, both ends included, or nil. It is the first that a
// depth-first search finds, and not the shortest. The next call overwrites it.
func (f *Finder) Find(graph Graph, from, to int, gender Gender) []int {
	clear(f.marks)
	f.graph, f.goal, f.path, f.order, f.closed = graph, to, f.path[:0], f.order[:0], f.closed[:0]
	if !f.enter(from, gender) {
		return nil
	}
	return f.path
}

func (f *Finder) enter(location int, gender Gender) bool {
	for location >= len(f.marks) {
		f.marks = append(f.marks, mark{})
	}
	if only := f.graph.Only(location); only != Undefined {
		if gender != Undefined && gender != only {
			return false
		}
		gender = only
	}
	if seen := f.marks[location]; seen.genders&(1<<gender) != 0 || seen.onPath {
		return false
	}
	f.marks[location].genders |= 1 << gender
	f.marks[location].onPath = true
	f.order, f.path = append(f.order, visit{location, gender}), append(f.path, location)
	if location == f.goal {
		return true
	}
	depth := len(f.path)
	for i, next := range f.graph.Links(location) {
		before := len(f.order)
		if f.marks[location].hasClosed && slices.Contains(f.closed, link{location, i}) || !f.enter(next, gender) {
			continue
		}
		if f.graph.Open(location, i) {
			return true
		}
		// The game never came this way, so what was visited beyond the link is unvisited again.
		for _, undone := range f.order[before:] {
			f.marks[undone.location].genders &^= 1 << undone.gender
			f.marks[undone.location].onPath = false
		}
		f.marks[location].hasClosed = true
		f.order, f.path, f.closed = f.order[:before], f.path[:depth], append(f.closed, link{location, i})
	}
	f.path, f.marks[location].onPath = f.path[:depth-1], false
	return false
}

// LockerRoomFor gives the only gender that may pass through a location, if there is one.
func LockerRoomFor(location string) Gender {
	switch location {
	case "BathHouse_MensLocker":
		return Male
	case "BathHouse_WomensLocker":
		return Female
	}
	return Undefined
}
