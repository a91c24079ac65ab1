package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// completeWord lists what fits some slots of a script. typed is the word up to the cursor.
func (m *Model) completeWord(s site, slots slot, word Range, typed string) Completion {
	c := Completion{Replaces: word, Partial: slots&lineSlot != 0}
	if strings.HasPrefix(typed, `"`) {
		slots &= lineSlot
	}
	for _, offer := range []struct {
		slot
		options func() []Option
	}{
		{gotoSlot, func() []Option { return []Option{option(Keyword, "GOTO", "use another key's script")} }},
		{commandSlot, commandOptions},
		{targetSlot, func() []Option { return m.targetOptions(s) }},
		{friendSlot, m.personOptions},
		{locationSlot, func() []Option { return m.locationOptions(s) }},
		{facingSlot, facingOptions},
		{animationSlot, func() []Option { return m.animationOptions(s) }},
		{lineSlot, func() []Option { return m.lineOptions(s, strings.Trim(typed, `"`)) }},
	} {
		if slots&offer.slot != 0 {
			c.Options = append(c.Options, offer.options()...)
		}
	}
	return c
}

func commandOptions() []Option {
	return []Option{
		option(Keyword, "MAIL", "skip the next part once the player has a mail flag"),
		option(Keyword, "NOT friendship", `use "spring" once the player has enough hearts with someone`),
	}
}

func facingOptions() []Option {
	var options []Option
	for number, way := range facings {
		options = append(options, option(Facing, strconv.Itoa(number), "facing "+way))
	}
	return options
}

func (m *Model) personOptions() []Option {
	var options []Option
	for _, person := range m.cast.Characters() {
		options = append(options, option(Person, person, ""))
	}
	return options
}

// targetOptions lists the NPC's other keys, with those that are newer than the check.
func (m *Model) targetOptions(s site) []Option {
	keys := s.npc.Asset.Keys()
	for _, other := range s.in.members {
		if s.holdsKeys && !strings.Contains(other.key, "{{") {
			keys = append(keys, other.key)
		}
	}
	slices.Sort(keys)
	var options []Option
	for _, key := range slices.Compact(keys) {
		if key != s.key && key != "" && !npcs.IsReplacement(key) {
			options = append(options, option(Key, key, m.valueOf(s.npc.Asset.Entry(key))))
		}
	}
	return append(options,
		option(Keyword, "season", "the key of today's season"),
		option(Keyword, "NO_SCHEDULE", "stay at home"))
}

// locationOptions lists every location, first those that the NPC goes to already.
func (m *Model) locationOptions(s site) []Option {
	asset, visited := m.world.Asset(merge.LocationsAsset), map[string]bool{}
	for _, u := range m.usesBy(s.npc) {
		visited[u.key] = visited[u.key] || u.asset == merge.LocationsAsset
	}
	var first, rest []Option
	for _, location := range m.cast.Locations() {
		entry := asset.Entry(location)
		if o := option(Location, s.spellKey(entry), "location "+origin(entry)); visited[location] {
			first = append(first, o)
		} else {
			rest = append(rest, o)
		}
	}
	first = append(first, m.absentOptions(s, Location, merge.LocationsAsset)...)
	if !npcs.IsReplacement(s.key) {
		first = append(first, option(Keyword, "bed", "go to bed"))
	}
	return append(first, rest...)
}

// absentOptions lists the keys of an asset that the NPC uses, and that the check leaves to a mod that it was not given.
func (m *Model) absentOptions(s site, kind OptionKind, asset string) []Option {
	excused := map[string]bool{}
	for _, item := range m.result.Unverified {
		if item.Code == diag.AbsentMod {
			excused[item.Name] = true
		}
	}
	var options []Option
	for _, u := range m.usesBy(s.npc) {
		if u.asset == asset && excused[u.key] && m.world.Asset(asset).Entry(u.key) == nil {
			options = append(options, option(kind, u.key, "may come from a mod that is not at hand"))
			delete(excused, u.key)
		}
	}
	return options
}

