package tilemap

import (
	"fmt"
	"strings"
)

// Sheet is a tilesheet: its names, and the properties of its indexes that affect walking.
type Sheet struct {
	ID, Image string
	// Own names the image if it is a file of the map's pack, which never equals an asset of the same name. Whoever reads the map sets it.
	Own string
	// External marks a tilesheet from a .tsx file.
	External bool
	// Columns is its width in tiles, or 0 where that is not known.
	Columns   int
	tileFlags []tileFlags
}

// Sheets is a map's tilesheets, in order.
type Sheets []*Sheet

// Find gives the first tilesheet with exactly this ID, or nil.
func (s Sheets) Find(id string) *Sheet {
	for _, sheet := range s {
		if sheet.ID == id {
			return sheet
		}
	}
	return nil
}

// SetProperty gives a property to one index.
func (s *Sheet) SetProperty(index int, name, value string) error {
	properties := Properties{tileFlags: s.at(index)}
	properties.Set(name, value)
	if properties.tileFlags == s.at(index) {
		return nil
	}
	if index < 0 || index >= MaxSheetTiles {
		return fmt.Errorf("tilesheet %q has a property on tile %d; the limit is %d tiles", s.ID, index, MaxSheetTiles)
	}
	if index >= len(s.tileFlags) {
		s.tileFlags = extended(s.tileFlags, index)
	}
	s.tileFlags[index] = properties.tileFlags
	return nil
}

// extended makes room for an index. Indexes come in rising order, so it leaves room for more.
func extended[T any](list []T, index int) []T {
	if index >= cap(list) {
		list = append(make([]T, 0, 2*index+2), list...)
	}
	return list[:index+1]
}

func (s *Sheet) at(index int) tileFlags {
	if index < 0 || index >= len(s.tileFlags) {
		return 0
	}
	return s.tileFlags[index]
}

// tileFlags records which properties are present. Its low bits are the ground that Type names.
type tileFlags uint16

const (
	groundBits tileFlags = 7
	hasType    tileFlags = 4 << iota
	passable
	npcPassable
	noPath
	hasAction
	actionLetsThrough
	spawnTree
	waterProperty
)

// Properties is what a tile's properties mean to a walker. It is comparable.
type Properties struct {
	// Door is the Action, if its first word contains "Warp".
	Door      string
	tileFlags tileFlags
}

// flagsOf gives the flags that a property name governs; none for one that walkers ignore.
func flagsOf(name string) tileFlags {
	switch name {
	case "Type":
		return hasType | groundBits
	case "Passable":
		return passable
	case "NPCPassable":
		return npcPassable
	case "NoPath":
		return noPath
	case "Action":
		return hasAction | actionLetsThrough
	case "SpawnTree":
		return spawnTree
	case "Water":
		return waterProperty
	}
	return 0
}

// Delete removes a property.
func (p *Properties) Delete(name string) {
	p.tileFlags &^= flagsOf(name)
	if name == "Action" {
		p.Door = ""
	}
}

// Set adds or replaces a property. Names are case-sensitive.
func (p *Properties) Set(name, value string) {
	p.Delete(name)
	switch name {
	case "Type":
		p.tileFlags |= hasType | tileFlags(groundNamed(value))
	case "Action":
		p.tileFlags |= hasAction
		if !strings.HasPrefix(value, "LockedDoorWarp") && (strings.Contains(value, "Door") || strings.Contains(value, "Passable")) {
			p.tileFlags |= actionLetsThrough
		}
		if word, _, _ := strings.Cut(strings.TrimLeft(value, " "), " "); strings.Contains(word, "Warp") {
			p.Door = strings.Clone(value)
		}
	default:
		p.tileFlags |= flagsOf(name)
	}
}

func groundNamed(name string) Terrain {
	for i, ground := range [...]string{Stone: "stone", Wood: "wood", Dirt: "dirt", Grass: "grass"} {
		if len(name) == len(ground) && strings.EqualFold(name, ground) {
			return Terrain(i)
		}
	}
	return 0
}

