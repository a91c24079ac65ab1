package report

// MarkdownText escapes text so that it stays text in Markdown, anywhere but at the start of a line.
func MarkdownText(text string) string { return prose(text) }
