package budget

import (
	"context"
	"testing"
)

func TestASpentAllowanceLeavesTheRunGoing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	meter := NewMeter(ctx, 0)
	half := meter.Allowance(2)
	if half.Spend(1, Budget/2); half.Spent() {
		t.Error("it is spent too soon")
	}
	if half.Spend(1, Budget); !half.Spent() || meter.Allowance(2).Spent() {
		t.Error("only the one that was used must be spent")
	}
	cancel()
	err := func() (err error) {
		defer Catch(&err)
		half.Spend(1, Step)
		return nil
	}()
	if err == nil {
		t.Error("a cancelled run goes on")
	}
}
