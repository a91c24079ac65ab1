package acceptance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/view/explain"
	"schedlint/schedule"
)

// symptoms gives the kinds of fault by which a day shows each rule's finding. For any other rule,
// such as a conflict, the day of a witness must at least draw on the text that the finding is about.
var symptoms = map[string][]explain.FaultKind{
	"script-syntax":          {explain.DayLost},
	"duplicate-time":         {explain.DayLost},
	"early-arrival":          {explain.DayLost},
	"goto-loop":              {explain.DayLost},
	"missing-spring":         {explain.DayLost},
	"missing-warp":           {explain.DayLost},
	"start-at-origin":        {explain.DayLost},
	"invalid-replacement":    {explain.DayLost},
	"missing-goto-target":    {explain.MissingKey},
	"key-case-clash":         {explain.KeysClash},
	"unread-stops":           {explain.UnreadText},
	"swallowed-stop":         {explain.UnreadText, explain.MissingLine, timeline.MissingAnimation},
	"time-never-reached":     {timeline.NeverFires},
	"time-order":             {timeline.OutOfOrder},
	"late-stop":              {explain.Late},
	"unknown-location":       {timeline.UnknownLocation},
	"no-route":               {timeline.NoRoute},
	"unreachable-tile":       {timeline.NoPath},
	"blocked-route":          {timeline.NoPath},
	"walk-through-water":     {timeline.DeepWater},
	"unknown-animation":      {timeline.MissingAnimation},
	"malformed-animation":    {timeline.MalformedAnimation},
	"malformed-square":       {timeline.MalformedAnimation},
	"dialogue-format":        {explain.MissingLine, timeline.MissingAnimation},
	"missing-dialogue-asset": {explain.MissingLine},
	"missing-dialogue-key":   {explain.MissingLine},
	"missing-translation":    {explain.MissingLine},
	"skipped-edit":           {explain.SkippedPatch},
}

// claimsADay reports whether a finding says that something happens on a day of one NPC.
// A fault in text that the game does not use yet has no such day.
func claimsADay(f diag.Finding) bool {
	return f.NPC != "" && (len(f.Witness) > 0 || symptoms[f.Rule] != nil && !strings.HasPrefix(f.Effect, "none yet"))
}

// replay passes a finding's witness back as --set does, and says what is amiss if the day does not show the fault.
func replay(mods []*contentpatcher.Mod, f diag.Finding) error {
	var set []string
	for _, setting := range f.Witness {
		set = append(set, setting.Name+"="+setting.Value)
	}
	in := withCatalogue(mods)
	var err error
	if in.Pins, err = state.ParsePins(set); err != nil {
		return err
	}
	day, err := explain.Explain(explain.Input{Input: in, Set: set}, f.NPC)
	if err != nil || len(day.UnusedPins) == 0 && shows(day, f) {
		return err
	}
	var text strings.Builder
	_ = day.WriteText(&text) // a Builder takes anything
	return fmt.Errorf("the day does not show it (unused: %q):\n%s", day.UnusedPins, &text)
}

// isAbout reports whether some text is on a line of one of a finding's places.
func isAbout(f diag.Finding, span source.Span) bool {
	return !span.IsZero() && slices.ContainsFunc(placesOf(f), func(place source.Span) bool {
		return place.Path() == span.Path() && place.From().Line <= span.To().Line && span.From().Line <= place.To().Line
	})
}

func shows(day *explain.Day, f diag.Finding) bool {
	if inPhase := festivalSymptoms[f.Rule]; inPhase != nil {
		return day.Festival != nil && slices.ContainsFunc(day.Festival.Phases, func(p explain.Phase) bool { return inPhase(p, f) })
	}
	concerns := func(span source.Span) bool { return isAbout(f, span) }
	switch f.Rule {
	case "heart-key-gap":
		return slices.ContainsFunc(day.Tried, func(a explain.Attempt) bool { return a.Key == f.Key && strings.HasPrefix(a.Why, "hearts") })
	case "invalid-query":
		// A day does not show outfits or trips, but the witness must at least be a state that has the NPC.
		return day.Absence == nil || strings.Contains(f.Effect, "never appears")
	case "mid-day-swap":
		// The finding is on the patch's Update field, a few lines from its entries.
		concerns = func(span source.Span) bool { return span.Path() == f.Span.Path() }
	}
	faults := slices.Clone(day.Faults)
	var used []source.Span
	for _, attempt := range day.Tried {
		for _, write := range attempt.Writes {
			used = append(used, write.Span)
		}
	}
	entered := false
	for _, script := range day.Scripts {
		names := script.Text != nil && f.Key != "" && f.Asset != day.Asset && strings.Contains(*script.Text, f.Key)
		entered = entered || script.Key == f.Key || names
		for _, write := range script.Writes {
			if write.Fate != explain.Inactive {
				used = append(used, write.Span)
			}
		}
	}
	for _, stop := range day.Stops {
		used, faults = append(used, stop.Span), append(faults, stop.Faults...)
	}
	for _, fault := range faults {
		if concerns(fault.Span) && (symptoms[f.Rule] == nil || slices.Contains(symptoms[f.Rule], fault.Kind)) {
			return true
		}
	}
	// A check reports every fault of a script, but the game stops at the first that costs the day.
	reached := entered || slices.ContainsFunc(used, concerns)
	return reached && (symptoms[f.Rule] == nil || day.Outcome == schedule.DayLost)
}

// A day of a large pack takes a tenth of a second, so only a few findings of each rule are replayed.
const replaysOfARule = 3

