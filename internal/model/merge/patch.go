package merge

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/parallel"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// MaxPatches bounds the patches that one pack's includes may multiply into.
const MaxPatches = 50_000

// Patch is one use of a patch. A file that is included twice gives two.
type Patch struct {
	*contentpatcher.Patch
	Pack *Pack
	// Parent is the Include that brought it in, if any.
	Parent *Patch
	// Body is nil until the patch is needed, and for a patch that the game rejects.
	Body *contentpatcher.Body
	// Reached holds where its pack is installed and the includes above it are active.
	Reached state.Guard
	// Position orders all patches of all packs.
	Position int

	read bool
	// ahead gives the body of a patch that another core may have read already. It may be nil.
	ahead func() (*contentpatcher.Body, *contentpatcher.Problem)
	asked []string
	// locals and included are set on an Include: what its patches inherit, and the file that holds them.
	locals   map[string]value
	included string
}

// Conditions lists what the patch and the includes above it ask for, outermost first.
func (p *Patch) Conditions() []contentpatcher.Condition {
	var conditions []contentpatcher.Condition
	for patch := p; patch != nil; patch = patch.Parent {
		if patch.Body != nil {
			conditions = slices.Concat(patch.Body.When, conditions)
		}
	}
	return conditions
}

// ModsAskedAbout lists the mods whose presence the patch and the includes above it test, directly or through tokens.
func (p *Patch) ModsAskedAbout() []string {
	var ids []string
	for patch := p; patch != nil; patch = patch.Parent {
		ids = append(ids, patch.asked...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (p *Patch) inherited() map[string]value {
	if p.Parent == nil {
		return nil
	}
	return p.Parent.locals
}

func (p *Patch) outerScope() *scope {
	return &scope{pack: p.Pack, patch: p, locals: p.inherited(), dynamics: len(p.Pack.DynamicTokens)}
}

func (p *Patch) staticScope() contentpatcher.Scope {
	if len(p.inherited()) == 0 {
		return contentpatcher.Scope{}
	}
	return contentpatcher.Scope{Locals: slices.Sorted(maps.Keys(p.inherited()))}
}

// load reads the body, and records why the game rejects the patch if it does.
func (p *Patch) load(asset string) bool {
	if !p.read {
		p.read = true
		body, problem := p.parse()
		if problem != nil {
			w := p.Pack.world
			w.Problems = append(w.Problems, Problem{Problem: *problem, Runs: p.Reached, Fault: state.Always, Patch: p, Asset: asset})
		} else {
			p.Body = body
		}
	}
	return p.Body != nil
}

// collect adds a list of patches to their targets, and follows its includes.
func (p *Pack) collect(list []*contentpatcher.Patch, parent *Patch, reached state.Guard) {
	patches := make([]*Patch, len(list))
	includes := map[*Patch][]inclusion{}
	var files []source.Text
	for i, written := range list {
		if isImage(written.FromFile.Text.Value) {
			p.imagePatches = append(p.imagePatches, written)
		}
		if written.Action == contentpatcher.EditImage {
			continue
		}
		patches[i] = &Patch{Patch: written, Pack: p, Parent: parent, Reached: reached}
		if written.Action == contentpatcher.Include {
			includes[patches[i]] = patches[i].inclusions()
			for _, included := range includes[patches[i]] {
				files = append(files, included.file)
			}
		}
	}
	// Reading files is most of a run, and needs no guards.
	if len(files) > 1 && p.patches <= MaxPatches/2 {
		parallel.For(len(files), func(i int) { p.Include(files[i]) })
	}
	for _, patch := range patches {
		if patch == nil {
			continue
		}
		p.world.positions++
		patch.Position = p.world.positions
		if p.patches++; patch.Action != contentpatcher.Include {
			patch.addToTargets()
		}
		for _, included := range includes[patch] {
			included.follow()
		}
	}
}

// An inclusion is one file that an Include brings in.
type inclusion struct {
	patch *Patch
	file  source.Text
	guard state.Guard
}

func (p *Patch) inclusions() []inclusion {
	if !p.load("") {
		return nil
	}
	a := p.apply("", state.Always)
	p.locals = a.scope.locals
	var found []inclusion
	for _, file := range a.Files() {
		p.Pack.world.Budget.Spend(1, budget.Write, p.Span)
		if file.Gap != nil {
			p.unknown(file.Guard, gapAt(file.Guard, file.Gap, file.Text.Span()), p.FromFile.Text.Span())
			continue
		}
		if _, exists := p.Pack.Find(file.Text.Value); !exists {
			p.Pack.world.Budget.Spend(1, budget.Finding, p.Span)
			p.Pack.world.Budget.Spend(len(p.Pack.allFiles()), 4*budget.Name, p.Span)
		}
		own := *p
		own.included = strings.ToLower(contentpatcher.AssetName(file.Text.Value))
		found = append(found, inclusion{&own, file.Text, file.Guard})
	}
	return found
}

func (in inclusion) follow() {
	p, w := in.patch, in.patch.Pack.world
	for outer := p.Parent; outer != nil; outer = outer.Parent {
		w.Budget.Spend(30, budget.Step, p.Span)
		if outer.included == p.included {
			w.refuse([]contentpatcher.Problem{{
				Kind: contentpatcher.IncludeLoop, Mod: p.Pack.Mod, Span: p.FromFile.Text.Span(),
				Message:    fmt.Sprintf("%q includes itself", in.file.Value),
				Suggestion: "remove this Include",
			}}, in.guard, p)
			return
		}
	}
	if p.Pack.patches > MaxPatches {
		// The include in content.json stands for all below it that are left unread.
		for p.Parent != nil {
			p = p.Parent
		}
		p.unknown(in.guard, pastLimit(in.guard, in.file), p.FromFile.Text.Span())
		return
	}
	patches, problems := p.Pack.Include(in.file)
	for _, problem := range problems {
		// Whether a file exists can depend on the state that picks it.
		w.Problems = append(w.Problems, Problem{Problem: problem, Runs: in.guard, Fault: state.Always, Patch: p})
	}
	p.Pack.collect(patches, p, in.guard)
}

func (p *Patch) unknown(guard state.Guard, name Expansion, span source.Span) {
	w := p.Pack.world
	w.UnknownNames = append(w.UnknownNames, UnknownName{p, guard, name, span})
}

// guessFiles replaces a path that holds one token of a C# mod with the pack's files that fit it,
// each in the states in which the token has the value that would pick it.
func (p *Pack) guessFiles(path Expansion) []Expansion {
	parts := path.fixedParts()
	if len(parts) != 2 || parts[0]+parts[1] == "" || path.Gap.facts == nil || !isModToken(path.Gap.Token) {
		return []Expansion{path}
	}
	path.Text = source.StandingFor(strings.ReplaceAll(path.Text.Value, `\`, "/"), path.Text.Span())
	var guesses []Expansion
	var values []string
	rest := path.Guard
	for _, file := range p.allFiles() {
		if !path.Fits(file) || len(file) <= len(parts[0])+len(parts[1]) {
			continue
		}
		if middle := file[len(parts[0]) : len(file)-len(parts[1])]; !strings.Contains(middle, "/") {
			guard := rest.And(p.world.Space.Has(*path.Gap.facts, middle))
			guesses, values = append(guesses, Expansion{Guard: guard, Text: source.StandingFor(file, path.Text.Span())}), append(values, middle)
			rest = rest.Without(guard)
		}
	}
	if len(guesses) == 0 || len(guesses) > MaxVariants {
		return []Expansion{path}
	}
	p.world.Space.NotEmpty(*path.Gap.facts, values)
	p.world.guessed[strings.ToLower(path.Gap.Token)] = values
	return guesses
}

func (p *Pack) allFiles() []string {
	if p.files == nil {
		// A folder that cannot be listed only means fewer guesses.
		_ = fs.WalkDir(p.FS, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				p.files = append(p.files, name)
			} else if err == nil && name != "." && strings.HasPrefix(entry.Name(), ".") {
				return fs.SkipDir
			}
			return nil
		})
	}
	return p.files
}
