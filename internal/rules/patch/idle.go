package patch

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

var PatchNeverApplies = &check.Rule{
	ID:       "patch-never-applies",
	Severity: diag.Warning,
	Summary:  "A patch's conditions can never hold together.",
	Doc: "Content Patcher accepts the patch and waits for a day that never comes, such as a Tuesday on day 1 or snow in summer. " +
		"The conditions of the Include patches above it count too. A patch that only lacks a mod or a file is not reported.",
	Bad:  `"When": { "Day": "1", "DayOfWeek": "Tuesday" }`,
	Good: `"When": { "Day": "2" }`,
	Run: func(p *check.Pass) {
		patches := p.Used.Relevant().Patches
		applies := map[source.Span]bool{}
		for _, patch := range p.Used.Relevant().Written {
			applies[patch.Span] = patch.Action == contentpatcher.Include
		}
		for _, a := range patches {
			applies[a.Span] = applies[a.Span] || a.Guard != state.Never
		}
		for _, a := range slices.Concat(patches, p.World.BlockedIncludes()) {
			if applies[a.Span] || a.Blocker.IsZero() || a.Action == contentpatcher.Include && !includesSchedules(a.Patch.Patch, map[*contentpatcher.Patch]bool{}) {
				continue
			}
			// A misspelt value is the better explanation.
			misspelt := misspeltValues(p, a.Patch)
			for _, c := range misspelt {
				c.As = MisspeltCondition
				p.Report(c)
			}
			if len(misspelt) == 0 && p.SeesEveryState(a) {
				reportBlocked(p, a)
			}
		}
	},
}

// includesSchedules looks into the file of an Include that the merge did not follow.
func includesSchedules(include *contentpatcher.Patch, seen map[*contentpatcher.Patch]bool) bool {
	seen[include] = true
	patches, _ := include.Pack.Include(include.FromFile.Text)
	return slices.ContainsFunc(patches, func(patch *contentpatcher.Patch) bool {
		if patch.Action == contentpatcher.Include {
			return !seen[patch] && includesSchedules(patch, seen)
		}
		_, bears := merge.InFolder(contentpatcher.AssetName(patch.Target.Text.Value), merge.SchedulesFolder)
		return bears
	})
}

func reportBlocked(p *check.Pass, a *merge.Application) {
	c := check.AboutText(a.Patch, a.Blocker).WithEffect("Content Patcher never applies it, and logs nothing")
	c.Asset = a.Asset
	c.NPC, _ = merge.InFolder(a.Asset, merge.SchedulesFolder)
	what := "this patch to " + a.Asset
	if a.Action == contentpatcher.Include {
		what = "this Include"
	}
	index := slices.IndexFunc(a.Body.When, func(condition contentpatcher.Condition) bool { return condition.Key.Span() == a.Blocker })
	if index < 0 {
		p.Report(c.Say("%s never applies: a token in this text never has a value while the patch's conditions hold", what).
			WithHelp("give the dynamic token a first item with no When, as its default"))
		return
	}
	blocker := a.Body.When[index]
	name := strings.ToLower(blocker.Token.Name)
	if name == "hasmod" || name == "weather" && namesOtherWeather(p, blocker) || a.Uses("year") {
		return
	}
	c = c.Say("%s never applies: there is no day on which %s", what, a.Patch.ConditionWords()).WithHelp("correct this condition, or remove the patch")
	if slices.Contains([]string{"time", "locationname", "locationuniquename", "locationcontext", "isoutdoors"}, name) && a.Body.UpdateSpan.IsZero() {
		c = c.Say("%s never applies: its conditions are tested only at 6:00, in the farmhouse", what).
			WithHelp(`remove this condition; a line or animation can follow the clock with "Update": "OnTimeChange, OnLocationChange"`)
	}
	for include := a.Parent; include != nil; include = include.Parent {
		for _, condition := range include.Body.When {
			c = c.Also(a.Pack, condition.Key.Span(), "the Include that brings the patch in has this condition")
		}
	}
	p.Report(c)
}

// namesOtherWeather reports whether a condition may be waiting for a mod's weather.
func namesOtherWeather(p *check.Pass, condition contentpatcher.Condition) bool {
	return condition.Value.Parts != nil || slices.ContainsFunc(conditionItems(condition), func(item source.Text) bool {
		return p.World.Space.Weather.Is(item.Value) == state.Never
	})
}

