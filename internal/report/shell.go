package report

import (
	"strings"

	"schedlint/internal/result/diag"
)

// SetFlags writes a witness as flags that can be pasted into a shell.
func SetFlags(witness []diag.Setting) string {
	flags := make([]string, len(witness))
	for i, setting := range witness {
		flags[i] = "--set " + shellWord(Printable(setting.Name+"="+setting.Value))
	}
	return strings.Join(flags, " ")
}

// shellWord prefers double quotes, which sh, PowerShell and cmd all read alike.
func shellWord(word string) string {
	const plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_=:./+-"
	if strings.Trim(word, plain) == "" {
		return word
	}
	// PowerShell reads curly quotes as straight ones. To bash, "!" is history unless it starts "!=".
	if !strings.ContainsAny(strings.ReplaceAll(word, "!=", ""), "\"“”„$`\\!") {
		return `"` + word + `"`
	}
	var quoted strings.Builder
	for _, r := range word {
		if strings.ContainsRune("'‘’‚‛", r) {
			quoted.WriteString(`'"` + string(r) + `"'`)
		} else {
			quoted.WriteRune(r)
		}
	}
	return "'" + quoted.String() + "'"
}
