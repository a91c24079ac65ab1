package game

import (
	"maps"
	"slices"
	"sync"
)

// cache computes each key's value once. Different keys are computed side by side.
type cache[V any] struct{ values sync.Map }

func (c *cache[V]) get(key string, compute func() (V, error)) (V, error) {
	once, ok := c.values.Load(key)
	if !ok {
		once, _ = c.values.LoadOrStore(key, sync.OnceValues(compute))
	}
	return once.(func() (V, error))()
}

// notices collects what Data.Notices reports.
type notices struct {
	mu   sync.Mutex
	seen map[string]bool
}

func (n *notices) add(notice string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.seen == nil {
		n.seen = map[string]bool{}
	}
	n.seen[notice] = true
}

func (n *notices) Notices() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Sorted(maps.Keys(n.seen))
}
