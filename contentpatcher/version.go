package contentpatcher

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"schedlint/internal/format/source"
)

// Format is the version of Content Patcher that a pack was written for.
type Format struct{ Major, Minor int }

// The formats run from 1.0 to lastOldFormat, and from 2.0 to newestFormat.
var (
	lastOldFormat = Format{1, 30}
	newestFormat  = Format{2, 9}
)

// Before reports whether the format is older than major.minor.
func (f Format) Before(major, minor int) bool {
	return f.Major < major || f.Major == major && f.Minor < minor
}

func (f Format) olderThan(other Format) bool { return f.Before(other.Major, other.Minor) }

// String gives the format as a pack declares it.
func (f Format) String() string { return fmt.Sprintf("%d.%d.0", f.Major, f.Minor) }

// version is major.minor[.patch][-tag][+build].
type version struct {
	numbers [3]int
	tag     string
}

func parseVersion(text string) (version, bool) {
	text, build, hasBuild := strings.Cut(strings.TrimSpace(text), "+")
	text, tag, hasTag := strings.Cut(text, "-")
	parts := strings.Split(text, ".")
	if len(parts) < 2 || len(parts) > 3 || hasTag && !isVersionTag(tag) || hasBuild && !isVersionTag(build) {
		return version{}, false
	}
	v := version{tag: tag}
	for i, part := range parts {
		number, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			return version{}, false
		}
		v.numbers[i] = int(number)
	}
	return v, true
}

func isVersionTag(tag string) bool {
	return tag != "" && !strings.ContainsFunc(tag, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-'
	})
}

// versionText spells a version that is given as text or as an object. Any other value has no spelling.
func versionText(v source.Value) string {
	switch v.Kind() {
	case source.String:
		return strings.TrimSpace(v.Str())
	case source.Object:
		r := readRecord(v, oldVersionShape)
		number := func(name string) string { return cmp.Or(r.word(name), "0") }
		text := number("MajorVersion") + "." + number("MinorVersion") + "." + number("PatchVersion") + "-" + r.word("PrereleaseTag")
		return strings.TrimSuffix(text, "-")
	}
	return ""
}

func readVersion(v source.Value) (version, bool) { return parseVersion(versionText(v)) }

// compare puts a tagged version before the plain one, and an "unofficial" tag before any other.
func (v version) compare(other version) int {
	if order := slices.Compare(v.numbers[:], other.numbers[:]); order != 0 {
		return order
	}
	if v.tag == "" || other.tag == "" {
		return cmp.Compare(len(other.tag), len(v.tag))
	}
	split := func(tag string) []string {
		return strings.FieldsFunc(strings.ToLower(tag), func(r rune) bool { return r == '.' || r == '-' })
	}
	return slices.CompareFunc(split(v.tag), split(other.tag), func(a, b string) int {
		x, errX := strconv.Atoi(a)
		y, errY := strconv.Atoi(b)
		switch {
		case a == b:
			return 0
		case a == "unofficial":
			return -1
		case b == "unofficial":
			return 1
		case errX == nil && errY == nil:
			return cmp.Compare(x, y)
		}
		return cmp.Compare(a, b)
	})
}
