package budget

import (
	"context"
	"strings"
	"testing"

	"schedlint/internal/format/source"
)

func spend(ctx context.Context, mods int, units Units) (err error) {
	defer Catch(&err)
	file := &source.File{Path: "content.json", Text: "{\n}"}
	NewMeter(ctx, mods).Spend(1, units, source.Span{File: file, Start: 2, End: 3})
	return nil
}

func TestBudgetGrowsWithTheMods(t *testing.T) {
	if err := spend(t.Context(), 1, Budget+PerMod); err != nil {
		t.Errorf("within the budget: %v", err)
	}
	if err := spend(t.Context(), 0, Budget+PerMod); err == nil || !strings.HasPrefix(err.Error(), "content.json:2: ") {
		t.Errorf("past the budget: got %v", err)
	}
}

func TestCancelSpendsTheBudget(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if spend(ctx, 1, Step) == nil {
		t.Error("the run went on")
	}
}

func TestCatchHidesNoOtherPanic(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "bug" {
			t.Errorf("got %v", cause)
		}
	}()
	var err error
	defer Catch(&err)
	panic("bug")
}
