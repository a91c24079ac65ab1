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

// Graph is the locations and the links between them.
type Graph[Node comparable] interface {
	Name(Node) string
	// Links lists where a location's exits may lead, in the order of the exits.
	Links(Node) []Node
	// Open reports whether one of those links is there. It is asked only of a link that leads on to the goal,
	// so that a graph that depends on the game's state is not asked about dead ends.
	Open(from Node, link int) bool
}

// Find gives the route that the game takes, both ends included, or nil. It is the first that a
// depth-first search finds, and not the shortest.
func Find[Node comparable](graph Graph[Node], from, to Node, gender Gender) []Node {
	f := finder[Node]{graph: graph, goal: to, visited: map[Node]uint8{}}
	if !f.enter(from, gender) {
		return nil
	}
	return f.path
}

type visit[Node comparable] struct {
	node   Node
	gender Gender
}

type link[Node comparable] struct {
	from  Node
	index int
}

type finder[Node comparable] struct {
	graph Graph[Node]
	goal  Node
	path  []Node
	// visited has a bit for each gender in which a node was entered.
	visited map[Node]uint8
	order   []visit[Node]
	closed  []link[Node]
}

func (f *finder[Node]) enter(node Node, gender Gender) bool {
	if only := LockerRoomFor(f.graph.Name(node)); only != Undefined {
		if gender != Undefined && gender != only {
			return false
		}
		gender = only
	}
	seen := f.visited[node]
	if seen&(1<<gender) != 0 || seen != 0 && slices.Contains(f.path, node) {
		return false
	}
	f.visited[node], f.order, f.path = seen|1<<gender, append(f.order, visit[Node]{node, gender}), append(f.path, node)
	if node == f.goal {
		return true
	}
	depth := len(f.path)
	for i, next := range f.graph.Links(node) {
		before := len(f.order)
		if slices.Contains(f.closed, link[Node]{node, i}) || !f.enter(next, gender) {
			continue
		}
		if f.graph.Open(node, i) {
			return true
		}
		// The game never came this way, so what was visited beyond the link is unvisited again.
		for _, undone := range f.order[before:] {
			f.visited[undone.node] &^= 1 << undone.gender
		}
		f.order, f.path, f.closed = f.order[:before], f.path[:depth], append(f.closed, link[Node]{node, i})
	}
	f.path = f.path[:depth-1]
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
