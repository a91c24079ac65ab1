package main

import (
	"runtime"
	"runtime/debug"
)

// firstCollectionAt is more than one large expansion allocates in all.
const firstCollectionAt = 200 << 20

// crowdedHeap is where the collector starts to work harder rather than let garbage double the heap.
const crowdedHeap = 800 << 20

// laterGrowth is the percentage by which a large heap grows between collections, which use the core that the rules leave idle.
const laterGrowth = 25

// serverGrowth leaves the language server room for about one check, which it follows with a collection.
const serverGrowth = 250

func tuneCollector(args []string) {
	switch {
	case len(args) > 0 && args[0] == "lsp":
		debug.SetGCPercent(serverGrowth)
		debug.SetMemoryLimit(crowdedHeap)
	case len(args) > 0 && args[0] == "diff":
		delayCollection(2 * firstCollectionAt) // it holds two checks
	default:
		delayCollection(firstCollectionAt)
	}
}

// delayCollection saves a short run the work of collecting garbage that ending the process frees anyway.
// After the first collection the collector keeps the heap close to what is in use.
func delayCollection(until int) {
	preferHugePages(until - 20<<20)
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(int64(until))
	runtime.AddCleanup(new(*int), func(struct{}) {
		debug.SetGCPercent(min(percent, laterGrowth))
		debug.SetMemoryLimit(min(limit, crowdedHeap))
	}, struct{}{})
}
