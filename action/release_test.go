package action_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
	"text/template"

	"schedlint/internal/testing/testenv"
)

// repository is where the action itself lives.
const repository = "OWNER/schedlint"

// goreleaser is .goreleaser.yaml. Releases are made up from it, so that it cannot drift from the action.
type goreleaser struct {
	Builds   []struct{ Goos, Goarch []string }
	Archives []struct {
		Name      string `yaml:"name_template"`
		Formats   []string
		Overrides []struct {
			Goos    string
			Formats []string
		} `yaml:"format_overrides"`
	}
	Checksum struct {
		Name string `yaml:"name_template"`
	}
}

// A release is one system's archive and the checksum file. Empty content is a file that is absent.
type release struct{ archiveName, archive, checksumsName, checksums string }

func actionVersion(t *testing.T) string {
	t.Helper()
	return strings.TrimSpace(readFile(t, testenv.Root(t), "action", "VERSION"))
}

func newRelease(t *testing.T, goos, goarch, binary string) release {
	t.Helper()
	config := readYAML[goreleaser](t, ".goreleaser.yaml")
	name := func(pattern string) string {
		var text strings.Builder
		fields := map[string]string{"Version": actionVersion(t), "Os": goos, "Arch": goarch}
		if err := template.Must(template.New("").Parse(pattern)).Execute(&text, fields); err != nil {
			t.Fatal(err)
		}
		return text.String()
	}
	format := config.Archives[0].Formats[0]
	for _, override := range config.Archives[0].Overrides {
		if override.Goos == goos {
			format = override.Formats[0]
		}
	}
	entry := "schedlint"
	if goos == "windows" {
		entry += ".exe"
	}
	r := release{
		archiveName:   name(config.Archives[0].Name) + "." + format,
		archive:       archive(t, format, fstest.MapFS{entry: {Data: []byte(binary), Mode: 0o755}, "LICENSE": {}}),
		checksumsName: name(config.Checksum.Name),
	}
	r.checksums = checksumLine(r.archiveName+".sbom", "another file") + checksumLine(r.archiveName, r.archive)
	return r
}

func checksumLine(name, content string) string {
	return fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(content)), name)
}

func archive(t *testing.T, format string, files fs.FS) string {
	t.Helper()
	var out bytes.Buffer
	var err error
	if format == "zip" {
		w := zip.NewWriter(&out)
		err = errors.Join(w.AddFS(files), w.Close())
	} else {
		compressed, _ := gzip.NewWriterLevel(&out, gzip.NoCompression) // the level is valid
		w := tar.NewWriter(compressed)
		err = errors.Join(w.AddFS(files), w.Close(), compressed.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// serve puts the release on loopback, behind a redirect as on GitHub, and gives the server's URL.
func (r release) serve(t *testing.T) string {
	t.Helper()
	mux := http.NewServeMux()
	for name, content := range map[string]string{r.archiveName: r.archive, r.checksumsName: r.checksums} {
		if content == "" {
			continue
		}
		mux.Handle("/"+repository+"/releases/download/v"+actionVersion(t)+"/"+name, http.RedirectHandler("/assets/"+name, http.StatusFound))
		mux.HandleFunc("/assets/"+name, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(content)) })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}
