package model

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"

	"simstudy/network"
)

// key returns the key of a model with these adjustments and its own parameters.
func (a Adjust) key(name string, n int, parameters ...string) string {
	words := append([]string{name, "n=" + strconv.Itoa(n)}, parameters...)
	if a.Density != nil {
		words = append(words, numbers("density", *a.Density))
	}
	if orOne(a.Scale) != 1 {
		words = append(words, numbers("scale", *a.Scale))
	}
	if a.Cap {
		words = append(words, "cap")
	}
	if orOne(a.Seen) != 1 {
		words = append(words, numbers("seen", *a.Seen))
	}
	if a.Kind != network.Undirected {
		words = append(words, a.Kind.String(), numbers("rows", float64(a.Rows)), numbers("reciprocity", a.Reciprocity))
	}
	if orOne(a.Keep) != 1 {
		words = append(words, a.maskKey())
	}
	return strings.Join(words, " ")
}

// numbers spells out a parameter, rounded to 12 digits.
func numbers(name string, values ...float64) string {
	text := []byte(name + "=")
	for i, value := range values {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendFloat(text, value+0, 'g', 12, 64)
	}
	return string(text)
}

// Digest returns a hash of some counts.
func Digest(rows ...[]int32) string { return digest(rows...) }

// digest returns a hash of rows of data.
func digest[T float64 | int32](rows ...[]T) string {
	hash, buffer := sha256.New(), make([]byte, 0, 4096)
	for _, row := range rows {
		for _, value := range row {
			buffer = binary.LittleEndian.AppendUint64(buffer, math.Float64bits(float64(value)+0))
			if len(buffer) == cap(buffer) {
				hash.Write(buffer)
				buffer = buffer[:0]
			}
		}
	}
	hash.Write(buffer)
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}
