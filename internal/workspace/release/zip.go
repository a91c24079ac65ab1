package release

import (
	"archive/zip"
	"io"
	"path"
	"strings"
	"time"

	"schedlint/internal/format/source"
	"schedlint/internal/workspace/input"
)

// Write writes the zip. The same files give the same bytes, whatever their dates and modes.
func (r *Release) Write(w io.Writer) error {
	archive := zip.NewWriter(w)
	top, base := r.topFolder(), r.base()
	for _, name := range r.Files {
		header := &zip.FileHeader{
			Name:     top + "/" + strings.TrimPrefix(name, base+"/"),
			Method:   zip.Deflate,
			Modified: time.Date(2020, time.January, 1, 12, 0, 0, 0, time.UTC),
		}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := r.copyFile(entry, name); err != nil {
			return input.Describe(path.Join(r.origin.Path, name), err)
		}
	}
	return archive.Close()
}

func (r *Release) copyFile(w io.Writer, name string) error {
	mod := r.shipped[path.Dir(name)]
	if mod != nil && r.options.Version != "" && strings.EqualFold(path.Base(name), "manifest.json") {
		return r.copyManifest(w, name)
	}
	file, err := r.origin.FS.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(w, file)
	return err
}

func (r *Release) copyManifest(w io.Writer, name string) error {
	data, err := source.ReadBytes(r.origin.FS, name)
	if err != nil {
		return err
	}
	if text := source.Decode(name, data).Text; strings.Contains(text, versionPlaceholder) {
		if data, err = source.Encode(data, strings.ReplaceAll(text, versionPlaceholder, r.options.Version)); err != nil {
			return err
		}
	}
	_, err = w.Write(data)
	return err
}
