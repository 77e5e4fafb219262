package memo

// Values holds a few results by key, for one goroutine. The zero value is empty.
type Values struct{ entries []keyedValue }

type keyedValue struct{ key, value any }

// Clear forgets all the results, and keeps the memory.
func (v *Values) Clear() { v.entries = v.entries[:0] }

// Once returns the result for a key, calling compute if it is not known. Errors are not remembered.
func Once[K comparable, V any](v *Values, key K, compute func() (V, error)) (V, error) {
	for _, entry := range v.entries {
		if entry.key == any(key) {
			return entry.value.(V), nil
		}
	}
	value, err := compute()
	if err == nil {
		v.entries = append(v.entries, keyedValue{key, value})
	}
	return value, err
}
