package calendar_test

import (
	"fmt"
	"testing"

	"schedlint/internal/check"
	"schedlint/internal/rules"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/view/summary"
)

// Sixty conditional appends give one key as many variants as the merge will follow.
func BenchmarkManyAlternatives(b *testing.B) {
	changes := []string{packtest.Edit(wren, `"spring": "700 Town 40 66"`)}
	for i := range 60 {
		operation := fmt.Sprintf(`"TextOperations": [{"Operation": "Append", "Target": ["Entries", "spring"], "Delimiter": "/", "Value": "%d%d0 Town %d 66"}]`, 8+i/6, i%6, 30+i%9)
		changes = append(changes, packtest.Edit(wren, "", operation, packtest.When(fmt.Sprintf(`"HasSeenEvent": "%d"`, i))))
	}
	for b.Loop() {
		summary.Of(rules.Run(check.Input{Input: input(b, nil, changes)}), true)
	}
}
