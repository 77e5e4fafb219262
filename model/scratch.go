package model

import (
	"sync"

	"simstudy/internal/buffer"
)

// scratch is a pooled slice, for methods that many goroutines call at once.
type scratch struct{ values []float64 }

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

func borrow(n int) *scratch {
	s := scratchPool.Get().(*scratch)
	s.values = buffer.Resized(s.values, n)
	return s
}

func (s *scratch) release() { scratchPool.Put(s) }
