package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// preferHugePages marks the memory that a large check will fill. Faulting it in 4 KiB at a time is
// otherwise a fifth of the run. Nothing is touched here, so a small check uses no more than it needs.
func preferHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // only advice
	runtime.GC()                                             // hands the range back to the heap
}
