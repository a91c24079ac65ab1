package merge

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/limit"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/format/xnb"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// LoadedFile is one file that a Load can supply.
type LoadedFile struct {
	By *Application
	// Path is the file's real name in its pack. It is empty where Name has a Gap.
	Path string
	// Name is FromFile as expanded; its Guard holds where the load is active.
	Name Expansion
	// Wins holds where it is the file that the game uses.
	Wins state.Guard
}

// ChooseLoads finds, state by state, the load of an asset that the game uses. It sets each load's Wins,
// and records missing files and exclusive loads that cancel each other. Call it once for an asset.
func (w *World) ChooseLoads(asset string, loads []*Application) []LoadedFile {
	localised := state.Never
	for _, load := range loads {
		if load.Body.TargetLocale != nil && !w.isTranslated(asset) {
			localised = localised.Or(load.Guard)
		}
	}
	var files []LoadedFile
	var exclusive []LoadedFile
	anyExclusive, cancelled := state.Never, state.Never
	for _, load := range loads {
		for _, file := range load.existingFiles() {
			// A plain load is not asked for an asset's translation unless the base game has one.
			if load.Body.TargetLocale == nil {
				file.Name.Guard = file.Name.Guard.Without(localised)
			}
			if load.Body.Priority == contentpatcher.Exclusive {
				if clash := anyExclusive.And(file.Name.Guard); clash.Possible() {
					cancelled = cancelled.Or(clash)
					load.cancels(clash, exclusive)
				}
				exclusive, anyExclusive = append(exclusive, file), anyExclusive.Or(file.Name.Guard)
			}
			files = append(files, file)
		}
	}
	taken := cancelled
	for i := range slices.Backward(files) {
		file := &files[i]
		file.Wins, taken = file.Name.Guard.Without(taken), taken.Or(file.Name.Guard)
		file.By.Wins = file.By.Wins.Or(file.Wins)
	}
	return files
}

func (a *Application) existingFiles() []LoadedFile {
	var files []LoadedFile
	for _, name := range a.Files() {
		if name.Gap != nil {
			files = append(files, LoadedFile{By: a, Name: name})
			continue
		}
		real, found := a.Pack.Find(name.Text.Value)
		if !found && path.Ext(name.Text.Value) == "" {
			real, found = a.Pack.Find(name.Text.Value + ".xnb")
		}
		if found {
			files = append(files, LoadedFile{By: a, Path: real, Name: name})
		} else {
			a.Pack.world.Budget.Spend(len(a.Pack.allFiles()), budget.Name, a.Span)
			a.Fail(LoadMissingFile, name.Guard, a.FromFile.Text.Span(), "",
				fmt.Sprintf("the file %q, which should be loaded as %s, does not exist", name.Text.Value, a.Asset),
				a.Pack.suggestFile(name.Text.Value))
		}
	}
	return files
}

func (a *Application) cancels(clash state.Guard, earlier []LoadedFile) {
	w := a.Pack.world
	before := len(w.Problems)
	w.Budget.Spend(len(earlier), 8*budget.Step, a.Span)
	a.Fail(ExclusiveConflict, clash, a.Target.Text.Span(), "",
		fmt.Sprintf("%s is loaded more than once with no Priority, so none of the loads applies", a.Asset),
		`keep one Load, or give the others a "Priority" such as "Low"`)
	for _, file := range earlier {
		if len(w.Problems) > before && file.Name.Guard.Overlaps(clash) {
			w.Problems[before].Rivals = append(w.Problems[before].Rivals, file.By)
		}
	}
}

// load starts the asset from the winning load, or else from the base game.
func (a *Asset) load() {
	type loaded struct {
		LoadedFile
		pairs []source.Pair
	}
	var usable []loaded
	replaced := state.Never
	for _, file := range a.world.ChooseLoads(a.Name, a.Loads) {
		pairs, ok := a.read(file)
		if !ok {
			file.By.Wins = file.By.Wins.Without(file.Wins)
			continue
		}
		a.world.Budget.Spend(len(pairs), budget.Write, file.By.Span)
		usable = append(usable, loaded{file, pairs})
		if a.Exists = a.Exists.Or(file.Wins); !a.keepsBase(file.By) {
			replaced = replaced.Or(file.Wins)
		}
	}
	a.loadBase(replaced)
	for _, file := range usable {
		switch {
		case file.Name.Gap != nil:
			span := file.By.FromFile.Text.Span()
			a.UnknownNames = append(a.UnknownNames, UnknownName{file.By.Patch, file.Wins, gapAt(file.Wins, file.Name.Gap, span), span})
		case a.keepsBase(file.By):
			a.loadOldFormat(file.LoadedFile, file.pairs)
		default:
			for _, pair := range file.pairs {
				a.loadPair(file.LoadedFile, pair)
			}
		}
	}
}

