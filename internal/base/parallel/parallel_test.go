package parallel

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
)

func TestForDoesEachOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		calls := make([]int, count)
		For(count, func(i int) { calls[i]++ })
		if !slices.Equal(calls, slices.Repeat([]int{1}, count)) {
			t.Errorf("got %v", calls)
		}
	}
}

func TestSpentBudgetReachesTheCaller(t *testing.T) {
	meter := budget.NewMeter(t.Context(), 0)
	err := func() (err error) {
		defer budget.Catch(&err)
		For(101, func(int) { meter.Spend(1, budget.Budget/100, source.Span{}) })
		return nil
	}()
	if _, spent := errors.AsType[*budget.Error](err); !spent {
		t.Errorf("got %v", err)
	}
}

func TestPanicsReachTheGoroutineThatWaits(t *testing.T) {
	later := sync.OnceFunc(func() { panic("bug") })
	Ahead(later)
	for _, run := range []func(){later, func() { For(100, func(int) { panic("bug") }) }} {
		func() {
			defer func() {
				if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "bug") {
					t.Errorf("got %s", cause)
				}
			}()
			run()
		}()
	}
}
