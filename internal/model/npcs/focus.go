package npcs

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schedlint/contentpatcher"
	"schedlint/internal/base/typo"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// A Focus is the NPCs to whom a report is narrowed. A nil Focus has everyone.
type Focus struct {
	// Names are spelled as the game has them.
	Names []string

	cast      *Cast
	known     []string
	mentioned map[*contentpatcher.Mod]bool
}

// Focus finds some NPCs by names in any letter case. It gives nil for no names, and fails for one that nothing knows.
func (c *Cast) Focus(typed []string) (*Focus, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	f := &Focus{cast: c, known: c.Characters(), mentioned: map[*contentpatcher.Mod]bool{}}
	names := slices.Concat(f.known, c.ScheduleNames())
	for _, name := range typed {
		name = strings.TrimSpace(name)
		if at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) }); at >= 0 {
			name = names[at]
		} else if full, ok := typo.WithPrefix(name, f.known); ok {
			name = full
		} else if !slices.ContainsFunc(c.World.Problems, func(p merge.Problem) bool { return mentions(p.Mod, name) }) { // a broken mod may hold them
			return nil, c.UnknownName(name)
		}
		f.Names = append(f.Names, name)
	}
	slices.Sort(f.Names)
	f.Names = slices.Compact(f.Names)
	return f, nil
}

// Has reports whether an NPC is in focus. So is Leo's other schedule, and a misspelling of a name in focus.
func (f *Focus) Has(name string) bool {
	if f == nil || slices.ContainsFunc(f.Names, func(own string) bool { return strings.EqualFold(ownerOf(own), ownerOf(name)) }) {
		return true
	}
	_, misspelt := typo.NearestPerson(name, f.Names)
	return misspelt && !slices.Contains(f.known, name)
}

// Among gives those of some NPCs who are in focus.
func (f *Focus) Among(all []*NPC) []*NPC {
	return slices.DeleteFunc(slices.Clone(all), func(npc *NPC) bool { return !f.Has(npc.Name) })
}

// MayDependOn reports whether some text of a mod, which is in no NPC's schedule, may bear on an NPC in focus.
func (f *Focus) MayDependOn(mod *contentpatcher.Mod, patch *merge.Patch, asset, key string) bool {
	if f == nil {
		return true
	}
	for _, folder := range []string{merge.SchedulesFolder, merge.LinesFolder} {
		if name, ok := merge.InFolder(asset, folder); ok {
			return f.Has(name)
		}
	}
	switch {
	case key != "" && strings.EqualFold(asset, merge.CharactersAsset):
		return f.Has(key)
	case key != "" && (strings.EqualFold(asset, merge.AnimationsAsset) || strings.EqualFold(asset, merge.LocationsAsset)):
		return slices.ContainsFunc(f.Names, func(name string) bool { return hasWord(key, name) || f.scriptsSay(name, key) })
	case patch != nil && patch.Action == contentpatcher.EditData && patch.FromFile.Text.Value == "": // all that it does is in its text
		return slices.ContainsFunc(f.Names, func(name string) bool {
			return hasWord(patch.Span.Content(), strings.TrimPrefix(name, patch.Pack.ID+"_"))
		})
	case mod == nil:
		return true
	}
	if _, known := f.mentioned[mod]; !known {
		f.mentioned[mod] = slices.ContainsFunc(f.Names, func(name string) bool { return mentions(mod, strings.TrimPrefix(name, mod.ID+"_")) })
	}
	return f.mentioned[mod]
}

func (f *Focus) scriptsSay(name, word string) bool {
	return slices.ContainsFunc(f.cast.Schedules(name), func(npc *NPC) bool {
		return slices.ContainsFunc(npc.Scripts, func(script *Script) bool { return hasWord(script.Variant.Text.Value, word) })
	})
}

// mentions reports whether a name stands in a mod's folder name or its files. Of a mod that the game refuses, that is content.json.
func mentions(mod *contentpatcher.Mod, name string) bool {
	_, _ = mod.ReadJSON("content.json") // a broken file still has its text
	for _, file := range mod.Files() {
		if hasWord(file.Text, name) {
			return true
		}
	}
	return hasWord(mod.Path, name)
}

// hasWord looks for a word in any letter case, with no letter on either side.
func hasWord(text, word string) bool {
	text, word = strings.ToLower(text), strings.ToLower(word)
	for from := 0; word != ""; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(word):])
		if !unicode.IsLetter(before) && !unicode.IsLetter(after) {
			return true
		}
	}
	return false
}

const suggestedNames = 3

// UnknownName is the error for a name that the user gave and that is no NPC's.
func (c *Cast) UnknownName(name string) error {
	names := slices.Concat(c.Characters(), c.ScheduleNames())
	slices.Sort(names)
	names = slices.Compact(names)
	nearest := typo.Closest(name, names, suggestedNames)
	if meant, ok := typo.Nearest(name, names); ok {
		others := slices.DeleteFunc(nearest, func(other string) bool { return other == meant })
		nearest = append([]string{meant}, others[:min(len(others), suggestedNames-1)]...)
	}
	if len(nearest) == 0 {
		return fmt.Errorf("there is no NPC called %q", name)
	}
	return fmt.Errorf("there is no NPC called %q; the nearest names are %s", name, state.List(nearest, "and"))
}
