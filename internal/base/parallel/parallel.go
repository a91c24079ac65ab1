// Package parallel uses the other cores without letting a panic end the program.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"schedlint/internal/base/budget"
)

// For calls do with each number below count, on every core. If a call panics, as it does when the budget
// is spent, no more are begun, and the panic goes on in the caller once the others have ended.
func For(count int, do func(i int)) {
	var next atomic.Int64
	var first atomic.Pointer[error]
	work := func() {
		defer func() {
			if cause := recover(); cause != nil {
				err := withStack(cause)
				first.CompareAndSwap(nil, &err)
			}
		}()
		for i := int(next.Add(1)) - 1; i < count && first.Load() == nil; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	if err := first.Load(); err != nil {
		panic(*err)
	}
}

func withStack(cause any) error {
	if stop, ok := cause.(*budget.Error); ok {
		return stop
	}
	return fmt.Errorf("%v\n\n%s", cause, debug.Stack())
}

// Ahead does work that another goroutine may need later, and drops any panic. The work must be a
// sync.OnceValue or the like, which panics again in the goroutine that needs its result.
func Ahead(work func()) {
	defer func() { _ = recover() }()
	work()
}
