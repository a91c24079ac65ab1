package npcs

import (
	"strings"

	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// NPC is one schedule asset and the villager who follows it. Leo has two.
type NPC struct {
	Cast *Cast
	// Name is the villager's internal name.
	Name  string
	Asset *merge.Asset
	// Character is nil if no given pack defines the villager, who is then taken to exist.
	Character *merge.Entry
	// Active holds where the villager exists, is unlocked and uses this asset.
	// An asset that nothing loads is taken to exist.
	Active state.Guard
	// Homes do not overlap. Outside them the home is not known.
	Homes []Home
	// Clash holds where two keys differ only by case.
	Clash state.Guard
	// Choices lists the keys that the game can ask for by itself, best first.
	Choices []*Choice
	// Lacking lists the keys without which game 1.5 crashes, and where it does.
	Lacking []Lack
	// Scripts holds every variant of every entry, in the asset's order.
	Scripts []*Script
	// Runs do not overlap, leaving aside the hypothetical ones.
	Runs []*Run
	// Unexplored holds where a key has more than MaxRuns ways to go.
	Unexplored state.Guard

	folded  map[string][]*merge.Entry
	scripts map[*merge.Entry][]*Script
}

// Home is where an NPC starts the day in some states.
type Home struct {
	Guard state.Guard
	Place schedule.Place
	// Record is the variant of the NPC's entry in Data/Characters.
	Record *merge.Variant
}

// Choice is a key in the game's order of preference.
type Choice struct {
	Entry *merge.Entry
	// Applies holds where the key exists and its day has come, and Chosen where no better key is there too.
	// Neither asks whether the NPC is Active.
	Applies, Chosen state.Guard
}

// Lack is a key that is needed and absent.
type Lack struct {
	Key   string
	Guard state.Guard
}

const leo, mainlandLeo, leosIslandHome = "Leo", "LeoMainland", "IslandHut"

func ownerOf(scheduleName string) string {
	if strings.EqualFold(scheduleName, mainlandLeo) {
		return leo
	}
	return scheduleName
}

// NPC works out the days of the schedule asset with this name, in any case.
func (c *Cast) NPC(scheduleName string) *NPC {
	if n := c.npcs[strings.ToLower(scheduleName)]; n != nil {
		return n
	}
	n := &NPC{Cast: c, Name: ownerOf(scheduleName), Asset: c.World.Asset(merge.SchedulesFolder + scheduleName), Active: state.Always}
	c.npcs[strings.ToLower(scheduleName)] = n
	if n.Character = c.characters[strings.ToLower(n.Name)]; n.Character != nil {
		n.Name = n.Character.Key
		n.readCharacter()
	}
	if n.Name == leo {
		n.Active = n.Active.And(n.usesAssetOfLeo(scheduleName))
	}
	if n.Asset.Exists != state.Never {
		n.Active = n.Active.And(n.Asset.Exists)
	}
	n.indexEntries()
	n.choose()
	n.explore()
	return n
}

func (n *NPC) readCharacter() {
	n.Active = state.Never
	for i := range n.Character.Variants {
		variant := &n.Character.Variants[i]
		character := record.ReadCharacter(variant.Text.Value)
		n.Active = n.Active.Or(variant.Guard.And(n.Cast.arrived(character.UnlockConditions)))
		n.Homes = append(n.Homes, n.Cast.HomesIn(variant)...)
	}
}

// HomesIn gives the homes that one value of an entry of Data/Characters leads to. They do not overlap.
func (c *Cast) HomesIn(variant *merge.Variant) []Home {
	if variant.Gap != nil {
		return nil
	}
	var homes []Home
	rest := variant.Guard
	// With no home that fits, the game puts the NPC in the town square.
	for _, home := range append(record.ReadCharacter(variant.Text.Value).Homes, record.Home{Location: "Town", X: 29, Y: 67}) {
		if guard := rest.And(c.World.Space.GameQuery(home.Condition)); guard.Possible() {
			homes = append(homes, Home{guard, schedule.Place{Location: home.Location, X: home.X, Y: home.Y}, variant})
			rest = rest.Without(guard)
		}
	}
	return homes
}

func (n *NPC) usesAssetOfLeo(scheduleName string) state.Guard {
	island := state.Never
	for _, home := range n.Homes {
		if home.Place.Location == leosIslandHome {
			island = island.Or(home.Guard)
		}
	}
	if strings.EqualFold(scheduleName, mainlandLeo) {
		return island.Not()
	}
	return island
}

func (n *NPC) indexEntries() {
	n.folded, n.scripts = map[string][]*merge.Entry{}, map[*merge.Entry][]*Script{}
	for _, entry := range n.Asset.Entries {
		key := strings.ToLower(entry.Key)
		for _, twin := range n.folded[key] {
			n.Clash = n.Clash.Or(twin.Present.And(entry.Present))
		}
		n.folded[key] = append(n.folded[key], entry)
		for i := range entry.Variants {
			n.scripts[entry] = append(n.scripts[entry], n.newScript(entry, &entry.Variants[i]))
		}
		n.Scripts = append(n.Scripts, n.scripts[entry]...)
	}
}

// Spellings lists the entries whose keys equal this one, ignoring case.
func (n *NPC) Spellings(key string) []*merge.Entry { return n.folded[strings.ToLower(key)] }

// answers holds where the game finds the entry when it asks for a key that equals it, ignoring case.
func (n *NPC) answers(entry *merge.Entry, key string) state.Guard {
	if entry.Key == key {
		return entry.Present
	}
	if n.Cast.Version == schedule.V15 {
		return state.Never
	}
	return entry.Present.Without(n.Clash)
}

// Has holds where the game finds a key.
func (n *NPC) Has(key string) state.Guard {
	found := state.Never
	for _, entry := range n.Spellings(key) {
		found = found.Or(n.answers(entry, key))
	}
	return found
}

// choose folds the game's key order over all states.
func (n *NPC) choose() {
	choices := map[*merge.Entry]*Choice{}
	undecided := state.Always
	for _, candidate := range n.Cast.keyOrder(n.Name) {
		entries := n.folded[candidate.folded]
		if len(entries) == 0 && !candidate.Required {
			continue
		}
		due := n.due(candidate)
		for _, entry := range entries {
			choice := choices[entry]
			if choice == nil {
				choice = &Choice{Entry: entry}
				choices[entry], n.Choices = choice, append(n.Choices, choice)
			}
			applies := due.And(n.answers(entry, candidate.Key))
			choice.Applies, choice.Chosen = choice.Applies.Or(applies), choice.Chosen.Or(undecided.And(applies))
			undecided = undecided.Without(applies)
		}
		if candidate.Required && undecided.Overlaps(due) {
			n.Lacking = append(n.Lacking, Lack{candidate.Key, undecided.And(due)})
			undecided = undecided.Without(due)
		}
	}
}

type candidate struct {
	schedule.Candidate
	folded string
}

// keyOrder adds lower-case keys to the game's order, which nearly all NPCs share.
func (c *Cast) keyOrder(npc string) []candidate {
	order := schedule.KeyOrder(c.Version, npc, c.Festivals, state.MaxHearts)
	if c.orders[&order[0]] == nil {
		for _, key := range order {
			c.orders[&order[0]] = append(c.orders[&order[0]], candidate{key, strings.ToLower(key.Key)})
		}
	}
	return c.orders[&order[0]]
}
