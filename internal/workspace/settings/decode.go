package settings

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
)

func decode(file *source.File) (*Settings, error) {
	if len(file.Text) > maxSize {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d KiB", file.Path, maxSize>>10)
	}
	s := &Settings{Path: file.Path, Version: formatVersion}
	err := toml.NewDecoder(strings.NewReader(file.Text)).DisallowUnknownFields().Decode(s)
	if s.Version != formatVersion { // first, since a later format has settings that this one lacks
		return nil, fmt.Errorf("%s: this schedlint reads settings of version %d, not %d; update schedlint or correct the version", file.Path, formatVersion, s.Version)
	}
	if err == nil {
		return s, nil
	}
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	line, column := fault.Position()
	_, unknown := errors.AsType[*toml.StrictMissingError](err)
	return nil, fmt.Errorf("%s:%d:%d: %s", file.Path, line, column, explain(fault, unknown, file.Line(line).Content()))
}

// explain words a decoder's error for someone who has never seen TOML or Go.
func explain(fault *toml.DecodeError, unknown bool, line string) string {
	key := strings.Join(fault.Key(), ".")
	shapes := shapesOf(reflect.TypeFor[Settings](), "")
	message := strings.TrimPrefix(fault.Error(), "toml: ")
	switch {
	case unknown:
		return fmt.Sprintf("unknown setting %q%s", key, hintForKey(key, slices.Sorted(maps.Keys(shapes))))
	case strings.HasPrefix(message, "cannot "):
		for name := strings.ToLower(key); name != ""; name = name[:max(0, strings.LastIndex(name, "."))] {
			if shape, ok := shapes[name]; ok {
				return fmt.Sprintf("%q must be %s", name, shape)
			}
		}
	case strings.Contains(line, `\`):
		return message + "; " + backslashHint
	}
	return message
}

func hintForKey(key string, names []string) string {
	last := key[strings.LastIndex(key, ".")+1:]
	if last != key && slices.Contains(names, last) {
		return fmt.Sprintf("; move %q above the first [section]", last)
	}
	return didYouMean(key, names)
}

func didYouMean(word string, names []string) string {
	if meant, ok := typo.Nearest(word, names); ok {
		return fmt.Sprintf("; did you mean %q?", meant)
	}
	return ""
}

// shapesOf says, by dotted name, what each setting of a section takes.
func shapesOf(section reflect.Type, prefix string) map[string]string {
	shapes := map[string]string{}
	for field := range section.Fields() {
		name := prefix + field.Tag.Get("toml")
		if name == "-" {
			continue
		}
		switch field.Type {
		case reflect.TypeFor[string](), reflect.TypeFor[Scalar]():
			shapes[name] = "one value in quotes"
		case reflect.TypeFor[int]():
			shapes[name] = "a whole number"
		case reflect.TypeFor[bool]():
			shapes[name] = "true or false"
		case reflect.TypeFor[[]string]():
			shapes[name] = `a list, such as ["one", "two"]`
		case reflect.TypeFor[map[string]string]():
			shapes[name] = `a [section] of lines such as name = "value"`
		case reflect.TypeFor[map[string][]string]():
			shapes[name] = `a [section] of lines such as "name" = ["one", "two"]`
		default:
			shapes[name] = "a [section]"
			maps.Copy(shapes, shapesOf(field.Type, name+"."))
		}
	}
	return shapes
}
