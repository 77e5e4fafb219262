package fit

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"simstudy/model"
)

// store keeps the distinct rows if they are few, as with indicators, and else all rows if they fit.
func (d *pairDesign) store(ctx context.Context) error {
	all := mergedRows{batch: batch{columns: make([][]float64, d.size())}, places: map[string]int{}}
	types := model.TypesOf(d.x)
	if types != nil {
		all.merge(d.examples(types))
	} else {
		complete, err := d.gather(ctx, &all)
		if !complete {
			return err
		}
	}
	for from := 0; from < len(all.counts); from += batchRows {
		d.batches = append(d.batches, all.part(from, min(from+batchRows, len(all.counts)), nil))
	}
	return nil
}

// examples returns a row for each pair of types.
func (d *pairDesign) examples(types *model.NodeTypes) batch {
	b := batch{[][]float64{slices.Repeat([]float64{1}, len(types.Examples))}, types.Counts}
	for c := range d.x.Count() {
		b.columns = append(b.columns, make([]float64, len(types.Examples)))
		d.x.Pairs(c, types.Examples, b.columns[c+1])
	}
	return b
}

// gather adds the rows of all pairs, unless they prove too many.
func (d *pairDesign) gather(ctx context.Context, all *mergedRows) (complete bool, err error) {
	fits := 8*float64(d.size())*model.Pairs(d.x.N()) <= maxStoredBytes
	merging, scratch := d.x.Count() == 0 || !isDistances(d.x), d.newScratch()
	for i := 1; i < d.x.N(); i++ {
		merging = merging && len(all.places) <= maxDistinct
		switch {
		case !merging && !fits || ctx.Err() != nil:
			return false, ctx.Err()
		case merging:
			all.merge(d.row(i, i, scratch))
		default:
			all.append(d.row(i, i, scratch), 0, i, int(model.Pairs(d.x.N())-model.Pairs(i)))
		}
	}
	return true, nil
}

// mergedRows is a batch that can count equal rows together.
type mergedRows struct {
	batch
	places map[string]int
	key    []byte
}

func (m *mergedRows) merge(rows batch) {
	for j, count := range rows.counts {
		m.key = rowKey(m.key[:0], rows.columns[1:], j)
		if k, seen := m.places[string(m.key)]; seen {
			m.counts[k] += count
		} else {
			m.places[string(m.key)] = len(m.counts)
			m.append(rows, j, j+1, 1)
		}
	}
}

// append adds some rows of another batch, and makes room for so many in all.
func (b *batch) append(other batch, from, to, room int) {
	b.counts = append(slices.Grow(b.counts, room), other.counts[from:to]...)
	for c, column := range other.columns {
		b.columns[c] = append(slices.Grow(b.columns[c], room), column[from:to]...)
	}
}

func isDistances(x model.Covariates) bool {
	_, ok := x.(*model.Distances)
	return ok
}

func rowKey(key []byte, columns [][]float64, j int) []byte {
	for _, column := range columns {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(column[j]))
	}
	return key
}
