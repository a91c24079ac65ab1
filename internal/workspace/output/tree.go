package output

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Entry is one file of a tree.
type Entry struct {
	// Name is relative to the tree's folder, with forward slashes.
	Name string
	Data []byte
}

const maxNameLength = 255

var unportable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)[<>:"\\|?*\x00-\x1f]|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)`)
})

// Portable reports whether a name stays inside its folder and can be a file's on every system.
func Portable(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if len(part) > maxNameLength || unportable().MatchString(part) {
			return false
		}
	}
	return fs.ValidPath(name)
}

// Tree writes files below dir, and never through a link that leads out of it.
// None is put in place until all are on the disk.
func Tree(ctx context.Context, dir string, entries []Entry) error {
	if err := Folder(dir); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return failure(dir, err)
	}
	defer func() { _ = root.Close() }()
	stage, err := os.MkdirTemp(dir, ".schedlint")
	if err != nil {
		return failure(dir, err)
	}
	defer func() { _ = os.RemoveAll(stage) }()
	staged := func(i int) string { return filepath.Join(filepath.Base(stage), strconv.Itoa(i)) }

	for _, step := range []func(i int, entry Entry) error{
		func(i int, entry Entry) error {
			if !Portable(entry.Name) {
				return fmt.Errorf("%q cannot be the name of a file", entry.Name)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			return root.WriteFile(staged(i), entry.Data, fileMode)
		},
		func(_ int, entry Entry) error { return root.MkdirAll(path.Dir(entry.Name), folderMode) },
		func(i int, entry Entry) error { return root.Rename(staged(i), entry.Name) },
	} {
		for i, entry := range entries {
			if err := step(i, entry); err != nil {
				return failure(filepath.ToSlash(dir)+"/"+entry.Name, err)
			}
		}
	}
	return nil
}
