package buffer

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Large returns n zero values for a table that is read at random. It asks for
// huge pages, without which each read may miss the cache of addresses.
func Large[T byte | uint32](n int) []T {
	const page, hugePage = 4096, 2 << 20
	table := make([]T, n)
	start := unsafe.Pointer(unsafe.SliceData(table))
	memory := unsafe.Slice((*byte)(start), n*int(unsafe.Sizeof(T(0))))
	if len(memory) >= hugePage {
		_ = unix.Madvise(memory[-uintptr(start)%page:], unix.MADV_HUGEPAGE) // only a hint
	}
	return table
}