// Tile is one cell of one layer. It is empty if Sheet is nil.
type Tile struct {
	Sheet *Sheet
	// Index is the tile's place in Sheet. In a map from the binary form it is only an index with the same meaning.
	Index int
	Own   Properties
}

// Stack is the tiles on one cell, by Layer.
type Stack [layerCount]Tile

// Terrain is what a cell means to a walker.
type Terrain uint8

// The kinds of ground, which the tile search prefers in this order, and the flags beside them.
const (
	Stone Terrain = iota + 1
	Wood
	Dirt
	Grass
	// GroundMask selects the kind of ground.
	GroundMask Terrain = 7
	// Wall is a cell that no path crosses.
	Wall Terrain = 1 << 3
	// Water is a cell that a path may cross, but on which the walker sticks.
	Water Terrain = 1 << 4
	// PlantMask selects the width of the tree or bush that the Paths layer plants here.
	PlantMask Terrain = 3 << plantShift

	// Planted is a cell under a tree or bush. It depends on the whole map, so no single Stack has it.
	Planted Terrain = 1 << 7

	plantShift = 5
)

// PlantWidth is how many cells, from this one rightwards, a tree or bush covers on an outdoor map.
func (t Terrain) PlantWidth() int { return int(t&PlantMask) >> plantShift }

// Terrain gives the meaning of the cell's tiles.
func (s Stack) Terrain() Terrain {
	return s[Back].terrain(Back) | s[Buildings].terrain(Buildings) | s[Paths].terrain(Paths)
}

// Solid reports whether the Buildings layer blocks the cell.
func (s Stack) Solid() bool { return s[Buildings].terrain(Buildings)&Wall != 0 }

// OpenGround reports whether the cell is dry floor with nothing on it.
func (s Stack) OpenGround() bool {
	return s[Back].Sheet != nil && s.Terrain()&(Wall|Water|PlantMask) == 0 && !s.OpenWater()
}

// OpenWater reports whether the cell is water with nothing built on it. A path may cross it, and end in it.
func (s Stack) OpenWater() bool {
	back := s[Back]
	return back.Sheet != nil && s[Buildings].Sheet == nil && (back.Own.tileFlags|back.Sheet.at(back.Index))&waterProperty != 0
}

func (t Tile) terrain(on Layer) Terrain {
	if t.Sheet == nil {
		return 0
	}
	own, inherited := t.Own.tileFlags, t.Sheet.at(t.Index)
	switch on {
	case Back:
		return backTerrain(own, inherited)
	case Buildings:
		if blocks(own, inherited) {
			return Wall
		}
		return 0
	default:
		if t.Index == customTreeIndex && (own|inherited)&spawnTree == 0 {
			return 0
		}
		return Terrain(plantWidth(t.Index)) << plantShift
	}
}

func backTerrain(own, inherited tileFlags) Terrain {
	terrain := Terrain(inherited & groundBits)
	if own&hasType != 0 {
		terrain = Terrain(own & groundBits)
	}
	if (own|inherited)&noPath != 0 {
		terrain |= Wall
	}
	if inherited&passable != 0 {
		terrain |= Water
	}
	return terrain
}

// blocks judges a Buildings tile. For Action alone, the tilesheet wins over the tile.
func blocks(own, inherited tileFlags) bool {
	switch {
	case inherited&hasAction != 0:
		return inherited&actionLetsThrough == 0
	case own&hasAction != 0:
		return own&actionLetsThrough == 0
	default:
		return (own|inherited)&(passable|npcPassable) == 0
	}
}

const customTreeIndex = 34

func plantWidth(pathsIndex int) int {
	switch pathsIndex {
	case 9, 10, 11, 12, 23, 26, 31, 32, customTreeIndex:
		return 1
	case 25, 33:
		return 2
	case 24:
		return 3
	}
	return 0
}

// AffectsTile reports whether a tile property affects walks.
func AffectsTile(property string) bool { return flagsOf(property) != 0 }
