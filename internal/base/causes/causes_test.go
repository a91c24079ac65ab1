package causes

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestOnlyJoinsAreTakenApart(t *testing.T) {
	a, b := errors.New("a"), errors.New("b\nc")
	sentence := fmt.Errorf("%w, because %w", a, b)
	if got := Of(errors.Join(errors.Join(a, nil, b), sentence)); !slices.Equal(got, []error{a, b, sentence}) {
		t.Errorf("the causes are %q", got)
	}
	if got := Of(nil); got != nil {
		t.Errorf("no error has the causes %q", got)
	}
}
