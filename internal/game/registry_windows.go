package game

import (
	"strings"

	"golang.org/x/sys/windows/registry"
)

func readRegistry(key, value string) string {
	hive, path, _ := strings.Cut(key, `\`)
	root := registry.LOCAL_MACHINE
	if hive == "HKCU" {
		root = registry.CURRENT_USER
	}
	opened, err := registry.OpenKey(root, path, registry.QUERY_VALUE|registry.WOW64_64KEY)
	if err != nil {
		return ""
	}
	defer func() { _ = opened.Close() }()
	text, _, _ := opened.GetStringValue(value) // a missing value is ""
	return text
}
