package contentpatcher

import (
	"os"
	"slices"
	"testing"

	"schedlint/internal/testing/testenv"
)

// visitPatches calls visit on every patch in reach through includes whose paths hold no token, and
// follows an include if visit gives its scope.
func visitPatches(patches []*Patch, scope Scope, seen map[*Patch]bool, visit func(*Patch, Scope) (Scope, bool)) (problems []Problem) {
	for _, patch := range patches {
		if seen[patch] {
			continue
		}
		seen[patch] = true
		if inner, follow := visit(patch, scope); follow && patch.Action == Include && patch.FromFile.Parts == nil {
			included, more := patch.Pack.Include(patch.FromFile.Text)
			problems = slices.Concat(problems, more, visitPatches(included, inner, seen, visit))
		}
	}
	return problems
}

// readAll gives every problem of some mods, and the bodies of the patches that have none.
func readAll(mods []*Mod) (bodies []*Body, problems []Problem) {
	order, problems := LoadOrder(mods, false)
	for _, m := range order {
		if !m.IsPack() {
			continue
		}
		pack, more := Open(m, false)
		if problems = append(problems, more...); pack == nil {
			continue
		}
		more = visitPatches(pack.Patches, Scope{}, map[*Patch]bool{}, func(patch *Patch, scope Scope) (Scope, bool) {
			body, problem := patch.Read(scope)
			if problem != nil {
				problems = append(problems, *problem)
				return scope, false
			}
			bodies = append(bodies, body)
			for _, local := range body.Locals {
				scope.Locals = append(slices.Clip(scope.Locals), local.Name)
			}
			return scope, true
		})
		pack.TranslationKeys()
		problems = slices.Concat(problems, more, pack.TranslationProblems())
	}
	return bodies, problems
}

// The game loads every patch of these published packs, so any problem is a false one.
func TestRealPacks(t *testing.T) {
	mods, err := FindMods(os.DirFS(testenv.Shared(t, "packs")), "packs", false)
	if err != nil {
		t.Fatal(err)
	}
	bodies, problems := readAll(mods)
	if len(bodies) == 0 {
		t.Error("no patch was read")
	}
	for _, p := range problems {
		t.Errorf("%s:%d: %s: %s", p.Span.Path(), p.Span.From().Line, p.Kind, p.Message)
	}
}

func BenchmarkListLargePack(b *testing.B) {
	files := os.DirFS(testenv.Shared(b, "packs/sve"))
	b.ReportAllocs()
	for b.Loop() {
		mods, _ := FindMods(files, "sve", false)
		pack, _ := Open(mods[slices.IndexFunc(mods, (*Mod).IsPack)], false)
		visitPatches(pack.Patches, Scope{}, map[*Patch]bool{}, func(*Patch, Scope) (Scope, bool) { return Scope{}, true })
	}
}
