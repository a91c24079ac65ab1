// Package page holds the markup, styles and scripts of the HTML report.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"
)

// Files has a folder for each view, and at the top what they share.
//
//go:embed *.html *.css *.js */*.css */*.js
var Files embed.FS

// Markup has {{names}} where the rest goes.
func Markup() string { return read("page.html") }

// Style is all the style sheets, the shared ones first.
var Style = sync.OnceValue(func() string {
	var style strings.Builder
	for _, pattern := range []string{"*.css", "*/*.css"} {
		names, _ := fs.Glob(Files, pattern) // only a bad pattern is an error
		for _, name := range names {
			style.WriteString(read(name))
		}
	}
	return style.String()
})

var importStatement = regexp.MustCompile(`(?m)^import \{[^}]*\} from "([^"]+)";\n`)

// Script joins the modules into one, each after those that it imports, since a report is a single file.
// So two modules cannot declare the same name at their top level, and an import cannot rename.
var Script = sync.OnceValue(func() string {
	var script strings.Builder
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		text := read(name)
		for _, match := range importStatement.FindAllStringSubmatch(text, -1) {
			add(path.Join(path.Dir(name), match[1]))
		}
		script.WriteString(importStatement.ReplaceAllString(text, ""))
	}
	add("main.js")
	return script.String()
})

// Hash names an inline script or style in a content security policy.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func read(name string) string {
	text, err := Files.ReadFile(name)
	if err != nil {
		panic(err) // the names are our own, and every test of the page reads them
	}
	return string(text)
}
