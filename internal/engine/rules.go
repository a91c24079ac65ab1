package engine

import (
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/result"
	"schedlint/internal/rules"
	"schedlint/internal/view/summary"
)

// Rules describes every rule, in the order in which they run.
func Rules() []result.Rule { return rules.Pages() }

// RuleNames lists the names of the Rules.
func RuleNames() []string {
	var names []string
	for _, rule := range Rules() {
		names = append(names, rule.ID)
	}
	return names
}

func (j *Job) runRules(in merge.Input) (*result.Result, *check.Pass, error) {
	pass := rules.Run(check.Input{Input: in, Supplied: j.Supplied(), Release: j.Options.Release, NPCs: j.Options.NPCs})
	if pass.Err != nil {
		return nil, nil, pass.Err
	}
	return summary.Of(pass, j.Options.Calendars), pass, nil
}

// Supplied is what the settings say that C# mods add.
func (j *Job) Supplied() mods.Supplied {
	s := j.Settings.Supplied
	return mods.Supplied{Locations: s.Locations, Animations: s.Animations, Assets: s.Assets, Keys: s.Keys}
}
