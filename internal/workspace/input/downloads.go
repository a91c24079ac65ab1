package input

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"schedlint/internal/format/source"
)

var (
	errOtherArchive = errors.New("schedlint cannot open this kind of archive; unpack it and give the folder")
	errInnerArchive = errors.New("this is an archive inside a zip; unpack both and give the folder")
	errNotInstalled = errors.New("the game does not load a mod that is still in an archive; unpack it, or leave out --installed")
	errDamagedZip   = errors.New("this is not a zip file, or it is damaged; download it again, or unpack it and give the folder")
)

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func isArchive(name string) bool {
	return slices.Contains([]string{".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2"}, strings.ToLower(path.Ext(name)))
}

func (s *Set) skipArchive(name string, cause error) {
	s.gaps.add(Gap{name, cause, "these archives were not read: unpack them, and give the folders"})
}

// openDownloads opens the zips that lie in a folder with no pack. It reports each archive that it leaves.
func (s *Set) openDownloads(folder *Origin, installed bool) []*Origin {
	var zips []*Origin
	entries, _ := fs.ReadDir(folder.FS, ".") // the search for mods reports this error
	for _, entry := range entries {
		if !isArchive(entry.Name()) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if info, err := fs.Stat(folder.FS, entry.Name()); err != nil || !info.Mode().IsRegular() {
			continue
		}
		switch name := path.Join(folder.Path, entry.Name()); {
		case installed:
			s.skipArchive(name, errNotInstalled)
		case !isZip(name):
			s.skipArchive(name, errOtherArchive)
		default:
			if zip, err := openZip(s.disk, name); err != nil {
				s.skipArchive(name, err)
			} else {
				zips = append(zips, s.keep(zip))
			}
		}
	}
	return zips
}

// explainEmptyZip reports what may hide a pack in a zip in which none was found.
func (s *Set) explainEmptyZip(zip *Origin) {
	_ = fs.WalkDir(zip.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
		case isArchive(name):
			s.skipArchive(path.Join(zip.Path, name), errInnerArchive)
		case strings.EqualFold(entry.Name(), "manifest.json"):
			if _, err := source.ReadBytes(zip.FS, name); err != nil {
				s.skipArchive(zip.Path, errDamagedZip)
			}
		}
		return nil
	})
}
