package lint_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

var publicPackages = []string{"schedlint/lint", "schedlint/contentpatcher", "schedlint/contentpatcher/token", "schedlint/schedule", "schedlint/source"}

func TestAnOutsideCallerCanNameEveryType(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), "go", append([]string{"list", "-export", "-f", "{{.Export}}"}, publicPackages...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled := strings.Split(string(listed), "\n")
	exports := map[string]string{}
	for i, path := range publicPackages {
		exports[path] = compiled[i]
	}
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })

	nameable, used := map[*types.TypeName]bool{}, usedTypes{}
	var aliases []types.Object
	for _, path := range publicPackages {
		pkg, err := imports.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			named, isNamed := types.Unalias(object.Type()).(*types.Named)
			if _, isType := object.(*types.TypeName); isType && isNamed {
				nameable[named.Obj()] = true
			}
			if path == "schedlint/source" {
				aliases = append(aliases, object)
			} else {
				used.add(object.Type())
			}
		}
	}
	for name := range used {
		if !nameable[name] {
			t.Errorf("the public API hands out %s, which a caller cannot name", name.Type())
		}
	}
	for _, object := range aliases {
		if named, ok := types.Unalias(object.Type()).(*types.Named); !ok || !used[named.Obj()] {
			t.Errorf("source.%s is public, but no public API hands it out", object.Name())
		}
	}
}

// usedTypes collects the types of this module that a caller can reach.
type usedTypes map[*types.TypeName]bool

func (u usedTypes) add(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			u.add(argument)
		}
		if name := t.Obj(); !u[name] && name.Pkg() != nil && strings.HasPrefix(name.Pkg().Path(), "schedlint/") {
			u[name] = true
			u.add(t.Underlying())
			for method := range t.Methods() {
				u.addExported(method)
			}
		}
	case *types.Struct:
		for field := range t.Fields() {
			u.addExported(field)
		}
	case *types.Interface:
		for method := range t.Methods() {
			u.addExported(method)
		}
	case *types.Signature:
		u.add(t.Params())
		u.add(t.Results())
	case *types.Tuple:
		for variable := range t.Variables() {
			u.add(variable.Type())
		}
	case *types.Map:
		u.add(t.Key())
		u.add(t.Elem())
	case interface{ Elem() types.Type }:
		u.add(t.Elem())
	}
}

func (u usedTypes) addExported(member types.Object) {
	if member.Exported() {
		u.add(member.Type())
	}
}
