package record

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Character is what schedules need from an entry of Data/Characters.
type Character struct {
	// Homes are in the game's order: the first whose Condition holds is used.
	Homes            []Home
	UnlockConditions string
	// Gender is Male, Female or Undefined.
	Gender string
	// TextureName is empty where the sprite has the NPC's own name.
	TextureName                   string
	SpawnIfMissing, CanBeRomanced bool
	// Width and Height are the size of one sprite frame, in pixels.
	Width, Height int
	// Age is Adult, Teen or Child.
	Age string
	// CanSocialize and CanVisitIsland are game state queries. An empty one holds.
	CanSocialize, CanVisitIsland string
	// ActorIndex names the character on the actor layers of festival maps. It is -1 for none.
	ActorIndex int
}

// Social reports whether the player can ever befriend the character.
func (c Character) Social() bool {
	return !strings.EqualFold(strings.TrimSpace(c.CanSocialize), "FALSE")
}

// Home is one place where a character may start the day.
type Home struct {
	Condition, Location string
	X, Y                int
	ID                  string
}

// Location is what schedules need from an entry of Data/Locations.
type Location struct {
	// Created is false for an entry that only holds settings.
	Created bool
	// MapPath is as written, with either slash.
	MapPath string
	// Type is the location's C# class, whose code may change the map. It is empty for a plain location.
	Type        string
	Excluded    bool
	FormerNames []string
}

// Festival is what schedules need from an entry of Data/PassiveFestivals.
type Festival struct {
	Condition string
	// Season is in lower case.
	Season           string
	StartDay, EndDay int
	MapReplacements  map[string]string
}

// reader gives an entry's members by their exact names, with defaults for those left out.
func (m *Model) reader(entry string) func(name string) gjson.Result {
	return func(name string) gjson.Result {
		if value := gjson.Get(entry, name); value.Exists() {
			return value
		}
		return gjson.Parse(m.shape.member(name).initial)
	}
}

// ReadCharacter reads an entry of Data/Characters.
func ReadCharacter(entry string) Character {
	get := characters().reader(entry)
	size := get("Size")
	character := Character{
		UnlockConditions: get("UnlockConditions").Str,
		Gender:           get("Gender").Str,
		TextureName:      get("TextureName").Str,
		SpawnIfMissing:   get("SpawnIfMissing").Bool(),
		CanBeRomanced:    get("CanBeRomanced").Bool(),
		Width:            int(size.Get("X").Int()),
		Height:           int(size.Get("Y").Int()),
		Age:              get("Age").Str,
		CanSocialize:     get("CanSocialize").Str,
		CanVisitIsland:   get("CanVisitIsland").Str,
		ActorIndex:       int(get("FestivalVanillaActorIndex").Int()),
	}
	if character.Gender == "" {
		character.Gender = "Undefined" // a number outside the enum
	}
	for _, home := range get("Home").Array() {
		if home.IsObject() {
			character.Homes = append(character.Homes, Home{
				ID:        home.Get("Id").Str,
				Condition: home.Get("Condition").Str,
				Location:  home.Get("Location").Str,
				X:         int(home.Get("Tile.X").Int()),
				Y:         int(home.Get("Tile.Y").Int()),
			})
		}
	}
	return character
}

// ReadLocation reads an entry of Data/Locations.
func ReadLocation(entry string) Location {
	get := locations().reader(entry)
	create := get("CreateOnLoad")
	location := Location{
		Created:  create.IsObject(),
		MapPath:  create.Get("MapPath").Str,
		Type:     create.Get("Type").Str,
		Excluded: get("ExcludeFromNpcPathfinding").Bool(),
	}
	for _, name := range get("FormerLocationNames").Array() {
		if name.Type == gjson.String {
			location.FormerNames = append(location.FormerNames, name.Str)
		}
	}
	return location
}

// ReadFestival reads an entry of Data/PassiveFestivals.
func ReadFestival(entry string) Festival {
	get := festivals().reader(entry)
	festival := Festival{
		Condition: get("Condition").Str,
		Season:    strings.ToLower(get("Season").Str),
		StartDay:  int(get("StartDay").Int()),
		EndDay:    int(get("EndDay").Int()),
	}
	for from, to := range get("MapReplacements").Map() {
		if to.Type != gjson.String {
			continue
		}
		if festival.MapReplacements == nil {
			festival.MapReplacements = map[string]string{}
		}
		festival.MapReplacements[from] = to.Str
	}
	return festival
}
