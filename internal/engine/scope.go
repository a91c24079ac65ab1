package engine

import (
	"cmp"
	"fmt"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/settings"
)

// A scope is some of a job's paths, and the settings that rule them.
type scope struct {
	// settings has the options laid over it.
	settings *settings.Settings
	paths    []string
}

// readScopes groups the paths by their settings file. Those with none come last.
func readScopes(o Options) ([]scope, error) {
	groups := []settings.Group{{File: o.Settings, Paths: o.Paths}}
	read := func(file string) (*settings.Settings, error) { return settings.Read(o.Disk, file, RuleNames()) }
	switch o.Settings {
	case NoSettings:
		groups[0].File = ""
	case "":
		groups = settings.Find(o.Disk, OrHere(o.Paths))
		read = func(file string) (*settings.Settings, error) {
			return settings.ReadFound(o.Disk, file, o.Paths, RuleNames())
		}
	}
	var scopes []scope
	for _, group := range groups {
		s := &settings.Settings{}
		if group.File != "" {
			var err error
			if s, err = read(group.File); err != nil {
				return nil, err
			}
		}
		scopes = append(scopes, scope{o.over(s), group.Paths})
	}
	return scopes, nil
}

func differentSettings(scopes []scope) error {
	return fmt.Errorf("these paths have different settings (%s, %s): choose one with --settings FILE, or --settings none",
		scopes[0].settings.Path, cmp.Or(scopes[1].settings.Path, NoSettings))
}

// over lays the options over some settings.
func (o Options) over(s *settings.Settings) *settings.Settings {
	if !o.Disk.IsReal() { // such settings name folders of the author's computer
		s.Game, s.With, s.WithOptional = "", nil, slices.Concat(s.With, s.WithOptional)
	}
	s.Game = cmp.Or(o.Game, s.Game)
	s.GameVersion.Text = cmp.Or(o.GameVersion, s.GameVersion.Text)
	s.Baseline = cmp.Or(o.Baseline, s.Baseline)
	s.With = slices.Concat(s.With, o.With)
	s.WithOptional = slices.Concat(s.WithOptional, o.WithOptional)
	s.Set = slices.Concat(s.Set, o.Set)
	if o.Installed != nil {
		s.Installed = *o.Installed
	}
	return s
}

// within gives the job as one scope's settings would have it. It still merges the mods of every path.
func (j *Job) within(s scope) *Job {
	own := *j
	own.Settings, own.disputed = s.settings, nil
	return &own
}

// owner gives the settings of the innermost path that holds a place. A place in no path goes to the last scope.
func (j *Job) owner(at source.Span) *settings.Settings {
	found, longest := j.scopes[len(j.scopes)-1].settings, -1
	for _, s := range j.scopes {
		for _, path := range s.paths {
			folder := j.Options.Disk.Display(input.Location(path))
			if input.Holds(folder, at.Path()) && len(folder) > longest {
				found, longest = s.settings, len(folder)
			}
		}
	}
	return found
}

// keepOwn leaves in a result only what the job's settings rule.
func (j *Job) keepOwn(r *result.Result) {
	if len(j.scopes) > 1 {
		foreign := func(f diag.Finding) bool { return j.owner(f.Span) != j.Settings }
		r.Findings, r.AcceptedFindings = slices.DeleteFunc(r.Findings, foreign), slices.DeleteFunc(r.AcceptedFindings, foreign)
		r.Accepted = len(r.AcceptedFindings)
		r.Unverified = slices.DeleteFunc(r.Unverified, func(u diag.Unverified) bool { return j.owner(u.Span) != j.Settings })
	}
}
