package contentpatcher

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"schedlint/internal/base/limit"
	"schedlint/internal/format/source"
)

// FrameworkID is the UniqueID of Content Patcher itself.
const FrameworkID = "Pathoschild.ContentPatcher"

// Mod is one mod's folder. Its methods are safe for concurrent use.
type Mod struct {
	Manifest
	// Path is the name that reports show for the folder.
	Path string
	// FS is rooted at the folder.
	FS fs.FS
	// Problems is not empty if the game refuses the mod.
	Problems []Problem

	listings memo[listing]
	parsed   memo[parsedFile]
	mu       sync.Mutex
	files    []*source.File
}

// listing maps each name in a folder, as it is and in lower case, to its entry.
type listing map[string]*listed

// listed is a file or folder, with its path in the mod.
type listed struct {
	path     string
	isFolder bool
}

// behindLink is the one key in the listing of a folder that lies behind a link that is not followed.
// Any name may be there, so each is found, and fails when it is read.
const behindLink = "/"

type parsedFile struct {
	file *source.File
	root source.Value
	err  error
}

// memo computes the value of each key once, without holding up other keys.
type memo[V any] struct {
	mu     sync.Mutex
	values map[string]func() V
}

func (m *memo[V]) get(key string, compute func() V) V {
	m.mu.Lock()
	value, ok := m.values[key]
	if !ok {
		if m.values == nil {
			m.values = map[string]func() V{}
		}
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}

// IsPack reports whether the mod is a Content Patcher pack.
func (m *Mod) IsPack() bool { return strings.EqualFold(m.ContentPackFor, FrameworkID) }

// Find gives the real path of a file named in any letter case and with either slash.
// It refuses absolute paths and those with "..".
func (m *Mod) Find(path string) (string, bool) {
	if found, entry := m.locate(path); entry != nil && !entry.isFolder {
		return found, true
	}
	return "", false
}

func (m *Mod) locate(name string) (string, *listed) {
	if leavesFolder(name) {
		return "", nil
	}
	found := "."
	var entry *listed
	for segment := range strings.FieldsFuncSeq(strings.TrimSpace(name), isSlash) {
		if segment == "." {
			continue
		}
		entries := m.list(found)
		if entry = entries[segment]; entry == nil {
			entry = entries[strings.ToLower(segment)]
		}
		if entry == nil {
			entry = entries[behindLink]
		}
		if entry == nil {
			return "", nil
		}
		found = entry.path
	}
	return found, entry
}

func (m *Mod) list(dir string) listing {
	return m.listings.get(dir, func() listing {
		// A folder that cannot be listed has no file that the game could find.
		entries, err := fs.ReadDir(m.FS, dir)
		if errors.Is(err, limit.ErrLink) {
			return listing{behindLink: {path: path.Join(dir, "...")}}
		}
		names, all := make(listing, 2*len(entries)), make([]listed, len(entries))
		for i, entry := range entries {
			all[i] = listed{path.Join(dir, entry.Name()), entry.IsDir()}
			names[strings.ToLower(entry.Name())] = &all[i]
		}
		for i, entry := range entries {
			names[entry.Name()] = &all[i]
		}
		return names
	})
}

// names lists a folder in order.
func (m *Mod) names(dir string) []string {
	var names []string
	for key, entry := range m.list(dir) {
		if key == path.Base(entry.path) {
			names = append(names, key)
		}
	}
	slices.Sort(names)
	return names
}

func isSlash(r rune) bool { return r == '/' || r == '\\' }

func segments(name string) []string { return strings.FieldsFunc(strings.TrimSpace(name), isSlash) }

func leavesFolder(name string) bool {
	name = strings.TrimSpace(name)
	hasDrive := len(name) > 1 && name[1] == ':'
	return hasDrive || strings.IndexAny(name, `/\`) == 0 || strings.Contains(name, "..") && slices.Contains(segments(name), "..")
}

// AssetName normalises a patch's target. Asset names compare ignoring case.
func AssetName(target string) string {
	name := strings.TrimSpace(target)
	if end := len(name) - len(".xnb"); end >= 0 && strings.EqualFold(name[end:], ".xnb") {
		name = name[:end]
	}
	if isTidy(name) {
		return name
	}
	return strings.Join(segments(name), "/")
}

// isTidy reports whether joining a path's segments with slashes would give the same path.
func isTidy(name string) bool {
	return name != "" && name[0] > ' ' && name[0] != '/' && name[len(name)-1] > ' ' && name[len(name)-1] < utf8.RuneSelf && name[len(name)-1] != '/' &&
		!strings.Contains(name, `\`) && !strings.Contains(name, "//")
}

// ReadBytes reads a file that Find finds.
func (m *Mod) ReadBytes(path string) ([]byte, error) {
	found, ok := m.Find(path)
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return source.ReadBytes(m.FS, found)
}

// ReadJSON reads and parses a file once, however often it is asked for.
// The error is fs.ErrNotExist, a *source.Error or an I/O error.
func (m *Mod) ReadJSON(path string) (source.Value, error) {
	parsed := m.parse(path)
	return parsed.root, parsed.err
}

// parse always gives a file: an empty one where there is none to read.
func (m *Mod) parse(name string) parsedFile {
	found, ok := m.Find(name)
	if !ok {
		return parsedFile{file: &source.File{Path: path.Join(m.Path, name)}, err: &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}}
	}
	return m.parsed.get(found, func() parsedFile {
		shown := path.Join(m.Path, found)
		file, err := source.ReadWith(m.FS, found, func(data []byte) (*source.File, error) { return source.Decode(shown, data), nil })
		if err != nil {
			return parsedFile{file: &source.File{Path: shown}, err: err}
		}
		m.mu.Lock()
		at, _ := slices.BinarySearchFunc(m.files, shown, func(f *source.File, path string) int { return cmp.Compare(f.Path, path) })
		m.files = slices.Insert(m.files, at, file)
		m.mu.Unlock()
		root, fault := source.ParseJSON(file)
		if fault != nil {
			return parsedFile{file: file, err: fault}
		}
		return parsedFile{file: file, root: root}
	})
}

// Files lists every text file read so far, by path.
func (m *Mod) Files() []*source.File {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.files)
}

// readShaped reads a file that must have a certain shape. The span is the file's start.
func (m *Mod) readShaped(name string, want *shape, kind ProblemKind) (source.Value, source.Span, *Problem) {
	parsed := m.parse(name)
	start := source.Span{File: parsed.file}
	base := path.Base(parsed.file.Path)
	var fault *source.Error
	switch {
	case errors.As(parsed.err, &fault):
	case errors.Is(parsed.err, fs.ErrNotExist):
		return source.Value{}, start, m.problem(kind, start, "the mod's folder has no %s", base).
			suggest("add the file, and check that its name does not end in a hidden .txt")
	case parsed.err != nil:
		return source.Value{}, start, m.problem(kind, start, "%s cannot be read: %v", base, parsed.err).causedBy(parsed.err)
	default:
		fault = want.check(parsed.root, "the file")
	}
	if fault != nil {
		return source.Value{}, start, m.unreadable(kind, fault)
	}
	return parsed.root, start, nil
}

func (m *Mod) unreadable(kind ProblemKind, fault *source.Error) *Problem {
	return m.problem(kind, fault.Span, "%s cannot be read: %s", path.Base(fault.Span.Path()), source.AsClause(fault.Message)).
		suggest("%s", source.AsClause(fault.Suggestion)).pastLimit(fault.PastLimit)
}

// missingFile is the problem of a path that names no file.
func (m *Mod) missingFile(kind ProblemKind, name source.Text) *Problem {
	problem := m.problem(kind, name.Span(), "the pack has no file %q", name.Value).
		suggest("add the file or correct the path, which starts at the folder of content.json")
	dir, base := path.Split(strings.Join(segments(name.Value), "/"))
	found, entry := m.locate(dir)
	if dir != "" && entry == nil {
		return problem
	}
	var siblings []string
	for _, sibling := range m.names(found) {
		siblings = append(siblings, dir+sibling)
	}
	return problem.suggestNearest(dir+base, siblings)
}
