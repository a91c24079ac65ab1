package contentpatcher

import (
	"schedlint/internal/format/source"
)

// Pack is what a Content Patcher pack's content.json says, without the items that the game drops.
// Its methods are safe for concurrent use.
type Pack struct {
	*Mod
	// Format is as declared, or the newest known if the declared one is newer still.
	Format        Format
	Config        []ConfigField
	DynamicTokens []DynamicToken
	// Aliases maps each alias, in lower case, to the name that it stands for.
	Aliases         map[string]string
	CustomLocations []CustomLocation
	Patches         []*Patch

	// newer is set where the declared format may have tokens and fields that this package does not know.
	newer bool
	// tokens holds every config and dynamic token that the pack names, valid or not, by lower-case name.
	tokens       map[string]*packToken
	includes     memo[includedFile]
	translations translations
}

// Open reads a pack's content.json and config.json. The pack is nil if the game drops it.
// A Format newer than this package knows drops the pack only if installed is set.
func Open(m *Mod, installed bool) (*Pack, []Problem) {
	o := opener{Pack: &Pack{Mod: m}}
	if fatal := o.open(installed); fatal != nil {
		return nil, []Problem{*fatal}
	}
	return o.Pack, o.problems
}

// opener gathers the problems that cost a pack less than everything.
type opener struct {
	*Pack
	problems []Problem
}

func (o *opener) add(problem *Problem) {
	if problem != nil {
		o.problems = append(o.problems, *problem)
	}
}

func (o *opener) open(installed bool) (fatal *Problem) {
	root, fatal := o.readContent(contentFile, PackUnreadable)
	if fatal != nil {
		return fatal
	}
	formatProblem := o.readFormat(root, installed)
	o.declareTokens(root)
	changes := o.readChanges(root)
	switch {
	case changes.fault != nil:
		return o.unreadable(PackUnreadable, changes.fault)
	case formatProblem != nil:
		return formatProblem
	case changes.count == 0 && !root.has("CustomLocations"):
		return root.lacks(o.Mod, PackEmpty, contentFile, "Changes", "[ ... ] with at least one patch")
	}
	for _, step := range []func(record) *Problem{o.checkRootFormat, o.readConfig, o.readDynamicTokens} {
		if fatal := step(root); fatal != nil {
			return fatal
		}
	}
	o.readAliases(root)
	o.Patches = changes.patches
	o.add(changes.dropped)
	o.readLocations(root)
	return nil
}

// readContent reads content.json or an included file, all but its patches.
func (p *Pack) readContent(name string, kind ProblemKind) (record, *Problem) {
	v, start, problem := p.readShaped(name, freeShape, kind)
	if problem != nil {
		return record{}, problem
	}
	if isNothing(v) {
		return record{shape: contentShape, span: start}, nil
	}
	root := readRecord(v, contentShape)
	if fault := root.check(v, "the file"); fault != nil {
		return record{}, p.unreadable(kind, fault)
	}
	return root, nil
}

func (o *opener) readFormat(root record, installed bool) *Problem {
	o.Format = newestFormat
	v, ok := readVersion(root.value("Format"))
	if !ok {
		return root.lacks(o.Mod, PackMissingFormat, contentFile, "Format", `"`+newestFormat.String()+`"`)
	}
	format, at, written := Format{v.numbers[0], v.numbers[1]}, root.value("Format").Span(), versionText(root.value("Format"))
	switch {
	case newestFormat.olderThan(format) && !installed:
		o.newer = true
		o.add(o.problem(PackNewerFormat, at, "Format %s is newer than %s, the newest that is known here, and was read as that", written, newestFormat).
			suggest("make sure that it is a version of Content Patcher, not of your pack or the game"))
		return nil
	case newestFormat.olderThan(format), format.Major == 0, format.Major == 1 && lastOldFormat.olderThan(format):
		return o.problem(PackUnsupportedFormat, at, "Content Patcher %s has no Format %s", newestFormat, written).
			suggest("Format is a version of Content Patcher, not of your pack: write %q", newestFormat)
	case format.Before(1, 25) && v.numbers[2] != 0:
		return o.problem(PackUnsupportedFormat, at, "Content Patcher has no Format %s: before 1.25 it must end in .0", written).suggest("write %q", format)
	}
	o.Format = format
	return nil
}

type includedFile struct {
	patches  []*Patch
	problems []Problem
}

// Include gives the patches of an included file: the same ones each time. Finding loops is left to the caller.
func (p *Pack) Include(path source.Text) ([]*Patch, []Problem) {
	found, ok := p.Find(path.Value)
	if !ok {
		problem := p.missingFile(IncludeMissingFile, path)
		if problem.Span.IsZero() {
			problem.Span = p.Span
		}
		return nil, []Problem{*problem}
	}
	file := p.includes.get(found, func() includedFile {
		patches, problem := p.readIncluded(found)
		if problem != nil {
			return includedFile{problems: []Problem{*problem}}
		}
		return includedFile{patches: patches}
	})
	return file.patches, file.problems
}

func (p *Pack) readIncluded(name string) ([]*Patch, *Problem) {
	root, problem := p.readContent(name, IncludeUnreadable)
	if problem != nil {
		return nil, problem
	}
	changes := p.readChanges(root)
	if changes.fault != nil {
		return nil, p.unreadable(IncludeUnreadable, changes.fault)
	}
	if changes.count == 0 {
		return nil, root.lacks(p.Mod, IncludeEmpty, "the included file", "Changes", "[ ... ] with at least one patch, or stop including the file")
	}
	for _, f := range contentShape.fields {
		if f.name != "Changes" && root.has(f.name) {
			return nil, p.problem(IncludeForbiddenField, root.keySpan(f.name), "an included file cannot set %s, so none of this file's patches apply", f.name).
				suggest("keep %s in content.json only", f.name)
		}
	}
	return changes.patches, changes.dropped
}
