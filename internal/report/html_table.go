package report

import (
	"encoding/json"
	"fmt"
)

// table lists each distinct item once, so that the page can refer to it by index.
// A big expansion has half a million calendar days, but only a few thousand different ones.
type table[Item any] struct {
	items []Item
	index map[string]int
}

func (t *table[Item]) add(identity string, item Item) int {
	i, ok := t.index[identity]
	if !ok {
		if t.index == nil {
			t.index = map[string]int{}
		}
		i = len(t.items)
		t.items, t.index[identity] = append(t.items, item), i
	}
	return i
}

// share adds an item that holds no pointer.
func (t *table[Item]) share(item Item) int { return t.add(fmt.Sprintf("%#v", item), item) }

// MarshalJSON writes the list.
func (t *table[Item]) MarshalJSON() ([]byte, error) {
	return json.Marshal(append([]Item{}, t.items...))
}

// once makes a conversion run only once for each value.
func once[From comparable](convert func(From) int) func(From) int {
	done := map[From]int{}
	return func(from From) int {
		index, ok := done[from]
		if !ok {
			index = convert(from)
			done[from] = index
		}
		return index
	}
}
