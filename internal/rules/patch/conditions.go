package patch

import (
	"cmp"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/contentpatcher/token"
	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

var MisspeltCondition = &check.Rule{
	ID:       "misspelt-condition",
	Severity: diag.Warning,
	Summary:  "A condition names an NPC, weather, festival or relationship that is nearly a real one.",
	Doc: "Mods can add to these lists, so Content Patcher accepts any name. A misspelt one never matches: " +
		"the patch never applies or, with `|contains=` and `false`, always does. " +
		"Nor does a token that lists names, such as `Spouse`, ever match `true` or `false` without `|contains=`, " +
		"and a `Query` knows `=`, `<>`, `AND` and `OR`, but not `==`, `!=`, `&&` or `||`.",
	Bad:  `"When": { "Spouse": "Abigial" }`,
	Good: `"When": { "Spouse": "Abigail" }`,
	Run: func(p *check.Pass) {
		for _, patch := range p.Used.Relevant().Written {
			for _, c := range misspeltValues(p, patch) {
				p.Report(c)
			}
		}
	},
}

// misspeltValues gives a claim for each misspelling in a patch's conditions.
func misspeltValues(p *check.Pass, patch *merge.Patch) (found []check.Claim) {
	compare := func(kind string, name source.Text, known []string) {
		if meant := meantValue(p, patch, name.Value, known, kind == "NPC"); meant != "" && !name.Span().IsZero() {
			found = append(found, check.AboutText(patch, name.Span()).Say("this condition names the %s %s, which does not exist", kind, check.Quote(name.Value)).
				WithEffect("that name never matches, so the patch does not apply on the days that were meant").
				WithHelp("did you mean %s?", check.Quote(meant)).WithGuess(name, meant))
		}
	}
	for _, condition := range slices.Concat(patch.Body.When, conditionsBehindTokens(patch)) {
		name := strings.ToLower(condition.Token.Name)
		if comparesWithBoolean(condition) {
			found = append(found, check.AboutText(patch, condition.Key.Span()).
				Say("the condition %s gives names, and is never true or false", check.Quote(condition.Key.Value)).
				WithEffect("Content Patcher never applies the patch, and logs nothing").
				WithHelp(`write "%[1]s |contains=NAME": true or false; to ask whether there is any, "HasValue:{{%[1]s}}"`, condition.Token.Name))
		}
		if wrong, right := foreignOperator(condition); wrong.Value != "" {
			found = append(found, check.AboutText(patch, wrong.Span()).Say("a Query has no operator %s", wrong.Value).
				WithEffect("the Query has no value, so Content Patcher never applies the patch").WithHelp("write %s", right))
		}
		for _, npc := range friendsIn(condition.Key, condition.Token) {
			compare("NPC", npc, unlessNPC(p, npc.Value))
		}
		if !slices.Contains([]string{"spouse", "roommate", "weather", "dayevent", "relationship"}, name) {
			continue
		}
		for _, item := range conditionItems(condition) {
			switch name {
			case "weather":
				compare("weather", item, p.World.Space.Weather.Values)
			case "dayevent":
				compare("festival", item, dayEvents(p))
			case "relationship":
				compare("relationship", item, []string{"Unmet", "Friendly", "Dating", "Engaged", "Married", "Divorced"})
			default:
				compare("NPC", item, unlessNPC(p, item.Value))
			}
		}
	}
	return found
}

// conditionsBehindTokens lists the conditions of the dynamic tokens that decide whether a patch applies.
func conditionsBehindTokens(patch *merge.Patch) (conditions []contentpatcher.Condition) {
	for _, index := range patch.DynamicTokensUsed() {
		conditions = append(conditions, patch.Pack.DynamicTokens[index].When...)
	}
	return conditions
}

// friendsIn lists the NPCs that a token, or any token in its input, names to Hearts or Relationship.
func friendsIn(text source.Text, t *token.Token) (npcs []source.Text) {
	input := t.Input
	if (strings.EqualFold(t.Name, "Hearts") || strings.EqualFold(t.Name, "Relationship")) && len(input) == 1 && input[0].Token == nil {
		return []source.Text{text.Slice(input[0].Start, input[0].End).Split("|")[0].TrimSpace()}
	}
	for _, part := range input {
		if part.Token != nil {
			npcs = append(npcs, friendsIn(text, part.Token)...)
		}
	}
	return npcs
}

// foreignOperator finds an operator of other languages in a Query, outside its quotes, and gives the one to write.
func foreignOperator(condition contentpatcher.Condition) (wrong source.Text, right string) {
	if !strings.EqualFold(condition.Token.Name, "query") {
		return wrong, ""
	}
	key := condition.Key
	for _, pair := range [][2]string{{"==", "="}, {"!=", "<>"}, {"&&", "AND"}, {"||", "OR"}, {"=>", ">="}, {"=<", "<="}} {
		if at := strings.Index(key.Value, pair[0]); at >= 0 && strings.Count(key.Value[:at], "'")%2 == 0 {
			return key.Slice(at, at+len(pair[0])), pair[1]
		}
	}
	return wrong, ""
}

// unlessNPC lists the characters, unless a name is one of them or has a schedule, as another mod's NPC may.
func unlessNPC(p *check.Pass, name string) []string {
	if p.World.Asset(merge.CharactersAsset).Entry(name) != nil || len(p.World.PatchesFor(merge.SchedulesFolder+name)) > 0 {
		return nil
	}
	return p.Cast.Characters()
}

func dayEvents(p *check.Pass) []string {
	events := []string{"wedding"}
	for _, season := range state.Seasons {
		for day := 1; day <= state.DaysInSeason; day++ {
			if name := p.World.Space.Festival(season, day); name != "" {
				events = append(events, name)
			}
		}
	}
	return events
}

// meantValue gives the known value that a name is a slip for. Conditions ignore case.
func meantValue(p *check.Pass, patch *merge.Patch, name string, known []string, isPerson bool) string {
	if len(known) == 0 || slices.ContainsFunc(known, func(value string) bool { return strings.EqualFold(value, name) }) {
		return ""
	}
	if ids, _ := p.Mods.AskedFor(patch); len(ids) > 0 {
		return ""
	}
	everyday := map[string]string{
		"sunny": "Sun", "rainy": "Rain", "snowy": "Snow", "stormy": "Storm", "windy": "Wind",
		"raining": "Rain", "snowing": "Snow", "friend": "Friendly", "friends": "Friendly", "marriage": "Married",
	}
	if meant := everyday[strings.ToLower(name)]; slices.Contains(known, meant) {
		return meant
	}
	if isPerson {
		meant, found := typo.WithPrefix(name, known)
		if !found {
			meant, _ = typo.NearestPerson(name, known)
		}
		return meant
	}
	meant, _ := typo.Nearest(name, known)
	return cmp.Or(meant, withLetterRestored(name, known))
}

// withLetterRestored finds the value of which a name lacks one letter. For a word as short as Sun, that is no near miss.
func withLetterRestored(name string, known []string) string {
	for _, value := range known {
		for i := range value {
			if strings.EqualFold(value[:i]+value[i+1:], name) {
				return value
			}
		}
	}
	return ""
}

// conditionItems gives the plain values that a condition compares its token with.
func conditionItems(condition contentpatcher.Condition) []source.Text {
	list := condition.Value.Text
	if _, input, piped := strings.Cut(condition.Key.Value, "|"); piped {
		args, err := token.SplitArgs("|" + input)
		if err != nil || len(args.Reserved) != 1 || !strings.EqualFold(args.Reserved[0].Key, "contains") {
			return nil
		}
		list = condition.Key.Slice(strings.LastIndexByte(condition.Key.Value, '=')+1, len(condition.Key.Value))
	}
	if strings.Contains(list.Value, "{{") {
		return nil
	}
	items := list.Split(",")
	for i, item := range items {
		items[i] = item.TrimSpace()
	}
	return items
}

// comparesWithBoolean reports whether a token that lists names is asked to be true or false, as if it had |contains=.
func comparesWithBoolean(condition contentpatcher.Condition) bool {
	value, name := strings.ToLower(strings.TrimSpace(condition.Value.Text.Value)), strings.ToLower(condition.Token.Name)
	_, lists := state.StorySet(name)
	return (value == "true" || value == "false") && !strings.Contains(condition.Key.Value, "|") &&
		(lists || slices.Contains([]string{"spouse", "roommate", "hasmod", "dayevent"}, name))
}
