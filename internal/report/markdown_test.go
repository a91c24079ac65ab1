package report

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
)

func markdownToHTML(t *testing.T, markdown string) string {
	t.Helper()
	var out strings.Builder
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	if err := converter.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPackTextIsNeverMarkup(t *testing.T) {
	page := markdownToHTML(t, render(t, Markdown, hostile(), Options{}))
	ours := strings.Fields("h1 h2 h3 h4 p strong code pre ul li table thead tbody tr th td")
	for _, tag := range regexp.MustCompile(`</?([^\s>]*)`).FindAllStringSubmatch(page, -1) {
		if !slices.Contains(ours, tag[1]) {
			t.Errorf("the pack made a %s element", tag[1])
		}
	}
}

func TestTextSurvivesATableCell(t *testing.T) {
	for _, text := range []string{hostileText, "fall_9", "_a_ b__c__", `a\`, "a|b", "`", "[CP] x"} {
		for _, cell := range []string{prose(text), code(text)} {
			page := markdownToHTML(t, "| a | b |\n|---|---|\n| "+cell+" | end |\n")
			got := regexp.MustCompile(`<td>(?:<code>)?(.*?)(?:</code>)?</td>\n<td>end</td>`).FindStringSubmatch(page)
			if got == nil || html.UnescapeString(got[1]) != Printable(text) {
				t.Errorf("%q became %s", text, page)
			}
		}
	}
}

func TestMarkdownIsShortenedBetweenBlocks(t *testing.T) {
	whole := render(t, Markdown, sample(), Options{})
	if render(t, Markdown, sample(), Options{MaxBytes: len(whole)}) != whole {
		t.Error("a report that fits was changed")
	}
	for limit := 20; limit < len(whole); limit += 37 {
		got := render(t, Markdown, sample(), Options{MaxBytes: limit})
		kept, _, said := strings.Cut(got, "Shortened to fit")
		kept = strings.TrimSuffix(kept, "\n**")
		if len(got) > limit || !said || !strings.HasPrefix(whole, kept) || strings.Count(kept, "```")%2 != 0 || len(got) < limit-500 {
			t.Fatalf("limit %d gave:\n%s", limit, got)
		}
	}
}
