//go:build !amd64

package kernel

// Level is Plain on this architecture, so nothing calls these.

func uniformsAVX2(*uint64, *float64, int, uint64)                {}
func productsAVX2(*byte, *byte, *uint16, *int32, *uint16, int)   {}
func productsAVX512(*byte, *byte, *uint16, *int32, *uint16, int) {}
func spreadAVX2(*byte, *byte, *byte, int)                        {}
func listBits(*uint64, *uint16, int, *uint16) (count int)        { return }

func scanAVX2(*uint64, uint64, *byte, *byte, *int32, int, int, *int32, *int32, *uint64, *uint64, *uint16) (ties int) {
	return
}

var scanAVX512 = scanAVX2
