package acceptance

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"schedlint/internal/testing/testenv"
)

// layers lists the folders from the bottom up. A package imports only from its own layer and those before it.
// The longest folder that fits a package gives its layer.
var layers = [][]string{
	{"internal/base"},
	{"internal/format/source", "source"},
	{"internal/base/budget", "internal/base/parallel"},
	{"internal/format"},
	{"contentpatcher", "schedule"},
	{"internal/result"},
	{"internal/game"},
	{"internal/model"},
	{"internal/check"},
	{"internal/rules"},
	{"internal/report"},
	{"internal/view"},
	{"internal/workspace"},
	{"internal/engine"},
	{"lint"},
	{"internal/lsp", "internal/site", "web"},
	{"cmd"},
	{"internal/testing", "action", "editors"},
}

func layerOf(pkg string) (layer int, found bool) {
	longest := 0
	for i, folders := range layers {
		for _, folder := range folders {
			if strings.HasPrefix(pkg+"/", folder+"/") && len(folder) > longest {
				layer, longest = i, len(folder)
			}
		}
	}
	return layer, longest > 0
}

// whyForbidden says what is wrong with an import, or "" if nothing is.
func whyForbidden(from, to string) string {
	own, known := layerOf(from)
	other, _ := layerOf(to)
	isFamily := func(pkg string) bool { return strings.HasPrefix(pkg, "internal/rules/") }
	switch {
	case !known:
		return "the package is in no layer"
	case other > own:
		return "imports point down, never up"
	case isFamily(from) && strings.HasPrefix(to, "internal/rules"):
		return "rule families share only facts of the model"
	case !isFamily(from) && isFamily(to) && from != "internal/rules":
		return "only the list of rules knows the families"
	case strings.HasPrefix(to, "internal/rules") && from != "internal/rules" && from != "internal/engine" && !strings.HasPrefix(from, "internal/testing"):
		return "only the engine runs the rules"
	case from == "schedule" && strings.HasPrefix(to, "contentpatcher") || strings.HasPrefix(from, "contentpatcher") && to == "schedule":
		return "these two stand alone"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	root, imports := testenv.Root(t), 0
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if to, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "schedlint/"); ours {
				imports++
				if why := whyForbidden(path.Dir(name), to); why != "" {
					t.Errorf("%s imports %s: %s", name, to, why)
				}
			}
		}
		return nil
	})
	if err != nil || imports == 0 {
		t.Fatalf("read %d imports: %v", imports, err)
	}
}

func TestWrongImportsAreRefused(t *testing.T) {
	for _, pair := range [][2]string{
		{"internal/model/merge", "internal/check"}, {"internal/rules/walk", "internal/rules/script"}, {"cmd/schedlint", "internal/rules"},
		{"schedule", "contentpatcher"}, {"internal/new", "schedule"}, {"lint", "internal/testing/testenv"},
	} {
		if whyForbidden(pair[0], pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
