// Package refused says what the patches that the game refuses were meant to do, so that what they would have
// supplied is blamed on the refusal, and nothing else is. It reads their text loosely, since it is often not JSON.
package refused

import (
	"image"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Patch is one patch that the game never applies.
type Patch struct {
	// Problem is the reason, and Guard holds where it costs the patch.
	Problem merge.Problem
	Guard   state.Guard
	// Loads says that the patch would supply its whole asset.
	Loads bool

	// targets are in lower case, and cut at their tokens.
	targets [][]string
	words   []word
	// unread says that the patch's file is not at hand, and so may hold any key.
	unread bool
}

// Index holds the refused patches of a world. It keeps up with the world's problems as they grow.
type Index struct {
	world   *merge.World
	patches []*Patch
	done    int
	files   map[*contentpatcher.Mod][]string
}

// New makes an index. It reads nothing until asked.
func New(w *merge.World) *Index {
	return &Index{world: w, files: map[*contentpatcher.Mod][]string{}}
}

func (x *Index) all() []*Patch {
	for ; x.done < len(x.world.Problems); x.done++ {
		x.add(x.world.Problems[x.done])
	}
	x.world.Budget.Spend(len(x.patches), 4*budget.Step, source.Span{})
	return x.patches
}

// Targets lists, in lower case, the targets of the patches that a problem costs. Each ends at its first token.
func (x *Index) Targets(problem merge.Problem) []string {
	var targets []string
	for _, patch := range x.all() {
		if patch.Problem.Span == problem.Span {
			for _, target := range patch.targets {
				targets = append(targets, target[0])
			}
		}
	}
	return targets
}

// For lists the refused patches whose target is, or may be, an asset.
func (x *Index) For(asset string) []*Patch {
	asset = strings.ToLower(contentpatcher.AssetName(asset))
	var found []*Patch
	for _, patch := range x.all() {
		if slices.ContainsFunc(patch.targets, func(target []string) bool { return typo.Fits(asset, target) }) {
			found = append(found, patch)
		}
	}
	return found
}

// lostTiles are the problems of an edit that keep a file's tiles off a map.
var lostTiles = []contentpatcher.ProblemKind{contentpatcher.EditMissingFile, gamemap.BadArea, gamemap.GroupedLayers}

func (x *Index) add(problem merge.Problem) {
	r := reader{Index: x, problem: problem, seen: map[string]bool{}}
	switch lost := problem.Kind.Loss(); {
	case problem.Mod == nil || problem.Kind.Unverified() || problem.Kind == contentpatcher.IncludeLoop || problem.Kind == contentpatcher.PackNewerFormat:
	case problem.Kind == merge.ExclusiveConflict:
	case lost == contentpatcher.LostPack || lost == contentpatcher.LostMod && !slices.Contains(x.world.Loaded, problem.Mod):
		r.include("content.json")
	case problem.Kind == contentpatcher.IncludeMissingFile:
		r.include(x.meantFile(problem.Mod, problem.Span.Content()))
	case lost == contentpatcher.LostInclude || lost == contentpatcher.LostFile:
		r.include(strings.TrimPrefix(problem.Span.Path(), problem.Mod.Path+"/"))
	case problem.Kind == gamemap.BadWarp:
		warp := modID().ReplaceAllLiteralString(problem.Span.Content(), problem.Mod.ID)
		r.keep(&Patch{targets: [][]string{{strings.ToLower(problem.Asset)}}, words: []word{{text: warp}}})
	case problem.Patch != nil && (lost == contentpatcher.LostPatch || lost == contentpatcher.LostLoad || slices.Contains(lostTiles, problem.Kind)):
		r.asset = problem.Asset
		r.read(problem.Patch.Span.Content())
	}
}

// meantFile finds the JSON file of a mod that a wrong path stands for, or "".
func (x *Index) meantFile(mod *contentpatcher.Mod, wrong string) string {
	files, listed := x.files[mod]
	if !listed {
		// A folder that cannot be listed only means fewer guesses.
		_ = fs.WalkDir(mod.FS, ".", func(name string, _ fs.DirEntry, _ error) error {
			if strings.EqualFold(path.Ext(name), ".json") {
				files = append(files, name)
			}
			return nil
		})
		x.files[mod] = files
	}
	x.world.Budget.Spend(len(files), budget.Name, mod.Span)
	wrong = contentpatcher.AssetName(wrong)
	if meant, ok := typo.Nearest(wrong, files); ok {
		return meant
	}
	stem := func(name string) string { return strings.TrimSuffix(strings.ToLower(path.Base(name)), ".json") }
	if alike := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return stem(name) != stem(wrong) }); len(alike) == 1 {
		return alike[0]
	}
	return ""
}

