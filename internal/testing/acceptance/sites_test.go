package acceptance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

// A survey lists the faults that could be planted in one pack.
type survey struct {
	r      *rand.Rand
	cast   *npcs.Cast
	byKind map[string][]plant
	// npcsOf gives the NPCs whose schedules a patch writes to. A file that is included twice has one place for both.
	npcsOf map[source.Span][]string
	seen   map[string]bool
}

// sites lists, by kind and in random order, every place in a pack at which a slip would be a fault.
// That is any text, written out in a JSON file, of a script that some state runs, and of the patches, lines
// and animations behind it. A name is misspelt only if it names something that exists, and a walk is spoilt
// only between locations that exist. What a check says of the pack plays no part.
func sites(pack *realPack, r *rand.Rand) map[string][]plant {
	world := merge.New(withCatalogue(pack.mods))
	s := &survey{r: r, cast: npcs.New(world), byKind: map[string][]plant{}, npcsOf: map[source.Span][]string{}, seen: map[string]bool{}}
	npcs := s.cast.Touched()
	for _, npc := range npcs {
		for _, patch := range world.PatchesFor(npc.Asset.Name) {
			s.npcsOf[patch.Span] = append(s.npcsOf[patch.Span], npc.Name)
		}
	}
	for _, npc := range npcs {
		s.inHome(npc)
		for _, script := range npc.Scripts {
			if write := script.Variant.Writes[0]; !script.Unused && script.Parsed != nil && len(script.Parsed.Faults) == 0 && write.By != nil {
				s.inEntry(script, write)
				s.inPatch(write)
				for i, stop := range script.Parsed.Stops {
					if script.StopRuns(stop).Possible() {
						s.inStop(script, script.Parsed.Stops[:i], stop)
					}
				}
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(s.byKind)) {
		list := s.byKind[kind]
		r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	return s.byKind
}

func (s *survey) add(p plant) {
	written := p.at.Content()
	if written == "" || strings.ContainsAny(written, "\r\n") || written == p.text {
		return
	}
	if id := fmt.Sprint(p.kind, p.at.Path(), p.at.Start); !s.seen[id] {
		s.seen[id] = true
		s.byKind[p.kind] = append(s.byKind[p.kind], p)
	}
}

var jsonEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// replace offers a change to some text of a script, if that text stands in a file and comes from no token.
func (s *survey) replace(kind string, script *npcs.Script, old source.Text, text string) {
	if at := old.Span(); at.Content() == jsonEscaper.Replace(old.Value) {
		npcs := []string{script.NPC.Name}
		for _, write := range script.Variant.Writes {
			if write.By != nil {
				npcs = append(npcs, s.npcsOf[write.By.Span]...)
			}
		}
		s.add(plant{kind: kind, at: at, text: jsonEscaper.Replace(text), npcs: npcs})
	}
}

// typo drops, doubles or swaps a letter, until the name is one that does not exist.
func (s *survey) typo(name string, exists func(string) bool) string {
	for range 10 {
		letters, i := []rune(name), s.r.IntN(len([]rune(name)))
		if i == 0 || !unicode.IsLetter(letters[i]) || !unicode.IsLetter(letters[i-1]) {
			continue
		}
		before, this := letters[i-1], letters[i]
		slip := pick(s.r, []rune{before}, []rune{before, this, this}, []rune{this, before})
		if wrong := string(slices.Replace(letters, i-1, i+1, slip...)); !strings.EqualFold(wrong, name) && !exists(wrong) {
			return wrong
		}
	}
	return name
}

func otherCase(name string) string {
	if lower := strings.ToLower(name); lower != name {
		return lower
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

func has(asset *merge.Asset) func(string) bool {
	return func(key string) bool { return asset.Has(key) != state.Never }
}

func (s *survey) inHome(npc *npcs.NPC) {
	exists := func(name string) bool { return s.cast.LocationExists(name) != state.Never }
	for _, home := range npc.Homes {
		at, name := home.Record.Writes[0].Value.Span(), home.Place.Location
		found := regexp.MustCompile(`"Location"\s*:\s*"(` + regexp.QuoteMeta(name) + `)"`).FindStringSubmatchIndex(at.Content())
		if found != nil && len(npc.Homes) == 1 && exists(name) && npc.Active.Overlaps(home.Guard) {
			at.Start, at.End = at.Start+found[2], at.Start+found[3]
			s.add(plant{kind: "home misspelt", at: at, text: s.typo(name, exists), npcs: []string{npc.Name}})
		}
	}
}

func (s *survey) inStop(script *npcs.Script, earlier []*schedule.WrittenStop, stop *schedule.WrittenStop) {
	swap := func(kind string, start, end int, text string) {
		s.replace(kind, script, script.Text.Slice(start, end), text)
	}
	word := func(kind string, w schedule.Word, text string) { swap(kind, w.At.Start, w.At.End, text) }
	if stop.Time == 0 || !schedule.Fires(stop.Time) {
		return
	}
	word("time with a colon", stop.TimeWord, fmt.Sprintf("%d:%02d", stop.Time/100, stop.Time%100))
	word("time off the clock", stop.TimeWord, strconv.Itoa(pick(s.r, stop.Time+5, stop.Time*10, stop.Time/100*100+60)))
	if stop.Location.Text != "" {
		swap("time left out", stop.At.Start, stop.Location.At.Start, "")
	}
	if len(earlier) > 0 {
		if before := earlier[len(earlier)-1]; before.Time >= 700 && !before.Arrive && script.StopRuns(before).Overlaps(script.StopRuns(stop)) {
			word("time repeated", stop.TimeWord, before.TimeWord.Text)
			word("time backwards", stop.TimeWord, strconv.Itoa(before.Time/100*100-50))
			word("arrival too early", stop.TimeWord, "a"+before.TimeWord.Text)
			swap("slash left out", before.At.End, stop.At.Start, " ")
		}
	}
	if stop.Bed {
		word("bed in capitals", stop.Location, "Bed")
		return
	}
	swap("tile left out", stop.XWord.At.Start, stop.At.End, "")
	if stop.Animation.Text == "" && !stop.HasDialogue {
		word("malformed square", stop.YWord, stop.YWord.Text+" 2 square_3")
	}
	exists := func(name string) bool { return s.cast.LocationExists(name).Overlaps(script.Runs) }
	if name := stop.Location.Text; exists(name) {
		word("location in another case", stop.Location, otherCase(name))
		word("location misspelt", stop.Location, s.typo(name, exists))
		swap("location after the tile", stop.Location.At.Start, stop.YWord.At.End, stop.XWord.Text+" "+stop.YWord.Text+" "+name)
		if s.startsSomewhere(script, earlier, exists) {
			word("tile off the map", stop.XWord, strconv.Itoa(stop.X+300))
			swap("location with no route", stop.Location.At.Start, stop.YWord.At.End, "Backwoods 20 20")
		}
	}
	if animations := s.cast.World.Asset(merge.AnimationsAsset); has(animations)(stop.Animation.Text) {
		if name := stop.Animation.Text; !has(animations)(otherCase(name)) {
			word("animation in another case", stop.Animation, otherCase(name))
		}
		word("animation misspelt", stop.Animation, s.typo(stop.Animation.Text, has(animations)))
		if s.inAnimation(script, animations.Entry(stop.Animation.Text)) {
			return
		}
	}
	if stop.HasDialogue {
		s.inDialogue(script, script.Text.Slice(stop.Dialogue.At.Start, stop.Dialogue.At.End))
	}
}

// startsSomewhere reports whether the walk after these stops starts in a location that exists.
func (s *survey) startsSomewhere(script *npcs.Script, earlier []*schedule.WrittenStop, exists func(string) bool) bool {
	for _, stop := range slices.Backward(earlier) {
		if stop.Location.Text != "" {
			return exists(stop.Location.Text)
		}
	}
	return slices.ContainsFunc(script.NPC.Homes, func(home npcs.Home) bool { return exists(home.Place.Location) })
}

// inAnimation also reports whether the entry may have a line, which the game uses in place of the stop's.
func (s *survey) inAnimation(script *npcs.Script, entry *merge.Entry) (speaks bool) {
	for _, variant := range entry.Variants {
		speaks = speaks || variant.Hidden != nil || schedule.ParseAnimation(s.cast.Version, variant.Text.Value).Dialogue.Text != ""
		if slash := strings.IndexByte(variant.Text.Value, '/'); slash > 0 && variant.Guard.Overlaps(script.Runs) {
			s.replace("animation entry malformed", script, variant.Text.Slice(slash, slash+1), " /")
		}
	}
	return speaks
}

var translationKey = regexp.MustCompile(`(?i)\{\{\s*i18n\s*:\s*([\w.-]+)\s*\}\}`)

func (s *survey) inDialogue(script *npcs.Script, quoted source.Text) {
	reference := quoted.Split(`"`)[1]
	colon := strings.IndexByte(reference.Value, ':')
	if colon < 0 {
		return
	}
	name, key := reference.Slice(0, colon), reference.Slice(colon+1, len(reference.Value))
	asset := s.cast.World.Asset(name.Value)
	if !asset.Has(key.Value).And(asset.Exists).Overlaps(script.Runs) {
		return
	}
	s.replace("line's key misspelt", script, key, s.typo(key.Value, has(asset)))
	s.replace("line's asset misspelt", script, name, s.typo(name.Value, func(name string) bool { return s.cast.World.Asset(name).Exists != state.Never }))
	s.replace("slash in a line's asset", script, name, strings.ReplaceAll(name.Value, `\`, "/"))
	s.replace("words in place of a line", script, reference, "Nice day")
	entry := asset.Entry(key.Value)
	if write := entry.Writes[0]; len(entry.Writes) == 1 && write.By != nil && write.Key.Content() == key.Value {
		s.replace("line renamed", script, source.Literal(write.Key), s.typo(key.Value, has(asset)))
		if patch := write.By; patch.Action == contentpatcher.EditData && len(patch.Body.When) == 0 && script.Runs.Overlaps(s.cast.World.Space.Season.Is("fall")) {
			brace := source.Span{File: patch.Span.File, Start: patch.Span.Start, End: patch.Span.Start + 1}
			s.add(plant{kind: "line under a narrower When", at: brace, text: `{ "When": { "Season": "winter" },`, blamed: write.Key, npcs: []string{script.NPC.Name}})
		}
		if at := translationKey.FindStringSubmatchIndex(write.Value.Value); at != nil && write.Action == result.Edit {
			s.replace("translation key wrong", script, write.Value.Slice(at[2], at[3]), write.Value.Value[at[2]:at[3]]+"x")
		}
	}
}

var (
	weekdayOrSeason = regexp.MustCompile(`^(marriage_)?((spring|summer|fall|winter)_?)?(Mon|Tue|Wed|Thu|Fri|Sat|Sun|\d+)?$`)
	isWeekday       = regexp.MustCompile(`^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)$`)
	keySlips        = strings.NewReplacer("marriage", "marrige", "spring", "sping", "summer", "sumer", "fall", "autumn", "winter", "wintr",
		"Mon", "Monday", "Tue", "Tues", "Wed", "Wednesday", "Thu", "Thurs", "Fri", "Friday", "Sat", "Saturday", "Sun", "Sunday")
)

func (s *survey) inEntry(script *npcs.Script, write *merge.Write) {
	key, npc := script.Entry.Key, script.NPC
	if write.Partial || write.Key.Content() != key {
		return
	}
	written := source.Literal(write.Key)
	if weekdayOrSeason.MatchString(key) {
		s.replace("key misspelt", script, written, keySlips.Replace(key))
	}
	if isWeekday.MatchString(key) && !slices.ContainsFunc(npc.Asset.Keys(), func(other string) bool { return strings.Contains(other, key+"_") }) {
		s.replace("heart key that skips levels", script, written, key+"_6")
	}
	const other = "900 Town 40 66 2/2100 Town 41 66 2"
	s.add(plant{kind: "key written twice", at: write.Key, text: fmt.Sprintf(`%s": %q, "%[1]s`, key, other), npcs: s.npcsOf[write.By.Span]})
	if npc.Asset.InBase {
		rival := packtest.Edit(npc.Asset.Name, fmt.Sprintf("%q: %q", key, other))
		s.add(plant{kind: "key set by another pack", at: write.Key, rival: rival, npcs: s.npcsOf[write.By.Span]})
	}
	for _, jump := range script.Parsed.Jumps {
		if target := script.Text.Slice(jump.At.Start, jump.At.End); npc.Has(jump.Target) != state.Never {
			s.replace("GOTO target misspelt", script, target, s.typo(jump.Target, func(key string) bool { return npc.Has(key) != state.Never }))
			s.replace("GOTO in a loop", script, target, key)
		}
	}
	if command := script.Parsed.Command; command.Kind != schedule.NoCommand && !command.Accidental {
		word := script.Text.Slice(command.At.Start, command.At.End)
		s.replace("command in small letters", script, word, strings.ToLower(word.Value))
	}
	if stops := script.Parsed.Stops; write.Action == result.Load && len(stops) > 0 {
		s.replace("token in a loaded file", script, script.Text.Slice(stops[0].TimeWord.At.Start, stops[0].TimeWord.At.End), "{{Time}}")
	}
}

func (s *survey) inPatch(write *merge.Write) {
	patch := write.By
	npcs := s.npcsOf[patch.Span]
	// within offers a change to the first group of a pattern.
	within := func(kind string, span source.Span, pattern *regexp.Regexp, change func(string) string) {
		if at := pattern.FindStringSubmatchIndex(span.Content()); at != nil {
			span.Start, span.End = span.Start+at[2], span.Start+at[3]
			s.add(plant{kind: kind, at: span, text: change(span.Content()), npcs: npcs})
		}
	}
	slip := func(word string) string { return s.typo(word, func(string) bool { return false }) }
	within("Target misspelt", patch.Target.Text.Span(), schedulesFolder, slip)
	within("Action misspelt", patch.Span, actionValue, slip)
	within("field misspelt", patch.Span, fieldName, slip)
	if patch.Action == contentpatcher.Load {
		within("FromFile misspelt", patch.FromFile.Text.Span(), fileExtension, func(dot string) string { return "x" + dot })
	}
	for _, condition := range patch.Body.When {
		if contentpatcher.IsBuiltinToken(condition.Token.Name) {
			within("When token misspelt", condition.Key.Span(), firstWord, slip)
		}
		if slices.Contains([]string{"season", "weather", "dayofweek"}, strings.ToLower(condition.Key.Value)) && condition.Value.Parts == nil {
			within("When value misspelt", condition.Value.Text.Span(), firstWord, slip)
		}
	}
	if value := write.Value.Span(); !write.Partial && value.Content() == jsonEscaper.Replace(write.Value.Value) && !value.IsZero() {
		if gap := commaBeforeKey.FindString(value.File.Text[value.End:]); gap != "" {
			byteAt := func(offset int) source.Span { return source.Span{File: value.File, Start: offset, End: offset + 1} }
			s.add(plant{kind: "comma left out", at: byteAt(value.End + 1), blamed: byteAt(value.End + len(gap) - 1)})
		}
	}
}

var (
	schedulesFolder = regexp.MustCompile(`(?i)^characters[/\\]+(schedules)`)
	actionValue     = regexp.MustCompile(`^\{[^{]*?\n\s*"Action"\s*:\s*"(\w+)"`)
	fieldName       = regexp.MustCompile(`\n\s*"(Entries|When)"\s*:`)
	fileExtension   = regexp.MustCompile(`(\.)json$`)
	firstWord       = regexp.MustCompile(`^([A-Za-z]+)`)
	commaBeforeKey  = regexp.MustCompile(`^",\s*"`)
)
