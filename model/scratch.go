package model

import (
	"slices"
	"sync"
)

// scratch is a pooled slice, for methods that many goroutines call at once.
type scratch struct{ values []float64 }

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

func borrow(n int) *scratch {
	s := scratchPool.Get().(*scratch)
	s.values = slices.Grow(s.values[:0], n)[:n]
	return s
}

func (s *scratch) release() { scratchPool.Put(s) }
