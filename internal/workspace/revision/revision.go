// Package revision reads files as they were in a git revision. It runs the user's own git, and only
// commands that read: the work tree and the index stay as they are.
package revision

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"schedlint/internal/workspace/input"
)

// Disk is the computer's own files, and beside them some paths as they were in a revision.
type Disk struct {
	input.Real
	// Paths names the old form of each path that the revision has, as git does: "main:./My Mod".
	Paths []string
	// Notices says what the revision lacks.
	Notices []string

	old map[string]oldPath
}

// An oldPath is a folder or a zip in a revision.
type oldPath struct {
	// files is the folder, or the one that holds the zip. Name is "." or the zip's name there.
	files *tree
	name  string
	// real is where it is in the work tree.
	real string
}

// Open lists the files of some paths in a revision. Their contents are read when needed, until Close.
func Open(ctx context.Context, revision string, paths []string) (*Disk, error) {
	if revision == "" || strings.HasPrefix(revision, "-") {
		return nil, fmt.Errorf("--since %q: give a git revision, such as HEAD, main or v1.2.0", revision)
	}
	d := &Disk{old: map[string]oldPath{}}
	for _, path := range paths {
		if err := d.add(ctx, revision, input.Location(path)); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Disk) add(ctx context.Context, revision, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return input.Describe(path, err)
	}
	folder, name := path, "."
	if !info.IsDir() {
		folder, name = filepath.Dir(path), filepath.Base(path)
	}
	repository := git{ctx, folder}
	commit, err := repository.resolve(revision)
	if err != nil {
		return err
	}
	listing, err := repository.run("ls-tree", "-r", "-z", "--long", commit, "--", "./"+name)
	if err != nil {
		return err
	}
	files, leftOut := newTree(repository, listing)
	for _, inner := range leftOut {
		d.Notices = append(d.Notices, fmt.Sprintf("%s is a link or a submodule in %s, and is left out of the old version", input.Display(filepath.Join(folder, inner)), revision))
	}
	if listing == "" {
		d.Notices = append(d.Notices, fmt.Sprintf("%s is not in %s, so all of it is new", input.Display(path), revision))
		return nil
	}
	label := revision + ":" + strings.TrimSuffix("./"+input.Display(path), "/.")
	d.old[label], d.Paths = oldPath{files, name, path}, append(d.Paths, label)
	return nil
}

// Close ends the git processes.
func (d *Disk) Close() {
	for _, old := range d.old {
		old.files.close()
	}
}

// Open implements input.Disk.
func (d *Disk) Open(path string) (fs.File, error) {
	if old, is := d.old[path]; is {
		return old.files.Open(old.name)
	}
	return d.Real.Open(path)
}

// Stat implements input.Disk.
func (d *Disk) Stat(path string) (fs.FileInfo, error) {
	if old, is := d.old[path]; is {
		return fs.Stat(old.files, old.name)
	}
	return d.Real.Stat(path)
}

// Folder implements input.Disk.
func (d *Disk) Folder(path string, links input.Links) (fs.FS, io.Closer, error) {
	if old, is := d.old[path]; is {
		return old.files, io.NopCloser(nil), nil
	}
	return d.Real.Folder(path, links)
}

// Abs implements input.Disk.
func (d *Disk) Abs(path string) (string, error) {
	if old, is := d.old[path]; is {
		path = old.real
	}
	return d.Real.Abs(path)
}

// Display implements input.Disk.
func (d *Disk) Display(path string) string {
	if _, is := d.old[path]; is {
		return path
	}
	return d.Real.Display(path)
}

// A git runs commands in one folder of a repository.
type git struct {
	ctx    context.Context
	folder string
}

func (g git) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(g.ctx, "git", append([]string{"--no-optional-locks", "--literal-pathspecs"}, args...)...)
	command.Dir = g.folder
	return command
}

func (g git) run(args ...string) (string, error) {
	var stderr bytes.Buffer
	command := g.command(args...)
	command.Stderr = &stderr
	out, err := command.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("--since needs git, which is not installed; install it, or give two folders or zips: diff OLD NEW")
	case err != nil:
		return "", fmt.Errorf("git cannot read %s: %s", input.Display(g.folder), strings.TrimSpace(cmp.Or(stderr.String(), err.Error())))
	}
	return string(out), nil
}

// resolve gives a revision's commit. No other command sees the name that the user typed.
func (g git) resolve(revision string) (string, error) {
	shallow, err := g.run("rev-parse", "--is-shallow-repository")
	if _, missing := exec.LookPath("git"); err != nil && missing == nil {
		return "", fmt.Errorf("%w\n--since needs a git repository; without one, give two folders or zips: diff OLD NEW", err)
	} else if err != nil {
		return "", err
	}
	commit, err := g.run("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	commit = strings.TrimSpace(commit)
	switch {
	case err == nil && !strings.HasPrefix(commit, "^"):
		return commit, nil
	case g.ctx.Err() != nil:
		return "", g.ctx.Err()
	case strings.TrimSpace(shallow) == "true":
		return "", fmt.Errorf("git has no revision %q, and this clone is shallow: run \"git fetch --unshallow\", "+
			"or in a GitHub workflow give actions/checkout \"fetch-depth: 0\"", revision)
	}
	return "", fmt.Errorf("git has no revision %q: check the name, or get it with \"git fetch\"; another's branch is named as in origin/main", revision)
}
