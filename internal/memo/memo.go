// Package memo remembers the latest results of a pure, costly function.
package memo

import (
	"context"
	"sync"
)

// Cache holds results by key. The zero value holds up to 1,024.
type Cache[V any] struct {
	Size int // how many results to hold

	mu      sync.Mutex
	entries map[string]*entry[V]
	order   []string // oldest first
}

type entry[V any] struct {
	turn  chan struct{} // holds a token while a caller computes or reads the value
	known bool
	value V
}

// Get returns the result for key, calling compute if it is not known. Callers
// with the same key wait for each other, or for ctx. Errors are not remembered.
func (c *Cache[V]) Get(ctx context.Context, key string, compute func() (V, error)) (value V, err error) {
	e := c.entry(key)
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !e.known {
		e.value, err = compute()
		e.known = err == nil
	}
	return e.value, err
}

func (c *Cache[V]) entry(key string) *entry[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[string]*entry[V]{}
		if c.Size == 0 {
			c.Size = 1024
		}
	}
	e := c.entries[key]
	if e == nil {
		e = &entry[V]{turn: make(chan struct{}, 1)}
		c.entries[key], c.order = e, append(c.order, key)
	}
	if len(c.order) > c.Size {
		delete(c.entries, c.order[0])
		c.order = c.order[1:]
	}
	return e
}
