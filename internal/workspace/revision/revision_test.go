package revision

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"schedlint/internal/testing/testenv"
	"schedlint/internal/workspace/input"
)

// repository makes the current folder a repository whose one commit has a mod.
func repository(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range []string{"[CP] Mod/content.json", "[CP] Mod/data/días.json", "[CP] Mod/data/b.json", "C Mod/other.json", "mod.zip"} {
		testenv.WriteFile(t, name, "old "+name)
	}
	testenv.Git(t, ".", "init")
	testenv.Commit(t, ".")
}

func TestOldFilesAreReadAndNothingIsTouched(t *testing.T) {
	repository(t)
	testenv.WriteFile(t, "[CP] Mod/content.json", "new")
	testenv.WriteFile(t, "Later/content.json", "new")
	index, _ := os.ReadFile(".git/index")
	disk, err := Open(t.Context(), "HEAD", []string{filepath.Join("[CP] Mod", "content.json"), "mod.zip", "Later"})
	if err != nil {
		t.Fatal(err)
	}
	defer disk.Close()
	if got := strings.Join(append(disk.Paths, disk.Notices...), "|"); got != "HEAD:./[CP] Mod|HEAD:./mod.zip|Later is not in HEAD, so all of it is new" {
		t.Fatal(got)
	}
	folder, _, _ := disk.Folder(disk.Paths[0], input.StayInside)
	if err := fstest.TestFS(folder, "content.json", "data/días.json", "data/b.json"); err != nil {
		t.Error(err)
	}
	content, _ := fs.ReadFile(folder, "content.json")
	zip, _ := fs.ReadFile(disk, disk.Paths[1])
	current, _ := fs.ReadFile(disk, "[CP] Mod/content.json")
	if got := string(content) + "|" + string(zip) + "|" + string(current); got != "old [CP] Mod/content.json|old mod.zip|new" {
		t.Error(got)
	}
	if after, _ := os.ReadFile(".git/index"); string(after) != string(index) {
		t.Error("the index has changed")
	}
}

func TestAMissingRevisionGetsItsCure(t *testing.T) {
	repository(t)
	testenv.WriteFile(t, "second.txt", "")
	testenv.Commit(t, ".")
	shallow := filepath.Join(t.TempDir(), "clone")
	testenv.Git(t, ".", "clone", "--depth=1", "--no-local", ".", shallow)
	plain := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(plain))
	for _, c := range []struct{ revision, path, want string }{
		{"HEAD~1", shallow, "fetch-depth: 0"},
		{"mian", ".", `no revision "mian": check the name`},
		{"HEAD~1..HEAD", ".", "no revision"},
		{"^HEAD", ".", "no revision"},
		{"--output=written", ".", "give a git revision"},
		{"", ".", "give a git revision"},
		{"HEAD", plain, "needs a git repository"},
		{"HEAD", "absent", "no such file"},
	} {
		if _, err := Open(t.Context(), c.revision, []string{c.path}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q in %s: got %v, want %q", c.revision, c.path, err, c.want)
		}
	}
	t.Setenv("PATH", plain)
	if _, err := Open(t.Context(), "HEAD", []string{"."}); err == nil || !strings.Contains(err.Error(), "needs git, which is not installed") {
		t.Errorf("with no git: %v", err)
	}
}
