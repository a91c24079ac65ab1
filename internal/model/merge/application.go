package merge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// Application is a patch that the game accepts, with one asset as its target.
type Application struct {
	*Patch
	// Asset is the normalised target, as the patch spells it.
	Asset string
	// Guard holds where the patch is active and has this target.
	Guard state.Guard
	// Wins, for a Load, holds where it is the one that the game uses.
	Wins state.Guard
	// Blocker is the condition or token that leaves a patch inactive in every state, if one does.
	Blocker source.Span

	scope *scope
}

// A targetAsset gathers the patches that have one target.
type targetAsset struct {
	name    string
	patches []targetPatch
	applied []*Application
}

type targetPatch struct {
	patch  *Patch
	target string
	guard  state.Guard
}

// addToTargets lists the patch under each asset that its Target can name.
func (p *Patch) addToTargets() {
	if p.Target.Parts == nil {
		p.addToTarget(p.Target.Text.Value, state.Always)
		return
	}
	s := p.outerScope()
	if strings.Contains(strings.ToLower(p.Target.Text.Value), "fromfile") {
		s.fromFile = s.path(p.FromFile)
	}
	// The fixed start of most targets already shows that no NPC can depend on them.
	if first := p.Target.Parts[0]; first.Token == nil && isArt(first.Literal) {
		return
	}
	// Only the patch's conditions say who the spouse can be.
	if strings.Contains(strings.ToLower(p.Target.Text.Value), "{{spouse}}") && !p.load(contentpatcher.AssetName(p.Target.Text.Value)) {
		return
	}
	targets := s.expand(p.Target)
	for _, target := range targets {
		switch {
		case target.Gap == nil:
			p.addToTarget(target.Text.Value, target.Guard)
		case !target.Guard.Possible():
		case target.Prefix() == "" && isModToken(target.Gap.Token):
			// A C# mod that supplies whole asset names does so for assets of its own.
		case strings.EqualFold(target.Gap.Token, "FarmMapAsset"):
			// No walk on the farm is checked, whatever its map is called.
		case p.load(target.String()):
			target.Text = source.StandingFor(contentpatcher.AssetName(target.Text.Value), target.Text.Span())
			p.unknown(p.apply(target.String(), target.Guard).Guard, target, p.Target.Text.Span())
		}
	}
	if len(targets) == 0 {
		p.load(contentpatcher.AssetName(p.Target.Text.Value))
	}
}

func isArt(target string) bool {
	folder, _, found := strings.Cut(strings.ToLower(contentpatcher.AssetName(target+"x")), "/")
	return found && slices.Contains([]string{"animals", "buildings", "loosesprites", "tilesheets", "terrainfeatures"}, folder)
}

func (p *Patch) addToTarget(target string, guard state.Guard) {
	target = contentpatcher.AssetName(target)
	name := target
	if p.editsDispositions(target) {
		name = CharactersAsset
	}
	w, key := p.Pack.world, strings.ToLower(name)
	if w.Budget.Spend(1, budget.Write, p.Span); IsCore(name) {
		// Paid now, since other cores read these patches ahead.
		w.Budget.Spend(strings.Count(p.Span.Content(), ",")+strings.Count(p.Span.Content(), "{{"), 3*budget.Value, p.Span)
	}
	if w.targets[key] == nil {
		w.targets[key] = &targetAsset{name: name}
	}
	w.targets[key].patches = append(w.targets[key].patches, targetPatch{p, target, guard})
}

// editsDispositions reports whether the patch sees the characters as a 1.x pack does.
func (p *Patch) editsDispositions(target string) bool {
	return p.Pack.Format.Before(2, 0) && strings.EqualFold(target, DispositionsAsset)
}

// Targets lists every asset that a Load, EditData or EditMap patch names, sorted, without merging any.
func (w *World) Targets() []string {
	if len(w.targetNames) != len(w.targets) {
		w.targetNames = make([]string, 0, len(w.targets))
		for _, key := range slices.Sorted(maps.Keys(w.targets)) {
			w.targetNames = append(w.targetNames, w.targets[key].name)
		}
	}
	return slices.Clone(w.targetNames)
}

// PatchesFor lists the patches that name an asset, whether or not the game accepts them, without reading them.
func (w *World) PatchesFor(asset string) []*Patch {
	var patches []*Patch
	if named := w.targets[strings.ToLower(contentpatcher.AssetName(asset))]; named != nil {
		for _, a := range named.patches {
			patches = append(patches, a.patch)
		}
	}
	return patches
}

// Applications lists the accepted patches of an asset in the game's order: by priority, then by position.
// It includes those that are never active. Rejected ones go to Problems.
func (w *World) Applications(asset string) []*Application {
	named := w.targets[strings.ToLower(contentpatcher.AssetName(asset))]
	if named == nil {
		return nil
	}
	if named.applied == nil {
		named.applied = []*Application{}
		for _, a := range named.patches {
			if a.patch.load(named.name) && a.patch.canAffect(named.name) {
				named.applied = append(named.applied, a.patch.apply(a.target, a.guard))
			}
		}
		slices.SortStableFunc(named.applied, func(a, b *Application) int { return cmp.Compare(a.Body.Priority, b.Body.Priority) })
	}
	return named.applied
}

