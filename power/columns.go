package power

import (
	"reflect"
	"slices"
	"strings"
)

// yielding are the columns that leave their names to an axis, as designs had such axes first.
var yielding = []string{"size", "size_mcse", "traits"}

// ColumnName returns the name of a column in a table with these axes: it gains an underscore if an axis has it.
func ColumnName(name string, axes []string) string {
	for slices.ContainsFunc(axes, func(axis string) bool { return strings.EqualFold(axis, name) }) {
		name += "_"
	}
	return name
}

// Reserved reports whether a name is that of a table's column, which no axis may take.
func Reserved(name string) bool {
	if slices.Contains(yielding, name) {
		return false
	}
	for _, row := range []any{Summary{}, Quantiles{}, Correlation{}, Undefined{}, Replicates{}} {
		for field := range reflect.TypeOf(row).Fields() {
			if column, ok := field.Tag.Lookup("column"); ok && column == name {
				return true
			}
		}
	}
	return name == "cell" || name == "test"
}

// NumericColumns returns, by name, a reader of each numeric column of the summary.
func NumericColumns() map[string]func(*Summary) float64 {
	columns := map[string]func(*Summary) float64{}
	for field := range reflect.TypeFor[Summary]().Fields() {
		value := func(s *Summary) reflect.Value { return reflect.ValueOf(s).Elem().FieldByIndex(field.Index) }
		switch name := field.Tag.Get("column"); field.Type.Kind() {
		case reflect.Int:
			columns[name] = func(s *Summary) float64 { return float64(value(s).Int()) }
		case reflect.Float64:
			columns[name] = func(s *Summary) float64 { return value(s).Float() }
		}
	}
	return columns
}
