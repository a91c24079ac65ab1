package game

import (
	_ "embed"
	"strings"
	"sync"

	"schedlint/schedule"
)

var (
	//go:embed catalogs/1.6.zip
	embedded16 string
	//go:embed catalogs/1.5.zip
	embedded15 string

	builtin16 = sync.OnceValue(func() *catalog { return openEmbedded(embedded16) })
	builtin15 = sync.OnceValue(func() *catalog { return openEmbedded(embedded15) })
)

// Builtin gives the catalogue of a game version that is built into the program.
func Builtin(v schedule.Version) Data { return builtin(v) }

func builtin(v schedule.Version) *catalog {
	if v == schedule.V15 {
		return builtin15()
	}
	return builtin16()
}

func openEmbedded(archive string) *catalog {
	c, err := indexCatalog(strings.NewReader(archive), int64(len(archive)), BuiltinSource)
	if err != nil {
		panic("built-in catalogue: " + err.Error()) // a broken build, which no input can cause
	}
	return c
}
