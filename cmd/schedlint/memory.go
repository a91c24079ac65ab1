package main

import (
	"runtime"
	"runtime/debug"
)

// firstCollectionAt is more than one large expansion allocates in all.
const firstCollectionAt = 200 << 20

// crowdedHeap is where the collector starts to work harder rather than let garbage double the heap.
const crowdedHeap = 800 << 20

// delayCollection saves a short run the work of collecting garbage that ending the process frees anyway.
// After the first collection the collector runs as usual.
func delayCollection() {
	preferHugePages(firstCollectionAt - 20<<20)
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(firstCollectionAt)
	runtime.AddCleanup(new(*int), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(min(limit, crowdedHeap))
	}, struct{}{})
}
