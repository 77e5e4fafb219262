package kernel

import "encoding/binary"

// WeightUnit stands for a weight of 1 in [Products].
const WeightUnit = 4096

// ColumnWeights holds a weight for each column of a tile, in the order that the
// vector units pack them. Weights are rounded down, and at most [WeightUnit].
type ColumnWeights [TileColumns]uint16

// Set sets the weights from their natural order.
func (w *ColumnWeights) Set(weights *[TileColumns]uint16) {
	for j := 0; j < TileColumns; j += 8 {
		*(*[8]uint16)(w[weightSlot(j):]) = [8]uint16(weights[j:])
	}
}

func weightSlot(j int) int { return (j&7 | j>>4<<3 | j&8<<2) & (TileColumns - 1) }

// Products fills 64 low and high thresholds for each row, which bracket 256
// times the product of the row's weight and a column's. Row r takes its column
// weights from columns[classes[r]], which is not checked.
func Products(low, high []Threshold, rowWeights []uint16, classes []int32, columns []ColumnWeights) {
	rows := len(rowWeights)
	_, _, _ = low[TileColumns*rows-1], high[TileColumns*rows-1], classes[rows-1]
	switch Level {
	case AVX512:
		productsAVX512(&low[0], &high[0], &rowWeights[0], &classes[0], &columns[0][0], rows)
	case AVX2, NEON:
		productsVector(&low[0], &high[0], &rowWeights[0], &classes[0], &columns[0][0], rows)
	default:
		for r, weight := range rowWeights {
			productsPlain(low[TileColumns*r:], high[TileColumns*r:], uint64(weight), &columns[classes[r]])
		}
	}
}

// productsPlain does one row, with two products in each multiplication.
func productsPlain(low, high []Threshold, weight uint64, columns *ColumnWeights) {
	// thresholds takes the products for columns 0 and 2, and for 1 and 3.
	thresholds := func(even, odd uint64) uint32 {
		levels := even>>16&0x000001ff000001ff | odd&0x01ff000001ff0000
		levels -= levels >> 8 & 0x0001000100010001 // 256 becomes 255
		levels = (levels | levels>>8) & 0x0000ffff0000ffff
		return uint32(levels|levels>>16) ^ 0x80808080
	}
	low, high = low[:TileColumns], high[:TileColumns]
	next := (weight + 1) * (1<<32 + 1)
	for j := 0; j < TileColumns; j += 4 {
		c := (*[4]uint16)(columns[weightSlot(j):])
		even, odd := uint64(c[0])|uint64(c[2])<<32, uint64(c[1])|uint64(c[3])<<32
		binary.LittleEndian.PutUint32(low[j:j+4], thresholds(even*weight, odd*weight))
		binary.LittleEndian.PutUint32(high[j:j+4], thresholds(even*(weight+1)+next, odd*(weight+1)+next))
	}
}