var OverwrittenPatch = &check.Rule{
	ID:       "overwritten-patch",
	Severity: diag.Warning,
	Summary:  "Later patches of the same pack always replace all that a patch writes.",
	Doc: "The last patch to write a key wins, however narrow the conditions of an earlier one are. " +
		"Put the general patch first and the special cases after it. It is a note if the later patches write the same text.",
	Bad: `{ ..., "Entries": { "Mon": "900 Beach 36 14 2" }, "When": { "Season": "summer" } },` + "\n" +
		`{ ..., "Entries": { "Mon": "900 Town 40 66 2" } }`,
	Good: `{ ..., "Entries": { "Mon": "900 Town 40 66 2" } },` + "\n" +
		`{ ..., "Entries": { "Mon": "900 Beach 36 14 2" }, "When": { "Season": "summer" } }`,
	Run: func(p *check.Pass) {
		b := p.Used.Relevant()
		// A patch with several targets, or in a file that is included twice, is of use if any copy is.
		useful := map[source.Span]bool{}
		lost := map[*merge.Application][]lostWrite{}
		for _, entry := range b.Entries {
			for i, write := range entry.Writes {
				switch {
				case write.By == nil || write.Action == result.Load || !write.By.Pack.Checked:
				case write.Survives != state.Never || !merge.IsCore(entry.Asset.Name):
					useful[write.By.Span] = true
				default:
					lost[write.By] = append(lost[write.By], lostWrite{entry, i})
				}
			}
		}
		for _, a := range b.Patches {
			useful[a.Span] = useful[a.Span] || a.Wins != state.Never
		}
		for _, a := range b.Patches {
			switch {
			case useful[a.Span] || a.Guard == state.Never:
			case a.Action == contentpatcher.Load:
				checkOutranked(p, a)
			case len(lost[a]) > 0:
				checkOverwritten(p, a, lost[a])
			}
		}
	},
}

// A lostWrite is a write that never survives, by its place in its key's history.
type lostWrite struct {
	entry usage.AssetEntry
	index int
}

func checkOverwritten(p *check.Pass, a *merge.Application, writes []lostWrite) {
	first := writes[0].entry
	c := check.AboutText(a.Patch, first.Writes[writes[0].index].Key)
	c.Asset, c.Key = first.Asset.Name, first.Key
	c.NPC, _ = merge.InFolder(c.Asset, merge.SchedulesFolder)
	involved, same := []*merge.Application{a}, true
	var keys []string
	for _, lost := range writes {
		write := lost.entry.Writes[lost.index]
		rest := write.Guard
		for _, later := range lost.entry.Writes[lost.index+1:] {
			if later.Pack() == a.Pack && !later.Partial && rest.Overlaps(later.Guard) {
				rest, involved = rest.Without(later.Guard), append(involved, later.By)
				// Clearing a key that a later patch fills again loses nothing.
				same = same && (later.Value.Value == write.Value.Value || write.Action == result.Delete)
				c = c.Also(a.Pack, later.Key, "%s is set again here", check.Quote(lost.entry.Key))
			}
		}
		if keys = append(keys, lost.entry.Key); rest.Possible() {
			return
		}
	}
	if slices.ContainsFunc(first.Asset.UnknownNames, func(unknownName merge.UnknownName) bool { return unknownName.Patch == a.Patch }) || !p.SeesEveryState(involved...) {
		return
	}
	c = c.Say("this patch sets the %s of %s, but a later patch of the pack always replaces that", check.SomeOf("key", slices.Compact(keys)), c.Asset).
		WithEffect("the game never gets anything from this patch").WithHelp("move it after the later patch, give that one a When, or remove one of them")
	if same {
		c = c.LowerTo(diag.Note).WithEffect("none, as the later patch writes the same")
	}
	p.Report(c)
}

// checkOutranked reports a Load that always gives way to others of its pack.
func checkOutranked(p *check.Pass, a *merge.Application) {
	c, rest := check.AboutText(a.Patch, a.FromFile.Text.Span()), a.Guard
	involved := []*merge.Application{a}
	loads := p.World.Asset(a.Asset).Loads
	for _, better := range loads[slices.Index(loads, a)+1:] {
		if better.Pack == a.Pack && rest.Overlaps(better.Wins) {
			rest, involved = rest.Without(better.Wins), append(involved, better)
			c = c.Also(a.Pack, better.FromFile.Text.Span(), "this Load wins")
		}
	}
	if c.Asset = a.Asset; !rest.Possible() && p.SeesEveryState(involved...) {
		p.Report(c.Say("this Load of %s always gives way to another Load of the pack", a.Asset).
			WithEffect("the game never gets %s", check.Quote(a.FromFile.Text.Value)).WithHelp("give the other Load a lower Priority than this one, give that one a When, or remove one of them"))
	}
}