func TestWitnessesOfRealPacks(t *testing.T) {
	t.Parallel()
	replayed := 0
	for i, pack := range realPacks(t) {
		byRule := map[string]int{}
		for _, index := range newRand(i).Perm(len(pack.result.Findings)) {
			if f := pack.result.Findings[index]; claimsADay(f) && byRule[f.Rule] < replaysOfARule**effort {
				byRule[f.Rule]++
				replayed++
				if err := replay(pack.mods, f); err != nil {
					t.Errorf("%s/%s\n%v", pack.name, describe(f), err)
				}
			}
		}
	}
	if t.Logf("replayed %d witnesses", replayed); replayed == 0 {
		t.Error("no finding had a witness")
	}
}

const randomPacks = 150

func TestWitnessesOfRandomPacks(t *testing.T) {
	t.Parallel()
	byRule := map[string]int{}
	for i := range randomPacks * *effort {
		pack := randomPack(newRand(i))
		mods := packtest.Mods(t, pack)
		for _, f := range checkMods(mods).Findings {
			if !claimsADay(f) {
				continue
			}
			byRule[f.Rule]++
			if err := replay(mods, f); err != nil {
				t.Fatalf("pack %d: %s\n%v\n%s", i, describe(f), err, pack.AllFiles()["content.json"])
			}
		}
	}
	t.Logf("replayed %v", byRule)
	for _, rule := range []string{"missing-goto-target", "goto-loop", "missing-dialogue-key", "unknown-animation", "unreachable-tile", "time-order"} {
		if byRule[rule] == 0 {
			t.Errorf("no random pack had a %s", rule)
		}
	}
}

// randomPack gives an NPC whose scripts, lines and animations each come and go with the state.
func randomPack(r *rand.Rand) packtest.Pack {
	keys := []string{"spring", "summer", "Mon", "Tue_4", "rain", "rain2", "fall_Wed", "9", "11_6", "winter_15", "marriage_Mon", "GreenRain", "NightMarket", "default", "walk"}
	when := func() string {
		conditions := []string{
			`"Season": "summer, fall"`, `"Season |contains=spring": false`, `"DayOfWeek": "Monday, Wednesday"`, `"Weather": "Sun, Snow"`,
			`"Year": "2"`, `"HasFlag": "a"`, `"HasSeenEvent |contains=7": false`, `"Hearts:Wren": "{{Range:4,8}}"`, `"Spouse": "Wren"`,
			`"Relationship:Sam": "Dating"`, `"Option": "y"`, `"Mood": "shy"`, `"HasMod": "Some.Mod"`, `"Query: {{Day}} > 14": true`,
			`"Random:p, q|key=k": "q"`, `"DayEvent": "egg festival"`, `"Language": "fr"`,
		}
		r.Shuffle(len(conditions), func(i, j int) { conditions[i], conditions[j] = conditions[j], conditions[i] })
		return packtest.When(strings.Join(conditions[:r.IntN(3)], ", "))
	}
	rarely := func(usual string, others ...string) string {
		if r.IntN(8) == 0 {
			return pick(r, others...)
		}
		return usual
	}
	stop := func(hour int) string {
		return rarely(fmt.Sprint(hour*100), "905", "900", "700", "1500", "a1300", "9:00") + " " +
			rarely(pick(r, "Town 40 66", "Beach 36 14", "41 66"), "town 40 66", "Town 400 66", "Backwoods 20 20", "Railroad 30 50", "JojaMart 9 15") + " 2" +
			pick(r, "", "", " hop", " hop_{{Option}}", " square_3_3") + pick(r, "", ` \"Strings\\schedules\\Wren:`+pick(r, "hi", "{{Season}}")+`\"`)
	}
	script := func() string {
		stops := stop(9) + "/" + stop(13) + pick(r, "", "/2200 bed")
		return pick(r, stops, stops, stops, "GOTO "+pick(r, keys...), "NOT friendship Sam 6/"+stops, "MAIL a/GOTO "+pick(r, keys...)+"/"+stops)
	}
	const scheduleAsset, linesAsset = merge.SchedulesFolder + "Wren", merge.LinesFolder + "Wren"
	changes := []string{packtest.NPC("Wren"), packtest.Edit(scheduleAsset, `"spring": "900 Town 40 66 2/2100 Town 30 66 2"`)}
	for range 2 + r.IntN(5) {
		changes = append(changes, packtest.Edit(scheduleAsset, fmt.Sprintf(`%q: %s`, pick(r, keys...), rarely(`"`+script()+`"`, "null")), when()))
	}
	changes = append(changes,
		packtest.Edit(linesAsset, `"hi": "Hello.", "spring": "Warm.", "summer": "Hot."`, when()),
		packtest.Edit(linesAsset, pick(r, `"fall": "Cool.", "winter": "Cold."`, `"hi": "{{i18n:hi}}"`, `"hi_Dating": "Dear."`), when()),
		packtest.Edit(merge.AnimationsAsset, `"hop": "0/1/2", "hop_x": "0/1/2"`, when()),
		packtest.Edit(merge.AnimationsAsset, pick(r, `"hop_y": "0/1/2"`, `"hop": "0/1  2/3"`, `"hop": "0/1/2/Strings\\schedules\\Wren:hop"`), when()),
	)
	return packtest.Pack{ID: "Test.Wren", Changes: changes, Root: `"ConfigSchema": { "Option": { "AllowValues": "x, y", "Default": "x" } },
"DynamicTokens": [{ "Name": "Mood", "Value": "warm" }, { "Name": "Mood", "Value": "shy", "When": { "HasFlag": "b", "Season": "fall, winter" } }]`}
}