func (a *Asset) loadBase(replaced state.Guard) {
	base, exists := a.world.baseDictionary(a.Name)
	if !exists {
		return
	}
	a.Name, a.InBase, a.Exists = base.Name, true, state.Always
	survives := replaced.Not()
	for i := range base.Entries {
		entry := &base.Entries[i]
		variant := Variant{Expansion: Expansion{Text: source.Plain(entry.Value)}}
		write := &Write{Action: result.Base, Guard: state.Always, Survives: survives}
		switch {
		case entry.Hidden:
			variant.Hidden = entry
		case a.model == nil:
			write.Value = variant.Text
		default:
			variant.Text.Value = a.trim(entry.Value)
		}
		a.entry(entry.Key).add(write, variant)
	}
}

func (a *Asset) loadPair(file LoadedFile, pair source.Pair) {
	write := &Write{By: file.By, Action: result.Load, Key: pair.Key.Span(), Value: pair.Value, Guard: file.Name.Guard, Survives: file.Wins}
	for _, lost := range pair.Shadowed {
		write.Shadowed = append(write.Shadowed, Shadowed{lost.Key, lost.Value})
	}
	a.entry(pair.Key.Value).add(write, Variant{Expansion: Expansion{Text: pair.Value}, Null: pair.Null})
}

// read gives a loaded file's entries, or records why the game cannot use it.
func (a *Asset) read(file LoadedFile) ([]source.Pair, bool) {
	if file.Name.Gap != nil {
		return nil, true
	}
	pairs, err := a.readPairs(file)
	if err == nil {
		return pairs, true
	}
	problem := contentpatcher.Problem{Kind: LoadUnreadableFile, Span: file.By.FromFile.Text.Span(), Cause: err}
	problem.PastLimit = errors.Is(err, limit.ErrOurs) || errors.Is(err, limit.ErrLink)
	cause := err.Error()
	if placed, ok := errors.AsType[*source.Error](err); ok {
		cause, problem.Span, problem.PastLimit = source.AsClause(placed.Message), placed.Span, placed.PastLimit
		problem.Suggestion = source.AsClause(cmp.Or(placed.Suggestion, "Correct the file."))
	}
	problem.Message = fmt.Sprintf("%s cannot be loaded from %q: %s", a.Name, file.Name.Text.Value, cause)
	file.By.refuse(problem, file.Wins, "")
	return nil, false
}

func (a *Asset) readPairs(file LoadedFile) ([]source.Pair, error) {
	switch strings.ToLower(path.Ext(file.Path)) {
	case ".xnb":
		return a.readXNB(file)
	case ".json":
	default:
		return nil, errors.New("a data asset must come from a .json or .xnb file")
	}
	root, err := file.By.Pack.ReadJSON(file.Path)
	if err != nil {
		return nil, err
	}
	if kind := root.Kind(); kind == source.Missing || kind == source.Null {
		return nil, &source.Error{Span: file.By.FromFile.Text.Span(), Message: "the file is empty", Suggestion: "write {} in a file that is meant to be blank"}
	}
	if a.model == nil || a.keepsBase(file.By) {
		pairs, placed := source.Strings(root)
		if placed != nil {
			return nil, placed
		}
		return pairs, nil
	}
	return a.readRecords(root)
}

func (a *Asset) readRecords(root source.Value) ([]source.Pair, error) {
	if root.Kind() != source.Object {
		return nil, &source.Error{Span: root.Span(), Message: "the file must hold one object, in curly braces"}
	}
	var pairs []source.Pair
	places := map[string]int{}
	for key, entry := range root.Members() {
		if entry.Kind() == source.Null {
			continue
		}
		converted, failure := a.model.Convert(entry.Raw())
		if failure != nil {
			return nil, &source.Error{Span: entry.Span(), Message: failure.Message}
		}
		pair := source.Pair{Key: key.Text(), Value: source.StandingFor(a.trim(converted), entry.Span())}
		if i, repeated := places[key.Str()]; repeated {
			pairs[i] = pair
		} else {
			places[key.Str()], pairs = len(pairs), append(pairs, pair)
		}
	}
	return pairs, nil
}

// readXNB places every entry at the patch's FromFile, since a compiled file has no lines.
func (a *Asset) readXNB(file LoadedFile) ([]source.Pair, error) {
	data, err := file.By.Pack.ReadBytes(file.Path)
	if err != nil {
		return nil, err
	}
	read := xnb.Strings
	if a.model != nil && !a.keepsBase(file.By) {
		read = xnb.Records
	}
	entries, err := read(data)
	if err != nil {
		return nil, err
	}
	span := file.By.FromFile.Text.Span()
	pairs := make([]source.Pair, len(entries))
	for i, entry := range entries {
		pairs[i] = source.Pair{Key: source.StandingFor(entry.Key, span), Value: source.StandingFor(entry.Value, span)}
	}
	return pairs, nil
}

// keepsBase reports whether a patch sees a structured asset as the rows of text that it was in game 1.5.
// What such a patch loads is merged into the base entries.
func (a *Asset) keepsBase(by *Application) bool {
	return by.editsDispositions(by.Asset) || by.Pack.Format.Before(2, 0) && a.model == record.For(LocationsAsset)
}
