package contentpatcher

import (
	"slices"
	"strings"
)

// LoadOrder takes mods in scan order and gives those that load, in the order in which they do.
// The problems say why each other mod does not, and include the mods' own.
//
// Content Patcher counts as installed. Unless installed is set, so does a working version of every
// required mod, and of several mods with one ID the first is taken.
func LoadOrder(mods []*Mod, installed bool) ([]*Mod, []Problem) {
	s := sorter{installed: installed, copies: map[string][]*Mod{}, states: make(map[*Mod]placement, len(mods))}
	for _, m := range mods {
		s.problems = append(s.problems, m.Problems...)
		if len(m.Problems) > 0 {
			s.states[m] = failed
		}
		hidden := len(m.Problems) > 0 && m.Problems[0].Kind == ModHidden
		if m.ID != "" && !hidden && (installed || len(m.Problems) == 0) {
			s.copies[strings.ToLower(m.ID)] = append(s.copies[strings.ToLower(m.ID)], m)
		}
	}
	for _, m := range mods {
		s.checkCopies(m)
	}
	for _, m := range mods {
		s.place(m)
	}
	return s.order, s.problems
}

type placement int

const (
	waiting placement = iota
	placing
	placed
	failed
)

type sorter struct {
	installed bool
	copies    map[string][]*Mod // by lower-case ID
	states    map[*Mod]placement
	order     []*Mod
	problems  []Problem
}

func (s *sorter) fail(problem *Problem) {
	s.states[problem.Mod] = failed
	s.problems = append(s.problems, *problem)
}

func (s *sorter) checkCopies(m *Mod) {
	copies := s.copies[strings.ToLower(m.ID)]
	if len(copies) < 2 || s.states[m] == failed {
		return
	}
	other := copies[0]
	if other == m {
		other = copies[1]
	}
	switch {
	case s.installed:
		s.fail(m.problem(ModDuplicateID, m.Span, "the mod in %q also has the ID %q, so neither loads", other.Path, m.ID).
			suggest("delete one copy, or give each mod its own UniqueID"))
	case m == copies[0]:
	case m.IsPack():
		s.fail(m.problem(ModOtherCopy, m.Span, "the pack in %q also has the ID %q, and only that one was read", other.Path, m.ID).
			suggest("check this folder by itself; a player can install only one of the two"))
	default:
		s.states[m] = failed
	}
}

func (s *sorter) find(id string) *Mod {
	if copies := s.copies[strings.ToLower(id)]; len(copies) > 0 {
		return copies[0]
	}
	return nil
}

func (s *sorter) place(m *Mod) {
	if s.states[m] != waiting {
		return
	}
	dependencies := m.Dependencies
	if m.framework.ID != "" {
		dependencies = append(slices.Clip(dependencies), m.framework)
	}
	if s.installed {
		for _, dependency := range dependencies {
			s.checkInstalled(m, dependency)
		}
		if s.states[m] == failed {
			return
		}
	}
	s.states[m] = placing
	for _, dependency := range dependencies {
		if problem := s.placeDependency(m, dependency); problem != nil {
			s.fail(problem)
			return
		}
	}
	s.states[m] = placed
	s.order = append(s.order, m)
}

func (s *sorter) checkInstalled(m *Mod, dependency Dependency) {
	other := s.find(dependency.ID)
	if other == nil {
		if dependency.Required && !strings.EqualFold(dependency.ID, FrameworkID) {
			s.fail(m.problem(ModMissingDependency, dependency.Span, "%q needs the mod %q, which is not installed", m.Name, dependency.ID).
				suggest("install that mod"))
		}
		return
	}
	have, known := parseVersion(other.Version)
	if want, limited := parseVersion(dependency.MinimumVersion); known && limited && have.compare(want) < 0 {
		s.fail(m.problem(ModDependencyTooOld, dependency.Span, "%q needs %q %s or later, but %s is installed", m.Name, other.Name, dependency.MinimumVersion, other.Version).
			suggest("update %q", other.Name))
	}
}

func (s *sorter) placeDependency(m *Mod, dependency Dependency) *Problem {
	other := s.find(dependency.ID)
	if other == nil {
		return nil
	}
	s.place(other)
	switch {
	case s.states[other] == placing:
		return m.problem(ModDependencyCycle, dependency.Span, "%q must load after %q, which in turn must load after it", m.Name, other.Name).
			suggest("remove one of the dependencies; an optional one counts too")
	case s.states[other] == failed && dependency.Required && s.installed:
		return m.problem(ModFailedDependency, dependency.Span, "%q needs the mod %q, which does not load", m.Name, dependency.ID).
			suggest("mend the mod in %q first", other.Path)
	}
	return nil
}
