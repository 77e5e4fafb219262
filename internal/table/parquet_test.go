package table

import (
	"slices"
	"testing"
)

func threeColumns() *parquetRows {
	return &parquetRows{header: []string{"weight", "u", "__index_level_1__"}, order: []int{0, 1, 2}}
}

const twoLevels = `{"index_columns": ["u", "__index_level_1__"]}`

func TestIndexOfPandasComesFirst(t *testing.T) {
	r := threeColumns()
	err := r.putIndexFirst(twoLevels)
	if err != nil || !slices.Equal(r.header, []string{"u", "", "weight"}) || !slices.Equal(r.order, []int{1, 2, 0}) {
		t.Errorf("columns %q come from %v, %v", r.header, r.order, err)
	}
}

func FuzzPandasMetadata(f *testing.F) {
	f.Add(twoLevels)
	f.Add(`{"index_columns": [{"kind": "range", "name": "id", "start": 1, "stop": 9, "step": 2}]}`)
	f.Fuzz(func(t *testing.T, metadata string) {
		r := threeColumns()
		if r.putIndexFirst(metadata) != nil {
			return
		}
		stored := slices.DeleteFunc(slices.Sorted(slices.Values(r.order)), func(c int) bool { return c < 0 })
		if len(r.header) != len(r.order) || !slices.Equal(stored, []int{0, 1, 2}) {
			t.Errorf("columns %q come from %v", r.header, r.order)
		}
	})
}
