package report

import (
	"bytes"
	"encoding/json"
	"html"
	"strings"

	"schedlint/internal/report/page"
	"schedlint/internal/result"
)

// writeHTML fills the page's markup with its style, its scripts and the result as JSON.
// Pack text is only ever in the JSON, and the page's policy lets nothing else run or load.
func writeHTML(out *bytes.Buffer, r *result.Result) error {
	encoded, err := json.Marshal(newPageData(r)) // escapes "<", so that no text can end the element
	if err != nil {
		return err
	}
	var data bytes.Buffer
	respellInvisible(&data, string(encoded), `\\u%04x`)
	_, err = strings.NewReplacer(
		"{{policy}}", "default-src 'none'; style-src "+page.Hash(page.Style())+"; script-src "+page.Hash(page.Script()),
		"{{verdict}}", html.EscapeString(verdict(r)),
		"{{style}}", page.Style(),
		"{{coverage}}", coverage(r),
		"{{data}}", data.String(),
		"{{script}}", page.Script(),
	).WriteString(out, page.Markup())
	return err
}
