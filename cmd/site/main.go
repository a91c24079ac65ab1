// Command site builds the static website, which checks a mod in the browser. Run it inside the repository.
package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"schedlint/internal/report/page"
	"schedlint/internal/workspace/output"
)

func main() {
	out := flag.String("out", "", "the `folder` to write the site into")
	flag.Parse()
	if *out == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := build(*out); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func build(out string) error {
	folders, err := goCommand(nil, "list", "-f", "{{.Root}}", "schedlint/cmd/site", "runtime")
	if err != nil {
		return err
	}
	root, goRoot, _ := strings.Cut(strings.TrimSpace(folders), "\n")
	repository := os.DirFS(root)

	files := map[string]func() ([]byte, error){
		"engine.wasm.gz":      engine,
		"Example.zip":         func() ([]byte, error) { return zipOf(os.DirFS(filepath.Join(root, "fixtures", "example", "broken"))) },
		"worker/wasm_exec.js": copyOf(os.DirFS(goRoot), "lib/wasm/wasm_exec.js"),
		"worker/worker.js":    copyOf(repository, "web/worker/worker.js"),
		"LICENSE.txt":         copyOf(repository, "LICENSE"),
		"dom.js":              copyOf(page.Files, "dom.js"),
		"base.css":            copyOf(page.Files, "base.css"),
		"index.html": func() ([]byte, error) {
			// The report is shown in a frame, which inherits this page's policy.
			markup, err := fs.ReadFile(repository, "web/index.html")
			return bytes.Replace(markup, []byte("{{report-script}}"), []byte(page.Hash(page.Script())), 1), err
		},
	}
	for _, pattern := range []string{"web/*.js", "web/*.css", "web/*.svg"} {
		names, _ := fs.Glob(repository, pattern) // only a bad pattern is an error
		for _, name := range names {
			files[path.Base(name)] = copyOf(repository, name)
		}
	}

	var entries []output.Entry
	for name, content := range files {
		data, err := content()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		entries = append(entries, output.Entry{Name: name, Data: data})
	}
	return output.Tree(context.Background(), out, entries)
}

func copyOf(folder fs.FS, name string) func() ([]byte, error) {
	return func() ([]byte, error) { return fs.ReadFile(folder, name) }
}

// engine compresses the WebAssembly itself, so that the download is small on any host.
func engine() ([]byte, error) {
	folder, err := os.MkdirTemp("", "schedlint-site")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	built := filepath.Join(folder, "engine.wasm")
	if _, err := goCommand([]string{"GOOS=js", "GOARCH=wasm"}, "build", "-trimpath", "-ldflags=-s -w", "-o", built, "schedlint/cmd/wasm"); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(built)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(program)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func zipOf(folder fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := errors.Join(archive.AddFS(folder), archive.Close())
	return packed.Bytes(), err
}

func goCommand(environment []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(printed), nil
}
