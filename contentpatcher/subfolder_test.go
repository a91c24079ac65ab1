package contentpatcher

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

type pipeFolder struct {
	fstest.MapFS
	t *testing.T
}

func (p pipeFolder) Open(name string) (fs.File, error) {
	if name == "mod/pipe.json" {
		p.t.Error("the pipe was opened, which would block")
	}
	return p.MapFS.Open(name)
}

func TestANamedPipeIsNeverOpened(t *testing.T) {
	files := pipeFolder{fstest.MapFS{"mod/pipe.json": {Mode: fs.ModeNamedPipe}}, t}
	// Like a real folder, this one has a Stat but no Sub.
	mod := &Mod{FS: subfolderOf(struct{ fs.StatFS }{files}, "mod")}
	if _, err := mod.ReadJSON("pipe.json"); err == nil {
		t.Error("the pipe was read")
	}
}