func origin(entry *merge.Entry) string {
	if pack := entry.Writes[0].Pack(); pack != nil {
		return "from " + cmp.Or(pack.Name, pack.ID)
	}
	return "of the game"
}

// animationOptions lists the animations that the NPC uses or that bear their name, and then those of the
// checked packs that are nobody else's. An animation is frames of one NPC's sprite sheet, so the rest would not fit.
func (m *Model) animationOptions(s site) []Option {
	users := map[string][]string{}
	for _, script := range m.scripts {
		if script.Parsed == nil {
			continue
		}
		for _, stop := range script.Parsed.Stops {
			if key := stop.Animation.Text; key != "" && !slices.Contains(users[key], script.NPC.Name) {
				users[key] = append(users[key], script.NPC.Name)
			}
		}
	}
	people := m.cast.Characters()
	var own, free []Option
	for _, entry := range m.world.Asset(merge.AnimationsAsset).Entries {
		key, pack := entry.Key, entry.Writes[0].Pack()
		bears := func(person string) bool { return bearsName(key, person) }
		offer := func() Option {
			return option(Animation, s.spellKey(entry), cmp.Or(m.valueOf(entry), "animation "+origin(entry)))
		}
		switch {
		case entry.Present == state.Never:
		case bears(s.npc.Name) || slices.Contains(users[key], s.npc.Name):
			own = append(own, offer())
		case pack != nil && pack.Checked && len(users[key]) == 0 && !slices.ContainsFunc(people, bears):
			free = append(free, offer())
		}
	}
	return slices.Concat(own, m.absentOptions(s, Animation, merge.AnimationsAsset), free, []Option{
		option(Animation, "square_3_3", "walk round a square of 3 by 3 tiles"),
		option(Animation, "change_beach", "put on beach clothes"),
		option(Animation, "change_normal", "put on everyday clothes"),
	})
}

// bearsName reports whether a key has a person's name, in any case, as one of the parts between its underscores.
func bearsName(key, person string) bool {
	for rest, more := key, true; more; _, rest, more = strings.Cut(rest, "_") {
		if len(rest) >= len(person) && strings.EqualFold(rest[:len(person)], person) && (len(rest) == len(person) || rest[len(person)] == '_') {
			return true
		}
	}
	return false
}

// lineOptions lists the lines of the asset that is typed. Until there is one, it lists those of the NPC's
// own asset, and of the others that the NPC uses.
func (m *Model) lineOptions(s site, typed string) []Option {
	const mostLines = 500
	assets := []string{merge.LinesFolder + s.npc.Name}
	for _, u := range m.usesBy(s.npc) {
		isLine := u.asset != merge.LocationsAsset && u.asset != merge.AnimationsAsset && u.asset != s.npc.Asset.Name
		if isLine && !slices.ContainsFunc(assets, func(other string) bool { return strings.EqualFold(other, u.asset) }) {
			assets = append(assets, u.asset)
		}
	}
	wanted, hasAsset := lineName(typed)
	if hasAsset && !strings.Contains(wanted.asset, "{{") {
		assets = []string{wanted.asset}
	}
	var options []Option
	for _, name := range slices.DeleteFunc(assets, merge.IsPackFile) {
		asset := m.world.Asset(name)
		spelled := strings.ReplaceAll(s.spellAsset(m.world, asset), "/", `\`)
		for _, entry := range asset.Entries {
			if entry.Present != state.Never && len(options) < mostLines && (len(asset.Entries) < mostLines || strings.HasPrefix(entry.Key, wanted.key)) {
				label := s.spellKey(entry)
				text := escapes.Replace(quote(spelled + ":" + label))
				// The key comes first, since a list has no room for all of a reference.
				if !strings.EqualFold(name, merge.LinesFolder+s.npc.Name) {
					label += " in " + spelled
				}
				options = append(options, Option{Line, label, text, m.valueOf(entry)})
			}
		}
	}
	return options
}
