package input

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	maxZipEntries  = 100_000
	maxZipExpanded = 1 << 30
	maxZipName     = 1024
	// maxZipIndex bounds the list of entries, which archive/zip reads whole before it can be counted.
	maxZipIndex = 32 << 20

	encryptedFlag = 1
)

var errTooManyEntries = fmt.Errorf("this zip lists too many files (the limit is %d); unpack it and give the folder", maxZipEntries)

func openZip(disk Disk, name string) (*Origin, error) {
	file, err := disk.Open(name)
	if err != nil {
		return nil, err
	}
	archive, err := readZip(file)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	base := filepath.Base(name)
	return &Origin{Path: disk.Display(name), Name: strings.TrimSuffix(base, filepath.Ext(base)), FS: archive, IsZip: true, closer: file}, nil
}

func readZip(file fs.File) (*zip.Reader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	seekable, ok := file.(io.ReaderAt)
	if !ok {
		data, err := io.ReadAll(io.LimitReader(file, maxZipExpanded))
		if err != nil {
			return nil, err
		}
		seekable = bytes.NewReader(data)
	}
	reader := &boundedReader{seekable, maxZipIndex}
	archive, err := zip.NewReader(reader, info.Size())
	switch {
	case errors.Is(err, errTooManyEntries):
		return nil, errTooManyEntries
	case err != nil:
		return nil, errDamagedZip
	case len(archive.File) > maxZipEntries:
		return nil, errTooManyEntries
	}
	reader.left = unbounded

	// archive/zip fails a read that passes an entry's declared size, so these sizes can be trusted.
	var room uint64 = maxZipExpanded
	for _, entry := range archive.File {
		if entry.UncompressedSize64 > room {
			return nil, fmt.Errorf("this zip unpacks to more than the limit of %d MiB; unpack it and give the folder", maxZipExpanded>>20)
		}
		room -= entry.UncompressedSize64
		if len(entry.Name) > maxZipName {
			return nil, fmt.Errorf("this zip has a path longer than the limit of %d characters; unpack it and give the folder", maxZipName)
		}
		if entry.Method != zip.Store && entry.Method != zip.Deflate && entry.UncompressedSize64 > 0 && entry.Flags&encryptedFlag == 0 {
			return nil, errors.New("this zip is compressed in a way that schedlint cannot read; unpack it and give the folder")
		}
		if entry.Flags&encryptedFlag != 0 {
			return nil, errors.New("this zip has a password; unpack it and give the folder")
		}
	}
	archive.File = asUnpacked(archive.File)
	return archive, nil
}

// asUnpacked names the entries as Windows would unpack them: either slash separates,
// an old name is in code page 437, and a repeated name keeps its last entry.
func asUnpacked(entries []*zip.File) []*zip.File {
	var kept []*zip.File
	seen := map[string]bool{}
	for _, entry := range slices.Backward(entries) {
		if !utf8.ValidString(entry.Name) {
			entry.Name, _ = charmap.CodePage437.NewDecoder().String(entry.Name) // every byte has a character
		}
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
		name := path.Clean("/" + entry.Name)
		// Folders follow from the names of their files.
		if !seen[name] && name != "/" && !entry.FileInfo().IsDir() {
			seen[name] = true
			kept = append(kept, entry)
		}
	}
	return kept
}

const unbounded = math.MaxInt

// A boundedReader fails once it has given left bytes. When unbounded it is safe for concurrent use.
type boundedReader struct {
	file io.ReaderAt
	left int
}

func (r *boundedReader) ReadAt(p []byte, offset int64) (int, error) {
	if r.left != unbounded {
		if r.left -= len(p); r.left < 0 {
			return 0, errTooManyEntries
		}
	}
	return r.file.ReadAt(p, offset)
}
