package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"

	"schedlint/internal/report/page"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

//go:embed diff_page.css
var diffStyle string

// A diffPage is one HTML file with no script.
type diffPage struct{ *bytes.Buffer }

// add fills markup with texts, each of which stays text.
func (p diffPage) add(markup string, texts ...string) {
	fmt.Fprintf(p.Buffer, markup+"\n", Each(texts, func(text string) any { return html.EscapeString(Printable(text)) })...)
}

func writeDiffHTML(out *bytes.Buffer, r *result.Result) {
	p, differences := diffPage{out}, r.Diff.Differences
	p.add(`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="schedlint">`)
	p.add(`<meta name="viewport" content="width=device-width, initial-scale=1">`)
	p.add(`<meta http-equiv="Content-Security-Policy" content="%s"><title>%s</title>`, "default-src 'none'; style-src "+page.Hash(diffStyle), diffVerdict(r))
	out.WriteString("<style>" + diffStyle + "</style>\n")
	p.add(`<header><h1>%s</h1><p class="muted">%s</p><nav aria-label="NPCs">`, diffVerdict(r), diffSubject(r))
	startsNPC := func(i int) bool { return i == 0 || differences[i].NPC != differences[i-1].NPC }
	for i := range differences {
		if startsNPC(i) {
			p.add(`<a href="#change-%s">%s</a>`, fmt.Sprint(i), differences[i].NPC)
		}
	}
	p.add(`</nav></header><main>`)
	for i := range r.Findings {
		if i == 0 {
			p.add(`<h2>New findings</h2>`)
		}
		p.finding(&r.Findings[i])
	}
	for i := range differences {
		if startsNPC(i) {
			p.add(`<h2 id="change-%s">%s</h2>`, fmt.Sprint(i), differences[i].NPC)
		}
		p.difference(&differences[i])
	}
	for i, f := range r.Diff.Fixed {
		if i == 0 {
			p.add(`<h2>Mended</h2>`)
		}
		p.add(`<p>%s: %s <code class="muted">%s</code></p>`, f.Severity.String(), f.Message, f.Rule)
	}
	for _, list := range gapLists(r) {
		p.add(`<h2>%s</h2>`, list.title)
		for _, group := range groupUnverified(list.items) {
			p.add(`<article><p>%s</p><p class="muted">%s</p></article>`, group.remedy, shortList(group.names, len(group.names), unpainted))
		}
	}
	p.add(`</main></html>`)
}

func (p diffPage) finding(f *diag.Finding) {
	p.add(`<article><h3><span class="%[1]s">%[1]s:</span> %[2]s</h3><p class="muted"><code>%[3]s [%[4]s]</code></p>`, f.Severity.String(), f.Message, Place(f.Span), f.Rule)
	if !f.Span.IsZero() {
		text, underline := newExcerpt(f.Span).lines(unpainted, unpainted)
		p.add("<pre>%s\n%s</pre>", text, underline)
	}
	for _, line := range advice(f) {
		p.add(`<p><span class="muted">%s:</span> %s</p>`, line.label, line.text)
	}
	p.add(`<p class="muted flags"><code>%s</code></p>`, SetFlags(f.Witness))
	if len(f.Related) > 0 {
		p.add(`<details><summary class="muted">%s</summary>`, Count(len(f.Related), "other place"))
		for _, related := range f.Related {
			p.add(`<p><code class="muted">%s</code> %s</p>`, Place(related.Span), related.Message)
		}
		p.add(`</details>`)
	}
	p.add(`</article>`)
}

func (p diffPage) difference(d *result.Difference) {
	tone := ""
	if d.Harmful {
		tone = diag.Error.String()
	}
	p.add(`<article><h3 class="%s">%s %s</h3><p>%s</p>`, tone, d.NPC, d.Summary, whenWords(d))
	p.add(`<table><tr><th scope="col">Before</th><th scope="col">After</th></tr>`)
	for _, row := range d.Rows {
		switch {
		case !row.Changed():
			p.add(`<tr><td>%s</td><td>%s</td></tr>`, row.Before, row.After)
		case row.Before == "":
			p.add(`<tr><td></td><td><ins>%s</ins></td></tr>`, row.After)
		case row.After == "":
			p.add(`<tr><td><del>%s</del></td><td></td></tr>`, row.Before)
		default:
			p.add(`<tr><td><del>%s</del></td><td><ins>%s</ins></td></tr>`, row.Before, row.After)
		}
	}
	p.add(`</table><p class="muted"><code>%s</code></p><p class="muted flags"><code>%s</code></p></article>`, Place(d.Span), SetFlags(d.Witness))
}
