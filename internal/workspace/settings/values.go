package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"schedlint/internal/game"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/output"
	"schedlint/schedule"
)

const backslashHint = `write a path with / or in 'single quotes', since \ is special in "double quotes"`

// ParseFailOn reads what fails a run. The default is error.
func ParseFailOn(word string) (result.FailOn, error) {
	switch strings.ToLower(word) {
	case "", "error":
		return result.FailOnError, nil
	case "warning":
		return result.FailOnWarning, nil
	case "unverified":
		return result.FailOnUnverified, nil
	case "never":
		return result.FailNever, nil
	}
	return 0, fmt.Errorf("fail-on must be error, warning or never, or unverified for the strictest check; not %q", word)
}

// ParseGameVersion reads "1.6" or "1.5", with any patch number. No text gives nil: the game's data decides.
func ParseGameVersion(text string) (*schedule.Version, error) {
	if text == "" {
		return nil, nil
	}
	for _, version := range []schedule.Version{schedule.V16, schedule.V15} {
		if strings.HasPrefix(text+".", version.String()+".") {
			return &version, nil
		}
	}
	return nil, fmt.Errorf("game-version must be 1.6 or 1.5, not %q", text)
}

// Levels gives the rules whose level is set. A rule that is off has the level 0.
func (s *Settings) Levels() map[string]diag.Severity {
	levels := map[string]diag.Severity{}
	for rule, word := range s.Rules {
		levels[strings.ToLower(rule)], _ = parseLevel(word)
	}
	return levels
}

func parseLevel(word string) (diag.Severity, bool) {
	for _, level := range []diag.Severity{diag.Error, diag.Warning, diag.Note} {
		if strings.EqualFold(word, level.String()) {
			return level, true
		}
	}
	return 0, strings.EqualFold(word, "off")
}

func (s *Settings) validate(rules []string) error {
	seen := map[string]bool{}
	for _, rule := range slices.Sorted(maps.Keys(s.Rules)) {
		name := strings.ToLower(rule)
		if !slices.Contains(rules, name) {
			return fmt.Errorf("unknown rule %q under [rules]%s", rule, didYouMean(name, rules))
		}
		if seen[name] {
			return fmt.Errorf("the rule %q is set twice", name)
		}
		seen[name] = true
		if _, ok := parseLevel(s.Rules[rule]); !ok {
			return fmt.Errorf("the level of %q must be error, warning, note or off, not %q", rule, s.Rules[rule])
		}
	}
	if s.Format != "" {
		if _, err := report.ParseFormat(s.Format); err != nil {
			return err
		}
	}
	if _, err := ParseFailOn(s.FailOn); err != nil {
		return err
	}
	_, err := ParseGameVersion(s.GameVersion.Text)
	return err
}

func (s *Settings) resolvePaths(disk input.Disk) error {
	dir := filepath.Dir(s.Path)
	paths := []*string{&s.Baseline}
	if !strings.EqualFold(s.Game, game.BuiltinSource) {
		paths = append(paths, &s.Game)
	}
	for i := range s.With {
		paths = append(paths, &s.With[i])
	}
	for i := range s.WithOptional {
		paths = append(paths, &s.WithOptional[i])
	}
	for i, name := range s.Report {
		if !staysInside(disk, dir, withSlashes(name)) {
			return fmt.Errorf("the report %q lies outside the folder of this file; give such a path with --report", name)
		}
		if !output.Portable(filepath.Base(withSlashes(name))) {
			return fmt.Errorf("the report %q has a name that Windows does not allow for a file", name)
		}
		paths = append(paths, &s.Report[i])
	}
	for _, path := range paths {
		switch name := withSlashes(*path); {
		case strings.ContainsFunc(name, unicode.IsControl):
			return fmt.Errorf("the path %q holds a control character; %s", *path, backslashHint)
		case filepath.IsAbs(name):
			*path = name
		case name != "":
			*path = disk.Display(filepath.Join(dir, name))
		}
	}
	return nil
}

func withSlashes(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// staysInside keeps a settings file that came with someone else's pack from writing elsewhere.
func staysInside(disk input.Disk, dir, name string) bool {
	root, closer, err := disk.Folder(dir, input.StayInside)
	if err != nil {
		return false
	}
	defer func() { _ = closer.Close() }()
	_, err = fs.Stat(root, filepath.ToSlash(filepath.Clean(name)))
	return filepath.IsLocal(name) && (err == nil || errors.Is(err, fs.ErrNotExist))
}
