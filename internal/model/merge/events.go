package merge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/gamequery"
	"schedlint/internal/format/source"
	"schedlint/internal/game"
	"schedlint/internal/model/state"
)

// EventsFolder holds an asset for each location that has events.
const EventsFolder = "Data/Events/"

// eventKeys gives every way in which each event can start, by its ID in lower case. A key counts if any patch
// may write it: the player may have seen the event on any earlier day, so today's conditions say nothing.
// The assets are not merged, which would add a variable for every condition of every event.
func (w *World) eventKeys() map[string][]state.EventKey {
	if w.events != nil {
		return w.events
	}
	w.events = map[string][]state.EventKey{}
	seen := map[string]bool{}
	for _, asset := range slices.Concat(w.Game.Names(), w.Targets()) {
		location, isEvents := InFolder(asset, EventsFolder)
		if name := strings.ToLower(asset); isEvents && !seen[name] {
			seen[name] = true
			for _, text := range w.PossibleKeys(asset) {
				id, key := readEventKey(location, text)
				w.events[id] = append(w.events[id], key)
			}
		}
	}
	for _, id := range w.eventsSetByCommand() {
		w.events[id] = append(w.events[id], state.EventKey{})
	}
	return w.events
}

// HasEvent reports whether the game or a pack has an event with this ID, in any case.
func (w *World) HasEvent(id string) bool { return len(w.eventKeys()[strings.ToLower(id)]) > 0 }

// IsBaseEvent reports whether the game itself has an event with this ID.
func (w *World) IsBaseEvent(id string) bool {
	return slices.ContainsFunc(w.Game.Names(), func(asset string) bool {
		if _, isEvents := InFolder(asset, EventsFolder); !isEvents {
			return false
		}
		events, ok := w.Game.Dictionary(asset)
		return ok && slices.ContainsFunc(events.Entries, func(entry game.Entry) bool { return strings.HasPrefix(entry.Key+"/", id+"/") })
	})
}

// setsFlag matches the end of a command or a field that sets a mail flag or a world state, up to the flag's name.
var setsFlag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i:(mailReceived|mailToday|mailTomorrow|addWorldState|AddMail \w+|SetFlag\w*\W+)|\b(mail|x|SendMail|\$1)) ?$`)
})

// MaySetFlag reports whether there is a letter with this ID, or some pack's text has a command that sets it as a mail flag.
func (w *World) MaySetFlag(flag string) bool {
	for _, pack := range w.Packs {
		spellings := []string{flag}
		if rest, own := strings.CutPrefix(flag, pack.ID); own {
			spellings = append(spellings, "{{ModId}}"+rest, "{{ModID}}"+rest)
		}
		for _, file := range pack.Files() {
			w.Budget.Spend(len(file.Text)/8, budget.Step, pack.Span)
			for _, spelling := range spellings {
				pieces := strings.Split(file.Text, spelling)
				if slices.ContainsFunc(pieces[:len(pieces)-1], func(before string) bool {
					const longest = 32
					before = before[max(0, len(before)-longest):]
					return !strings.HasSuffix(before, "MAIL ") && setsFlag().MatchString(before)
				}) {
					return true
				}
			}
		}
	}
	return slices.Contains(w.PossibleKeys("Data/mail"), flag)
}

func readEventKey(location, text string) (id string, key state.EventKey) {
	id, preconditions, found := strings.Cut(text, "/")
	// An event with no slash in its key is started by a command, from any location.
	if found {
		key.Location = location
	}
	for _, precondition := range eventscript.Split(preconditions) {
		var args []string
		for _, word := range precondition.Words[1:] {
			args = append(args, word.Text)
		}
		switch name := precondition.Word(0); {
		case len(args) == 0 || slices.ContainsFunc(args, HasGap):
		case name == "e" || strings.EqualFold(name, "SawEvent"):
			key.After = append(key.After, args)
		case name == "G" || strings.EqualFold(name, "GameStateQuery"):
			key.After = append(key.After, eventsAskedFor(preconditions[precondition.Words[1].Start:precondition.End])...)
		}
	}
	return strings.ToLower(strings.TrimSpace(id)), key
}

// eventsAskedFor gives a list for each clause of a game state query that holds only after one of some events.
func eventsAskedFor(query string) (lists [][]string) {
	for _, clause := range gamequery.Parse(query) {
		if clause.Keyword == "PLAYER_HAS_SEEN_EVENT" && !clause.Negated && clause.Fault == nil {
			lists = append(lists, clause.Texts(0))
		}
	}
	return lists
}

// eventsSetByCommand lists the events that a pack marks as seen without playing them, with the event
// command "eventSeen ID" or the action "MarkEventSeen Current ID". Their preconditions say nothing.
func (w *World) eventsSetByCommand() []string {
	const command = "ventSeen "
	w.translating.Wait() // the files read so far must not depend on how far another core has come
	var ids []string
	for _, pack := range w.Packs {
		for _, file := range pack.Files() {
			for text := file.Text; ; {
				at := strings.Index(text, command)
				if at < 0 {
					break
				}
				isAction := strings.HasSuffix(text[:at], "MarkE")
				text = text[at+len(command):]
				const longest = 256
				words := strings.FieldsFunc(text[:min(len(text), longest)], func(r rune) bool { return strings.ContainsRune(` /"\#%`, r) })
				if isAction && len(words) > 0 {
					words = words[1:]
				}
				if len(words) > 0 {
					ids = append(ids, strings.ReplaceAll(strings.ToLower(words[0]), "{{modid}}", strings.ToLower(pack.ID)))
				}
			}
		}
	}
	return ids
}

