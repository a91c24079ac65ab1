package output

import (
	"io"
	"io/fs"
	"regexp"
	"sync"

	"schedlint/internal/format/source"
)

// The openings of schedlint's files, those of every released version included. A text report is known by its end.
var ourStart, ourEnd = lazyPattern(`^# (Schedule merge report|What changes in the villagers' days)` +
	`|^<!doctype html>(?s:.*)(<title>Schedule report: |<meta name="generator" content="schedlint">)` +
	`|^\{\s*"version":\s*\d+,\s*("game":\s*"[^"]*",\s*)?"(tool":\s*"|findings":\s*\[)` + // JSON, and a baseline
	`|"driver":\s*\{\s*"name":\s*"schedlint"` + // SARIF
	`|^PK\x03\x04(?s:.{10,26})(dictionary|map|sprite|name)/`, // a catalogue
), lazyPattern(`Game data: Stardew Valley \d.*\s*(::[0-9a-f]+::\s*)?$`)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// IsOurs reports whether a file is a report, a baseline or a catalogue, going by its content.
func IsOurs(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := files.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	const sample = 2 << 10
	text, _ := io.ReadAll(io.LimitReader(file, sample))
	if ourStart().MatchString(source.Decode(name, text).Text) {
		return true
	}
	if seekable, ok := file.(io.ReaderAt); ok && info.Size() > sample {
		text, _ = io.ReadAll(io.NewSectionReader(seekable, info.Size()-sample, sample))
	}
	return ourEnd().Match(text)
}
