package contentpatcher

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"schedlint/internal/base/limit"
	"schedlint/internal/format/source"
)

// FindMods lists the mods in a folder, which may itself be one, in the order in which SMAPI finds them on Windows.
// It goes on past a folder that it cannot read, and returns every such cause beside the mods that it found.
//
// If installed, the folder is a player's Mods folder and the scan is SMAPI's. Otherwise it may be a repository:
// the scan passes through any folder that is no content pack, and leaves out build output and other programs' manifests.
func FindMods(fsys fs.FS, displayPath string, installed bool) ([]*Mod, error) {
	s := scanner{fsys: fsys, displayPath: displayPath, installed: installed}
	s.visit(".", true)
	if installed && !slices.ContainsFunc(s.mods, func(m *Mod) bool { return m.ID != "" }) {
		// SMAPI ignores the files that lie directly in Mods, so those count only if no mod is below them.
		if root, _ := s.list("."); containsFold(root.files, manifestFile) || containsFold(root.files, contentFile) {
			s.mods = []*Mod{s.read(root)}
		}
	}
	return s.mods, errors.Join(s.errs...)
}

type scanner struct {
	fsys        fs.FS
	displayPath string
	installed   bool
	links       int
	mods        []*Mod
	errs        []error
}

// folder is a listing without its clutter, in scan order.
type folder struct {
	path       string
	files      []string
	subfolders []fs.DirEntry
}

func (s *scanner) visit(dir string, descend bool) {
	f, err := s.list(dir)
	if err != nil {
		s.errs = append(s.errs, fmt.Errorf("reading %s: %w", path.Join(s.displayPath, dir), err))
		return
	}
	take := s.takeFromRepository
	if s.installed {
		take = s.takeInstalled
	}
	if searchBelow := take(f); !searchBelow || !descend {
		return
	}
	for _, sub := range f.subfolders {
		if s.installed || !isBuildOutput(f, sub.Name()) {
			below := path.Join(dir, sub.Name())
			s.visit(below, sub.IsDir() || s.maySearchLink(below))
		}
	}
}

// maxLinkedFolders ends a search in which links multiply the folders.
const maxLinkedFolders = 2000

// maySearchLink lets SMAPI's scan go on below a linked folder, unless the link leads back to a folder above it.
func (s *scanner) maySearchLink(link string) bool {
	target, err := fs.Stat(s.fsys, link)
	if s.links++; !s.installed || err != nil {
		return false
	}
	if s.links > maxLinkedFolders {
		if s.links == maxLinkedFolders+1 {
			s.errs = append(s.errs, fmt.Errorf("%s: links lead to more folders than %w of %d", s.displayPath, limit.ErrOurs, maxLinkedFolders))
		}
		return false
	}
	for dir := link; dir != "."; {
		dir = path.Dir(dir)
		if above, err := fs.Stat(s.fsys, dir); err == nil && os.SameFile(above, target) {
			return false
		}
	}
	return true
}

func (s *scanner) list(dir string) (folder, error) {
	entries, err := fs.ReadDir(s.fsys, dir)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return cmp.Compare(strings.ToUpper(a.Name()), strings.ToUpper(b.Name())) })
	f := folder{path: dir}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, ".") || containsFold(clutterNames, name):
		case s.isFolder(dir, entry):
			f.subfolders = append(f.subfolders, entry)
		case !containsFold(clutterExtensions, path.Ext(name)):
			f.files = append(f.files, name)
		}
	}
	return f, err
}

func (s *scanner) isFolder(dir string, entry fs.DirEntry) bool {
	if entry.IsDir() || entry.Type().IsRegular() {
		return entry.IsDir()
	}
	info, err := fs.Stat(s.fsys, path.Join(dir, entry.Name()))
	return err == nil && info.IsDir()
}

var (
	clutterNames      = []string{"__MACOSX", "mcs", "__folder_managed_by_vortex", "desktop.ini", "Thumbs.db"}
	clutterExtensions = []string{
		".doc", ".docx", ".md", ".rtf", ".txt", ".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".psd", ".tif", ".xcf",
		".rar", ".zip", ".7z", ".tar", ".backup", ".bak", ".old", ".url", ".lnk",
	}
)

// isBuildOutput reports whether a subfolder holds the copies that a C# or JavaScript build makes.
func isBuildOutput(parent folder, name string) bool {
	if !containsFold([]string{"bin", "obj"}, name) {
		return name == "node_modules"
	}
	return slices.ContainsFunc(parent.files, func(file string) bool {
		return strings.EqualFold(file, manifestFile) || containsFold([]string{".csproj", ".sln", ".slnx"}, path.Ext(file))
	})
}

func (s *scanner) read(f folder) *Mod {
	m := &Mod{Path: path.Join(s.displayPath, f.path), FS: subfolderOf(s.fsys, f.path)}
	manifestReader{m, s.installed}.read()
	return m
}

func (s *scanner) takeInstalled(f folder) (searchBelow bool) {
	if len(f.files) == 0 || f.path == "." {
		return true
	}
	if containsFold(f.files, manifestFile) || !s.takeHidden(f) {
		s.mods = append(s.mods, s.read(f))
	}
	return false
}

// takeHidden finds the mods below a folder that SMAPI takes for a broken mod because of a stray file.
func (s *scanner) takeHidden(f folder) bool {
	below := scanner{fsys: s.fsys, displayPath: s.displayPath}
	below.visit(f.path, true)
	found := false
	for _, m := range below.mods {
		if m.ID == "" {
			continue
		}
		problem := m.problem(ModHidden, m.Span, "SMAPI never finds the mod %q, because the folder %q above it holds the file %q", m.ID, path.Base(f.path), f.files[0]).
			suggest("move the mod straight into Mods, or leave nothing but folders in %q", path.Base(f.path))
		m.Problems = []Problem{*problem}
		s.mods, found = append(s.mods, m), true
	}
	return found
}

func (s *scanner) takeFromRepository(f folder) (searchBelow bool) {
	hasContent := containsFold(f.files, contentFile)
	if !hasContent && !containsFold(f.files, manifestFile) {
		return true
	}
	m := s.read(f)
	isOtherMod := m.ID != "" && !m.IsPack() && (m.ContentPackFor == "") != (m.EntryDLL == "")
	switch {
	case isOtherMod:
		// Only its presence matters, and a build may yet fill in its manifest.
		m.Problems = nil
	case !m.IsPack() && (!hasContent || !m.looksLikePack()):
		return true
	}
	s.mods = append(s.mods, m)
	// A C# project often keeps its content packs in its own folder.
	return isOtherMod && m.EntryDLL != ""
}

// looksLikePack tells a Content Patcher pack with a broken manifest from another program's files.
func (m *Mod) looksLikePack() bool {
	parsed := m.parse(contentFile)
	if parsed.root.Kind() != source.Object {
		return m.ID != "" || strings.Contains(strings.ToLower(parsed.file.Text), "changes")
	}
	r := readRecord(parsed.root, contentShape)
	return m.ID != "" || r.has("Changes") || r.has("CustomLocations")
}
