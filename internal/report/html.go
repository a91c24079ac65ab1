package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"strings"

	"schedlint/internal/result"
)

var (
	//go:embed page/page.html
	pageMarkup string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/*.js
	pageScripts embed.FS
)

// writeHTML fills the page's markup with its style, its scripts and the result as JSON.
// Pack text is only ever in the JSON, and the page's policy lets nothing else run or load.
func writeHTML(out *bytes.Buffer, r *result.Result) error {
	script, err := pageScript()
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(newPage(r)) // escapes "<", so that no text can end the element
	if err != nil {
		return err
	}
	var data bytes.Buffer
	respellInvisible(&data, string(encoded), `\\u%04x`)
	_, err = strings.NewReplacer(
		"{{policy}}", "default-src 'none'; style-src "+policyHash(pageStyle)+"; script-src "+policyHash(script),
		"{{verdict}}", verdict(r)+" "+coverage(r),
		"{{style}}", pageStyle,
		"{{data}}", data.String(),
		"{{script}}", script,
	).WriteString(out, pageMarkup)
	return err
}

// pageScript joins the scripts. They only declare things until the document is loaded, so their order is free.
func pageScript() (string, error) {
	names, err := fs.Glob(pageScripts, "page/*.js")
	if err != nil {
		return "", err
	}
	script := `"use strict";` + "\n"
	for _, name := range names {
		text, err := pageScripts.ReadFile(name)
		if err != nil {
			return "", err
		}
		script += string(text)
	}
	return script, nil
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