// PossibleKeys lists the keys that a data asset may have in some state, without merging it and whatever
// the patches' conditions are. It leaves out a key that a patch with no conditions removes for good.
func (w *World) PossibleKeys(asset string) []string {
	var keys []string
	if base, ok := w.Game.Dictionary(asset); ok {
		for _, entry := range base.Entries {
			keys = append(keys, entry.Key)
		}
	}
	removedAt := map[string]int{}
	for _, patch := range w.PatchesFor(asset) {
		if patch.Action == contentpatcher.Load {
			keys = append(keys, patch.loadedKeys(asset)...)
		}
	}
	for _, patch := range w.PatchesFor(asset) {
		if patch.Action != contentpatcher.EditData {
			continue
		}
		scope := patch.staticScope()
		scope.KeysOnly = true
		body, _ := patch.Read(scope)
		if body == nil || len(body.Data.TargetField) > 0 {
			continue
		}
		w.Budget.Spend(len(body.Data.Entries), budget.Value, patch.Span)
		always := sync.OnceValue(func() bool { return len(body.When) == 0 && patch.Reached == state.Always && patch.isAccepted() })
		for _, member := range body.Data.Entries {
			for _, key := range patch.outerScope().expand(member.Key) {
				if member.Value.Kind != source.Null {
					keys = append(keys, key.Text.Value)
				} else if key.Guard == state.Always && always() {
					removedAt[key.Text.Value] = len(keys)
				}
			}
		}
	}
	var kept []string
	for i, key := range keys {
		if i >= removedAt[key] {
			kept = append(kept, key)
		}
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

// loadedKeys lists the keys of each file that a Load may supply. The merge reports a file that cannot be read.
func (p *Patch) loadedKeys(asset string) []string {
	var keys []string
	s := p.outerScope()
	s.target = constant(asset)
	for _, file := range s.expand(p.FromFile) {
		path, found := p.Pack.Find(file.Text.Value)
		if !found {
			continue
		}
		if root, err := p.Pack.ReadJSON(path); err == nil && root.Kind() == source.Object {
			for key := range root.Members() {
				p.Pack.world.Budget.Spend(1, budget.Value, p.Span)
				keys = append(keys, key.Str())
			}
		}
	}
	return keys
}
