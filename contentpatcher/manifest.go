package contentpatcher

import (
	"strings"
	"unicode"

	"schedlint/internal/format/source"
)

const (
	manifestFile = "manifest.json"
	contentFile  = "content.json"
	// versionPlaceholder is replaced when a C# project is built.
	versionPlaceholder = "%ProjectVersion%"
)

// Manifest is what a mod's manifest.json says.
type Manifest struct {
	ID, Name, Version string
	// ContentPackFor is the ID of the mod that reads this one. EntryDLL marks a C# mod.
	ContentPackFor, EntryDLL string
	Dependencies             []Dependency
	// Span is the UniqueID value, or the start of the file if there is none.
	Span source.Span

	framework Dependency
}

// Dependency is a mod that must load first, if it is installed.
type Dependency struct {
	ID, MinimumVersion string
	Required           bool
	Span               source.Span
}

// requires reports whether the mod never loads without another.
func (m *Manifest) requires(id string) bool {
	for _, dependency := range m.Dependencies {
		if dependency.Required && strings.EqualFold(dependency.ID, id) {
			return true
		}
	}
	return strings.EqualFold(m.ContentPackFor, id)
}

// manifestReader fills in a Mod's manifest and problems.
type manifestReader struct {
	*Mod
	installed bool
}

func (m manifestReader) add(problem *Problem) { m.Problems = append(m.Problems, *problem) }

func (m manifestReader) read() {
	root, start, problem := m.readShaped(manifestFile, manifestShape, ModInvalidManifest)
	m.Span = start
	if problem == nil && root.Kind() != source.Object {
		problem = m.problem(ModInvalidManifest, start, "manifest.json is empty").suggest("give it a Name, UniqueID, Version and ContentPackFor")
	}
	if problem != nil {
		m.add(problem)
		return
	}
	r := readRecord(root, manifestShape)
	if m.Name = r.word("Name"); m.Name == "" {
		m.add(r.lacks(m.Mod, ModInvalidManifest, "the manifest", "Name", `"My Mod"`))
	}
	m.ID, m.Span = m.readID(r, "the manifest")
	m.Version = m.readVersion(r, "Version")
	if v, valid := parseVersion(m.Version); valid && v == (version{}) {
		m.add(m.problem(ModInvalidManifest, r.value("Version").Span(), "a mod's Version cannot be 0.0.0").suggest(`write "0.1.0" or higher`))
	} else if isNothing(r.value("Version")) {
		m.add(r.lacks(m.Mod, ModInvalidManifest, "the manifest", "Version", `"1.0.0"`))
	}
	for _, dependency := range r.records("Dependencies") {
		m.Dependencies = append(m.Dependencies, m.readDependency(dependency, "a dependency"))
	}
	m.readKind(r)
}

// readKind tells a content pack from a C# mod.
func (m manifestReader) readKind(r record) {
	m.EntryDLL = r.word("EntryDll")
	isPack := r.has("ContentPackFor")
	if isPack {
		m.framework = m.readDependency(r.record("ContentPackFor"), "ContentPackFor")
		m.framework.Required = true
		m.ContentPackFor = m.framework.ID
	}
	switch {
	case isPack && m.EntryDLL != "":
		m.add(m.problem(ModInvalidManifest, r.keySpan("EntryDll"), "the manifest has both EntryDll and ContentPackFor").
			suggest("a content pack has only ContentPackFor: remove EntryDll"))
	case !isPack && m.EntryDLL == "":
		m.add(r.lacks(m.Mod, ModInvalidManifest, "the manifest", "ContentPackFor", `{ "UniqueID": "`+FrameworkID+`" }`))
	case !isPack && m.installed:
		if _, ok := m.Find(m.EntryDLL); !ok {
			m.add(m.problem(ModInvalidManifest, r.text("EntryDll").Span(), "the mod's folder has no %q", m.EntryDLL).
				suggest("install the mod's release, not its source code"))
		}
	}
}

func (m manifestReader) readDependency(r record, owner string) Dependency {
	dependency := Dependency{MinimumVersion: m.readVersion(r, "MinimumVersion"), Required: true}
	dependency.ID, dependency.Span = m.readID(r, owner)
	if required, ok := parseFlag(r.value("IsRequired")); ok {
		dependency.Required = required
	}
	return dependency
}

func (m manifestReader) readID(r record, owner string) (string, source.Span) {
	id := r.text("UniqueID").TrimSpace()
	if id.Value == "" {
		m.add(r.lacks(m.Mod, ModInvalidManifest, owner, "UniqueID", `"Author.ModName"`))
		return "", r.opening()
	}
	for _, c := range id.Value {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c) && !strings.ContainsRune("_.-", c) {
			m.add(m.problem(ModInvalidManifest, id.Span(), "the ID %q holds %q, which an ID cannot have", id.Value, string(c)).
				suggest("use only letters, digits, dots, hyphens and underscores"))
			break
		}
	}
	return id.Value, id.Span()
}

func (m manifestReader) readVersion(r record, name string) string {
	v := r.value(name)
	text := versionText(v)
	if !m.installed && strings.Contains(text, versionPlaceholder) {
		return text
	}
	if fault := versionShape.check(v, name); fault != nil {
		m.add(m.problem(ModInvalidManifest, fault.Span, "%s", fault.Message).suggest("%s", fault.Suggestion))
	}
	return text
}
