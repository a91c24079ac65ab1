package contentpatcher

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
)

// CustomLocation is one item of CustomLocations: a new location, whose map is Maps/<Name>.
type CustomLocation struct {
	Name        source.Text
	MapFile     source.Text
	LegacyNames []string
}

// names is the location's name and legacy names, in lower case and once each.
func (l CustomLocation) names() []string {
	names := []string{strings.ToLower(l.Name.Value)}
	for _, name := range l.LegacyNames {
		names = append(names, strings.ToLower(name))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (o *opener) readLocations(root record) {
	for _, item := range root.records("CustomLocations") {
		location := CustomLocation{Name: item.text("Name").TrimSpace(), MapFile: item.text("FromMapFile").TrimSpace()}
		for _, legacy := range item.items("MigrateLegacyNames") {
			if name := strings.TrimSpace(legacy.Str()); name != "" {
				location.LegacyNames = append(location.LegacyNames, name)
			}
		}
		if problem := o.checkLocation(item, location); problem != nil {
			o.refuseLocation(location, problem)
		} else {
			o.CustomLocations = append(o.CustomLocations, location)
		}
	}
	o.dropContestedLocations()
}

func (o *opener) refuseLocation(location CustomLocation, problem *Problem) {
	problem.Location = location.Name.Value
	o.add(problem)
}

func (o *opener) checkLocation(item record, location CustomLocation) *Problem {
	name := location.Name.Value
	switch _, exists := o.Find(location.MapFile.Value); {
	case name == "":
		return item.lacks(o.Mod, LocationInvalid, "a custom location", "Name", `"`+o.ID+`_Place"`)
	case !strings.HasPrefix(name, "Custom_") && !strings.HasPrefix(name, o.ID+"_"):
		return o.problem(LocationInvalid, location.Name.Span(), "the location %q is not added: its name must start with %q or %q, in that letter case", name, o.ID+"_", "Custom_").
			suggest("rename it here and wherever it is used")
	case location.MapFile.Value == "":
		return item.lacks(o.Mod, LocationInvalid, "the location "+name, "FromMapFile", `"assets/map.tmx"`)
	case !exists:
		problem := o.missingFile(LocationInvalid, location.MapFile)
		problem.Message += ", so the location " + name + " is not added"
		return problem
	}
	return nil
}

// dropContestedLocations removes every custom location whose name or legacy name another in the pack claims too.
func (o *opener) dropContestedLocations() {
	claims := map[string][]source.Span{}
	for _, location := range o.CustomLocations {
		for _, name := range location.names() {
			claims[name] = append(claims[name], location.Name.Span())
		}
	}
	o.CustomLocations = slices.DeleteFunc(o.CustomLocations, func(location CustomLocation) bool {
		for _, name := range location.names() {
			for _, other := range claims[name] {
				if other != location.Name.Span() {
					o.refuseLocation(location, o.problem(LocationDuplicateName, location.Name.Span(),
						"the location %q is not added: its name or a legacy name is also claimed at line %d", location.Name.Value, other.From().Line).
						suggest("give each location names of its own"))
					return true
				}
			}
		}
		return false
	})
}