// A reader gathers the patches that one problem costs.
type reader struct {
	*Index
	problem merge.Problem
	// asset is the target, if the problem knows it better than the text does.
	asset string
	seen  map[string]bool
}

func (r reader) text(name string) (string, error) {
	data, err := r.problem.Mod.ReadBytes(name)
	return source.Decode(name, data).Text, err
}

func (r reader) include(name string) {
	name, found := r.problem.Mod.Find(name)
	if !found || r.seen[name] {
		return
	}
	r.seen[name] = true
	text, err := r.text(name)
	if err != nil {
		// A file that is too large to read may hold anything.
		r.keep(&Patch{targets: [][]string{{"", ""}}, Loads: true, unread: true})
	}
	r.read(text)
}

func (r reader) scan(text string) (patches [][]word, rest []word) {
	r.world.Budget.Spend(len(text), budget.ParsedByte, r.problem.Span)
	return scan(modID().ReplaceAllLiteralString(text, r.problem.Mod.ID))
}

func (r reader) read(text string) {
	patches, _ := r.scan(text)
	for _, words := range patches {
		patch, file := &Patch{words: words}, field(words, "FromFile")
		targets := strings.Split(field(words, "Target"), ",")
		switch action := strings.ToLower(field(words, "Action")); {
		case action == "include":
			for name := range strings.SplitSeq(file, ",") {
				reader{Index: r.Index, problem: r.problem, seen: r.seen}.include(strings.TrimSpace(name))
			}
			continue
		case field(words, "FromMapFile") != "":
			targets = []string{merge.LocationsAsset}
		case action == "load":
			patch.Loads = true
			r.addFile(patch, file)
		}
		if r.asset != "" {
			targets = []string{r.asset}
		}
		for _, target := range targets {
			if target = contentpatcher.AssetName(target); strings.EqualFold(target, merge.DispositionsAsset) {
				target = merge.CharactersAsset
			}
			patch.targets = append(patch.targets, tokens().Split(strings.ToLower(target), -1))
		}
		r.keep(patch)
	}
}

// addFile adds the words of a loaded file to its patch's.
func (r reader) addFile(patch *Patch, name string) {
	if patch.unread = true; strings.EqualFold(path.Ext(name), ".json") {
		text, err := r.text(name)
		blocks, rest := r.scan(text)
		patch.words, patch.unread = slices.Concat(patch.words, rest, slices.Concat(blocks...)), err != nil
	}
}

func (r reader) keep(patch *Patch) {
	patch.Problem, patch.Guard = r.problem, r.problem.Runs.And(r.problem.Fault)
	r.patches = append(r.patches, patch)
}

var (
	modID  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\{\{\s*modid\s*\}\}`) })
	tokens = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{.*\}\}`) })
)

// MaySet reports whether the patch names a key, or has one with a token that may give it.
func (p *Patch) MaySet(key string) bool {
	return p.unread || slices.ContainsFunc(p.words, func(w word) bool {
		return w.text == key || w.isKey && strings.Contains(w.text, "{{") && typo.Fits(key, tokens().Split(w.text, -1))
	})
}

// Values lists the patch's plain values, at any depth.
func (p *Patch) Values() []string {
	var values []string
	for _, w := range p.words {
		if !w.isKey {
			values = append(values, w.text)
		}
	}
	return values
}

// Areas lists the parts of a map whose tiles the patch would change. One that is not known is the whole of any map.
func (p *Patch) Areas() []image.Rectangle {
	number := func(words []word, key string) int {
		n, _ := strconv.Atoi(field(words, key)) // a token counts as 0, which leaves the area empty
		return n
	}
	var areas []image.Rectangle
	if field(p.words, "FromFile") != "" {
		to := after(p.words, "ToArea")
		corner := image.Pt(number(to, "X"), number(to, "Y"))
		area := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(number(to, "Width"), number(to, "Height")))}
		if area.Empty() {
			area = image.Rect(0, 0, tilemap.MaxSide, tilemap.MaxSide)
		}
		areas = append(areas, area)
	}
	for at := after(p.words, "Position"); at != nil; at = after(at, "Position") {
		x, y := number(at, "X"), number(at, "Y")
		areas = append(areas, image.Rect(x, y, x+1, y+1))
	}
	return areas
}
