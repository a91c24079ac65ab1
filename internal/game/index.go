package game

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/format/source"
)

// The game's Content has about 3,500 files, at most 3 folders deep.
const (
	maxContentFiles = 100_000
	maxContentDepth = 6
)

// assetFile is the file that holds an asset.
type assetFile struct {
	asset string
	path  string
	// extension is in lower case.
	extension string
}

// extensions are in order of preference: an unpacked twin may be older than the game's own file.
var extensions = []string{".xnb", ".json", ".tmx", ".tbin", ".png"}

// findContent finds the folder that holds the assets, and lists them by assetID. It lists none where there is no such folder.
func findContent(fsys fs.FS) (map[string]assetFile, error) {
	index := indexer{fsys: fsys, files: map[string]assetFile{}}
	for _, candidate := range []string{
		"Content", "Content (unpacked)", "",
		"game/Content",               // GOG on Linux
		"Content/Content",            // the Xbox app
		"Contents/Resources/Content", // an app on macOS
		"Contents/MacOS/Content",
	} {
		root, ok := findFolder(fsys, candidate)
		if !ok {
			continue
		}
		if isContent, err := holdsAssetFolders(fsys, root); err != nil {
			return nil, err
		} else if isContent {
			return index.files, index.walk(root, "", 0)
		}
	}
	return index.files, nil
}

// findFolder follows a path whatever its case.
func findFolder(fsys fs.FS, wanted string) (string, bool) {
	found := "."
	for name := range strings.FieldsFuncSeq(wanted, func(r rune) bool { return r == '/' }) {
		entries, _ := fs.ReadDir(fsys, found) // an unreadable root is reported when it is tried itself
		i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool {
			return strings.EqualFold(entry.Name(), name) && isFolder(fsys, found, entry)
		})
		if i < 0 {
			return "", false
		}
		found = path.Join(found, entries[i].Name())
	}
	return found, true
}

func holdsAssetFolders(fsys fs.FS, root string) (bool, error) {
	entries, err := fs.ReadDir(fsys, root)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return slices.Contains([]string{"characters", "data", "maps", "strings"}, strings.ToLower(entry.Name())) && isFolder(fsys, root, entry)
	}), err
}

// isFolder follows links, with which mod managers build the game's folder.
func isFolder(fsys fs.FS, parent string, entry fs.DirEntry) bool {
	if entry.IsDir() || entry.Type().IsRegular() {
		return entry.IsDir()
	}
	info, err := fs.Stat(fsys, path.Join(parent, entry.Name()))
	return err == nil && info.IsDir()
}

type indexer struct {
	fsys    fs.FS
	files   map[string]assetFile
	visited int
}

func (x *indexer) walk(dir, assetPrefix string, depth int) error {
	entries, err := fs.ReadDir(x.fsys, dir)
	if err != nil {
		return err
	}
	if x.visited += len(entries); x.visited > maxContentFiles {
		return fmt.Errorf("it holds over %d files, far more than the game's Content folder", maxContentFiles)
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		case !isFolder(x.fsys, dir, entry):
			x.add(path.Join(dir, name), assetPrefix+name)
		case depth < maxContentDepth:
			if err := x.walk(path.Join(dir, name), assetPrefix+name+"/", depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (x *indexer) add(filePath, name string) {
	written := path.Ext(name)
	file := assetFile{strings.TrimSuffix(name, written), filePath, strings.ToLower(written)}
	rank := slices.Index(extensions, file.extension)
	id := assetID(file.asset)
	if twin, ok := x.files[id]; rank >= 0 && (!ok || rank < slices.Index(extensions, twin.extension)) {
		x.files[id] = file
	}
}

// isTranslation reports whether an asset's name ends with a locale, like ".fr-FR".
func isTranslation(asset string) bool {
	suffix := path.Ext(asset)
	return len(suffix) == len(".fr-FR") && suffix[3] == '-'
}

// spriteSize is a row of images.tsv or sprite-sizes.tsv, which stands in for the images of a folder that leaves them out.
type spriteSize struct {
	asset         string
	width, height int
}

// readSpriteTable reads the tables of the first folder that has any. A line that is no "asset, width, height" is a heading.
func readSpriteTable(folders ...fs.FS) map[string]spriteSize {
	sizes := map[string]spriteSize{}
	for _, fsys := range folders {
		if fsys != nil && len(sizes) == 0 {
			addSpriteSizes(sizes, fsys, "images.tsv")
			addSpriteSizes(sizes, fsys, "sprite-sizes.tsv")
		}
	}
	return sizes
}

func addSpriteSizes(sizes map[string]spriteSize, fsys fs.FS, name string) {
	data, err := source.ReadBytes(fsys, name)
	if err != nil {
		return
	}
	for line := range strings.Lines(source.Decode(name, data).Text) {
		asset, numbers, _ := strings.Cut(strings.TrimSpace(line), "\t")
		first, second, _ := strings.Cut(numbers, "\t")
		width, widthErr := strconv.Atoi(first)
		height, heightErr := strconv.Atoi(second)
		if widthErr == nil && heightErr == nil {
			sizes[assetID(asset)] = spriteSize{strings.ReplaceAll(asset, `\`, "/"), width, height}
		}
	}
}
