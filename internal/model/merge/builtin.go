package merge

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/contentpatcher/token"
	"schedlint/internal/format/query"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// builtin evaluates a token of Content Patcher's own, by its lower-case name.
func (p *Pack) builtin(name string, args token.Args) (value, bool) {
	if !contentpatcher.IsBuiltinToken(name) {
		return nil, false
	}
	switch name {
	case "i18n":
		return p.translate(args), true
	case "modid":
		return constant(p.ID), true
	case "hasfile":
		_, found := p.Find(args.Segment)
		return boolean(state.When(found)), true
	case "firstvalidfile":
		for _, file := range args.Positional {
			if _, found := p.Find(file); found {
				return constant(file), true
			}
		}
		return constant(), true
	case "internalassetkey":
		return constant(internalAssets + strings.ToLower(p.ID) + "/" + strings.ReplaceAll(args.Segment, `\`, "/")), true
	case "spouse":
		return p.world.partners(true, p.Format.Before(1, 24)), true
	case "random":
		return nil, true
	}
	if token.IsPure(name) {
		items, err := token.Compute(name, args)
		if errors.Is(err, query.ErrPastLimit) {
			return (&scope{pack: p}).unlisted(Expansion{state.Always, source.Plain("Query:" + args.Segment), &Gap{PastLimit: true}}), true
		}
		if err != nil {
			return nil, true
		}
		return constant(token.Normalize(items)...), true
	}
	key := name + ":" + strings.ToLower(args.Segment)
	if _, done := p.world.builtins[key]; !done {
		p.world.builtins[key] = p.world.stateToken(name, args)
	}
	return p.world.builtins[key], true
}

// SMAPI gives each file of a pack an asset name that starts with this and the pack's ID.
const internalAssets = "SMAPI/"

// IsPackFile reports whether an asset's name comes from the InternalAssetKey token.
func IsPackFile(asset string) bool {
	return strings.HasPrefix(asset, internalAssets) || strings.HasPrefix(asset, `SMAPI\`)
}

// stateToken evaluates a token that reads the save. There is one player, so player arguments change nothing.
func (w *World) stateToken(name string, args token.Args) value {
	space := w.Space
	choice := func(name string, kind state.Kind, values ...string) value {
		return fromVariable(space.Choice(name, kind, values, values[0]))
	}
	oneOfMany := func(name string, kind state.Kind, initial string) value {
		return open(w.listOf(state.Set{Token: name, Kind: kind, Initial: []string{initial}, Single: true}))
	}
	switch name {
	case "season":
		return fromVariable(space.Season)
	case "day":
		return fromVariable(space.Day)
	case "year":
		return w.year()
	case "dayofweek":
		var out value
		for i, weekday := range state.Weekdays {
			out = out.with(space.OnWeekday(i), weekday)
		}
		return out
	case "daysplayed":
		return w.daysPlayed()
	case "dayevent":
		return w.dayEvent()
	case "weather":
		return w.weather(args.Positional)
	case "time":
		return fromVariable(space.Time())
	case "language":
		return fromVariable(space.Language())
	case "hasmod":
		return open(&openSet{name: "HasMod", has: func(id string) state.Guard {
			w.asked = append(w.asked, id)
			return w.HasMod(id)
		}})
	case "roommate":
		return w.partners(false, true)
	case "hearts", "relationship", "skilllevel":
		return w.perName(name, args.Segment)
	case "ismainplayer":
		return constant("true")
	case "iscommunitycentercomplete":
		return boolean(space.CommunityCenterComplete())
	case "isjojamartcomplete":
		return boolean(space.JojaMartComplete())
	case "isoutdoors":
		return boolean(space.Flag("IsOutdoors", state.Moment))
	case "locationname", "locationuniquename":
		return oneOfMany("LocationName", state.Moment, "FarmHouse")
	case "locationcontext":
		return oneOfMany("LocationContext", state.Moment, "Default")
	case "farmtype":
		return oneOfMany("FarmType", state.Opaque, "Standard")
	case "playergender":
		return fromVariable(space.PlayerGender())
	case "preferredpet":
		return choice("PreferredPet", state.Free, "Cat", "Dog")
	case "farmcave":
		return choice("FarmCave", state.Progress, "None", "Bats", "Mushrooms")
	case "farmhouseupgrade":
		return fromVariable(space.FarmhouseUpgrade())
	}
	if set, ok := state.StorySet(name); ok {
		return open(w.listOf(set))
	}
	for _, known := range []string{"DailyLuck", "PlayerName", "FarmName", "FarmMapAsset", "LocationOwnerId", "AbsoluteFilePath"} {
		if strings.EqualFold(known, name) {
			name = known
		}
	}
	return w.uncomputable(name)
}

// year lets the two late years stand for any that is not modelled.
func (w *World) year() value {
	year := w.Space.Year
	listed := fromVariable(year)
	if len(listed) == 1 {
		return listed
	}
	return open(&openSet{name: "Year", list: func() value { return listed }, has: func(item string) state.Guard {
		number, err := strconv.Atoi(item)
		if err != nil || number < 1 || strconv.Itoa(number) != item || slices.Contains(year.Values, item) {
			return year.Is(item)
		}
		return year.Is(year.Values[len(year.Values)-1-number%2])
	}})
}

func (w *World) daysPlayed() value {
	if text, pinned := w.Space.Pinned("DaysPlayed"); pinned {
		return constant(text)
	}
	var out value
	for year := range w.Space.Year.Values {
		for season := range state.Seasons {
			for day := range w.Space.Day.Values {
				seasons := (w.Space.Year.Number(year)-1)*len(state.Seasons) + season
				guard := w.Space.Year.At(year).And(w.Space.Season.At(season)).And(w.Space.Day.At(day))
				out = out.with(guard, strconv.Itoa(seasons*state.DaysInSeason+w.Space.Day.Number(day)))
			}
		}
	}
	return out
}

// dayEvent follows from the date for the game's festivals. A wedding, or a mod's festival, may fall on any other day.
func (w *World) dayEvent() value {
	if text, pinned := w.Space.Pinned("DayEvent"); pinned {
		return value{}.with(state.Always, text)
	}
	var festivals value
	for _, season := range state.Seasons {
		for day := 1; day <= state.DaysInSeason; day++ {
			if name := w.Space.Festival(season, day); name != "" {
				festivals = festivals.with(w.Space.OnDate(season, day), name)
			}
		}
	}
	others := w.listOf(state.Set{Token: "DayEvent", Kind: state.Opaque, Single: true})
	has := others.has
	others.has = func(item string) state.Guard {
		if w.Space.IsFestival(item) {
			return state.Never
		}
		return has(item)
	}
	return append(festivals, open(others).within(festivals.ready().Not())...)
}

func (w *World) weather(contexts []string) value {
	if len(contexts) > 1 {
		return w.uncomputable("Weather:" + strings.Join(contexts, ", "))
	}
	context := strings.ToLower(strings.Join(contexts, ""))
	switch context {
	case "", "default", "valley", "current":
		return fromVariable(w.Space.Weather)
	case "desert":
		return constant("Sun")
	}
	return fromVariable(w.Space.WeatherIn(contexts[0]))
}

// partners is the Spouse or Roommate token.
func (w *World) partners(spouses, roommates bool) value {
	list := &openSet{name: "Spouse"}
	if !spouses {
		list.name = "Roommate"
	}
	list.has = func(npc string) state.Guard {
		switch {
		case spouses && roommates:
			return w.Space.Married(npc).Or(w.Space.Engaged(npc))
		case spouses:
			return w.Space.Spouse(npc)
		}
		return w.Space.Roommate(npc)
	}
	if _, complete := w.Space.Partners(false); spouses && !roommates && !complete {
		list.blank = func() state.Guard { return w.Space.AnySpouse().Not() }
	}
	list.list = func() value {
		names, complete := w.Space.Partners(!spouses)
		if !complete {
			return nil
		}
		if spouses && roommates {
			others, _ := w.Space.Partners(true)
			names = append(names, others...)
		}
		return constant(names...)
	}
	return open(list)
}

// perName evaluates Hearts, Relationship or SkillLevel. With no argument each lists "name:value" pairs.
func (w *World) perName(name, argument string) value {
	if argument == "" {
		return open(&openSet{name: name, has: func(pair string) state.Guard {
			who, wanted, found := strings.Cut(pair, ":")
			if !found || who == "" {
				return state.Never
			}
			return w.perName(name, who).hasAny(wanted)
		}})
	}
	switch name {
	case "hearts":
		return fromVariable(w.Space.Hearts(argument))
	case "skilllevel":
		levels := strings.Fields("0 1 2 3 4 5 6 7 8 9 10")
		return fromVariable(w.Space.Choice("SkillLevel:"+argument, state.Progress, levels, levels[0]))
	}
	var out value
	names, guards := w.Space.Relationships(argument)
	for i := range names {
		out = out.with(guards[i], names[i])
	}
	return out
}