// apply works out where the patch is active on one target.
func (p *Patch) apply(target string, hasTarget state.Guard) *Application {
	a := &Application{Patch: p, Asset: target, Guard: p.Reached.And(hasTarget), scope: p.outerScope()}
	s, w := a.scope, p.Pack.world
	w.asked = nil
	defer func() { p.asked = append(p.asked, w.asked...) }()
	if target != "" {
		s.target = constant(target)
	}
	if p.Body.Disabled {
		a.Guard = state.Never
		return a
	}
	require := func(guard state.Guard, at source.Text) bool {
		if a.Guard = a.Guard.And(a.asOfUpdate(guard)); !a.Guard.Possible() {
			a.Guard, a.Blocker = state.Never, at.Span()
		}
		return a.Guard != state.Never
	}
	if p.FromFile.Text.Value != "" {
		if s.fromFile = s.path(p.FromFile); !require(s.fromFile.ready(), p.FromFile.Text) {
			return a
		}
	}
	if len(p.Body.Locals) > 0 {
		locals := map[string]value{}
		maps.Copy(locals, s.locals)
		for _, local := range p.Body.Locals {
			v := s.set(local.Value)
			if !require(v.ready(), local.Value.Text) {
				return a
			}
			locals[strings.ToLower(local.Name)] = v
		}
		s.locals = locals
	}
	for _, condition := range p.Body.When {
		if !require(s.matches(condition), condition.Key) {
			return a
		}
	}
	for template := range p.Body.Templates() {
		if !require(s.ready(template.Text, template.Parts), template.Text) {
			return a
		}
	}
	if p.Body.TargetLocale != nil {
		a.Guard = a.Guard.And(a.inTargetLocale())
	}
	return a
}

// path is the value of the FromFile token.
func (s *scope) path(t contentpatcher.Template) value {
	var out value
	for _, e := range s.expandUpTo(t, maxInputs) {
		if e.Gap != nil {
			out = append(out, s.unlisted(e)...)
		} else {
			out = out.with(e.Guard, strings.ReplaceAll(strings.TrimSpace(e.Text.Value), `\`, "/"))
		}
	}
	return out
}

// asOfUpdate freezes a guard at the morning's update, unless the patch is updated during the day.
func (a *Application) asOfUpdate(guard state.Guard) state.Guard {
	if a.Body.OnTimeChange || a.Body.OnLocationChange {
		return guard
	}
	return a.Pack.world.Space.InTheMorning(guard)
}

// Expand fills in a template of this patch, for the states in which the patch is active.
func (a *Application) Expand(t contentpatcher.Template) []Expansion {
	return a.whereActive(a.scope.expand(t))
}

func (a *Application) whereActive(expansions []Expansion) []Expansion {
	active := expansions[:0]
	for _, e := range expansions {
		if e.Guard = a.Guard.And(a.asOfUpdate(e.Guard)); e.Guard.Possible() {
			active = append(active, e)
		}
	}
	return active
}

// Files gives the forms of FromFile.
func (a *Application) Files() []Expansion {
	if a.Guard == state.Never {
		return nil
	}
	outer := a.outerScope()
	outer.target = a.scope.target
	var files []Expansion
	for _, file := range a.whereActive(outer.expandUpTo(a.FromFile, maxInputs)) {
		switch w := a.Pack.world; {
		case file.Gap == nil:
			files = append(files, file)
		case !w.OneState:
			files = append(files, a.Pack.guessFiles(file)...)
		case w.Lean && a.Action == contentpatcher.Include:
			// With its token taken to be false, the Include picks no file. Unread, it would put every map in doubt.
			w.assumed[file.Gap.Token] = true
			files = append(files, a.whereActive(a.Pack.guessFiles(file))...)
		default:
			files = append(files, file)
		}
	}
	return files
}

// Fail records that the game skips part of the patch in some of the states in which it is active.
func (a *Application) Fail(kind contentpatcher.ProblemKind, fault state.Guard, at source.Span, key, message, suggestion string) {
	a.refuse(contentpatcher.Problem{Kind: kind, Span: at, Message: message, Suggestion: suggestion}, fault, key)
}

func (a *Application) refuse(problem contentpatcher.Problem, fault state.Guard, key string) {
	if a.Guard.Overlaps(fault) {
		problem.Mod = a.Pack.Mod
		w := a.Pack.world
		w.Budget.Spend(1, budget.Finding, problem.Span)
		w.Problems = append(w.Problems, Problem{Problem: problem, Runs: a.Guard, Fault: fault, Patch: a.Patch, Asset: a.Asset, Key: key})
	}
}
