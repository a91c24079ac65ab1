package villager

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/gamequery"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
)

// InvalidQuery finds a game state query that the game cannot read.
var InvalidQuery = &check.Rule{
	ID:       "invalid-query",
	Severity: diag.Error,
	Summary:  "The game cannot read a game state query of an NPC or a passive festival.",
	Doc: "A misspelt name makes the whole condition false. Too few arguments, or a wrong one, make that part of it false. " +
		"Every `PLAYER_` query starts with a player: `Any`, `All`, `Current`, `Host` or `Target`. Content Patcher's tokens, such as `Day`, are not queries. " +
		"It is an error if it keeps an NPC from ever appearing, and otherwise a warning. A name that is like none of the game's may come from a C# mod, and is not reported.",
	Bad:  `"UnlockConditions": "PLAYER_HAS_MAIL ccVault"`,
	Good: `"UnlockConditions": "PLAYER_HAS_MAIL Any ccVault"`,
	Run: run(func(v *checker) {
		for _, asset := range []string{merge.CharactersAsset, merge.FestivalsAsset} {
			byEntry := map[string][]merge.Field{}
			fields := v.fieldsOf(asset, func(f merge.Field) bool { return queryName(f) != "" })
			for _, field := range fields {
				byEntry[field.Entry] = append(byEntry[field.Entry], field)
			}
			for _, field := range fields {
				if field.By.Pack.Checked {
					v.checkQuery(asset, field, byEntry[field.Entry])
				}
			}
		}
	}),
}

const unlockConditions = "UnlockConditions"

var queryMembers = []string{
	unlockConditions, "CanSocialize", "CanVisitIsland", "ItemDeliveryQuests", "SpouseAdopts", "SpouseWantsChildren",
	"SpouseGiftJealousy", "WinterStarParticipant", "Condition",
}

// queryName names a field that holds a query, and is empty for any other.
func queryName(f merge.Field) string {
	switch {
	case f.Is("home", "condition"):
		return "home's Condition"
	case f.Is("appearance", "condition"):
		return "Appearance Condition"
	case len(f.Path) > 1:
		return ""
	}
	if i := slices.IndexFunc(queryMembers, func(name string) bool { return strings.EqualFold(name, f.Path[0]) }); i >= 0 {
		return queryMembers[i]
	}
	return ""
}

func (v *checker) checkQuery(asset string, field merge.Field, others []merge.Field) {
	for _, form := range field.By.Expand(field.Value) {
		if form.Gap != nil {
			continue
		}
		for _, clause := range gamequery.Parse(form.Text.Value).Faults() {
			fault := clause.Fault
			if fault.Kind == gamequery.UnknownName {
				continue
			}
			c := aboutField(field, form.Text.SpanOf(fault.At.Start, fault.At.End), form.Guard.And(v.survives(asset, field, others)))
			if queryName(field) == unlockConditions {
				c.Runs = c.Runs.And(v.keepsFault(field.Entry, clause))
			}
			c = describeFault(c, field.Entry+"'s "+queryName(field), clause)
			if fault.Kind == gamequery.MisspeltName && keepsArguments(clause) {
				c = c.WithGuess(form.Text.Slice(fault.At.Start, fault.At.End), fault.Meant)
			}
			v.Report(v.withQueryEffect(c, field, form.Text.Value, fault))
		}
	}
}

// keepsFault holds where an NPC's merged UnlockConditions still have a faulty clause. A later patch may clear the field, or add to its text.
func (v *checker) keepsFault(name string, clause gamequery.Clause) state.Guard {
	kept := state.Never
	same := func(other gamequery.Clause) bool { return other.Keyword == clause.Keyword }
	for _, r := range v.Cast.Records() {
		if r.Name == name && (r.Variant.Gap != nil || slices.ContainsFunc(gamequery.Parse(r.UnlockConditions).Faults(), same)) {
			kept = kept.Or(r.Variant.Guard)
		}
	}
	return kept
}

func describeFault(c check.Claim, where string, clause gamequery.Clause) check.Claim {
	fault, name := clause.Fault, clause.Name.Text
	switch fault.Kind {
	case gamequery.MisspeltName:
		c = c.Say("%s uses %s, which is not a game state query", where, name)
		if fault.IsToken {
			c.Message += ", but a Content Patcher token"
		}
		if !keepsArguments(clause) {
			return c.WithHelp("use the query %s, with a player such as Any as its first argument", fault.Meant)
		}
		return c.WithHelp("did you mean %s?", fault.Meant)
	case gamequery.BadArgument:
		return c.Say("%s gives %s the argument %s, which the game cannot read", where, name, check.Quote(fault.At.Text)).WithHelp("write %s", fault.Wanted)
	case gamequery.NoPlayer:
		c = c.Say("%s gives %s the player %s, which names no player", where, name, check.Quote(fault.At.Text))
		if len(clause.Args) > 1 && gamequery.IsPlayer(clause.Args[1].Text) && !usage.IsNumber(clause.Args[1].Text) {
			return c.WithHelp("the player comes first: write %s before %s", clause.Args[1].Text, fault.At.Text)
		}
	default:
		c = c.Say("%s gives %s too few arguments: it needs at least %d", where, name, fault.Needs)
		if !clause.IsAboutPlayer() || len(clause.Args) > 0 && gamequery.IsPlayer(clause.Args[0].Text) {
			return c.WithHelp("add what is missing after %s", check.Quote(strings.Join(append([]string{name}, clause.Texts(0)...), " ")))
		}
	}
	return c.WithHelp(`the first argument says which player is meant: Any, All, Current or Host, as in "%s Any ..."`, name)
}

// keepsArguments reports whether a misspelt query needs only its right name, and no player added.
func keepsArguments(clause gamequery.Clause) bool {
	return !strings.HasPrefix(clause.Fault.Meant, "PLAYER_") ||
		len(clause.Args) > 0 && gamequery.IsPlayer(clause.Args[0].Text) && !usage.IsNumber(clause.Args[0].Text)
}

func (v *checker) withQueryEffect(c check.Claim, field merge.Field, query string, fault *gamequery.Fault) check.Claim {
	log := "the game logs an error"
	if fault.Kind == gamequery.NoPlayer {
		log = "nothing is logged"
	}
	isUnlock := queryName(field) == unlockConditions
	if isUnlock && v.World.Space.GameQuerySoFar(query) == state.Never {
		spawns := slices.ContainsFunc(v.Cast.Records(), func(r *npcs.Record) bool { return r.Name == field.Entry && r.Spawns.Overlaps(c.Runs) })
		if spawns {
			return c.WithEffect("%s never appears, and %s", field.Entry, log)
		}
	}
	what := "that part of the condition is false"
	if fault.Kind == gamequery.MisspeltName {
		what = "the whole condition is false"
	}
	return c.LowerTo(diag.Warning).WithEffect("%s, and %s", what, log)
}
