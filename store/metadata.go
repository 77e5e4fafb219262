package store

import (
	"fmt"
	"strconv"
)

// Format is the version of a folder's layout, tables and checkpoints.
const Format = 1

// Metadata is what each Parquet and Arrow file says of its origin.
type Metadata struct {
	Format  int
	Program string // the version of simstudy
	Sampler int    // the version of its sampler
	Name    string
	Seed    uint64
	Design  string // as run
}

// The keys of a file's metadata.
const (
	formatKey  = "simstudy.format"
	programKey = "simstudy.version"
	samplerKey = "simstudy.sampler"
	nameKey    = "simstudy.name"
	seedKey    = "simstudy.seed"
	designKey  = "simstudy.design"
	partialKey = "simstudy.partial"
	textsKey   = "simstudy.texts" // the values of the axes of text in order, as JSON
)

func (m Metadata) pairs(partial bool) (keys, values []string) {
	keys = []string{formatKey, programKey, samplerKey, nameKey, seedKey, designKey, partialKey}
	values = []string{
		strconv.Itoa(m.Format), m.Program, strconv.Itoa(m.Sampler), m.Name,
		strconv.FormatUint(m.Seed, 10), m.Design, strconv.FormatBool(partial),
	}
	return keys, values
}

func parseMetadata(keys, values []string) (m Metadata, partial bool, err error) {
	text := map[string]string{}
	for i, key := range keys {
		text[key] = values[i]
	}
	m = Metadata{Program: text[programKey], Name: text[nameKey], Design: text[designKey]}
	if m.Format, err = strconv.Atoi(text[formatKey]); err != nil {
		return m, false, fmt.Errorf("simstudy did not write it: its metadata has no %s", formatKey)
	}
	if err := checkFormat(m.Format); err != nil {
		return m, false, err
	}
	if m.Sampler, err = strconv.Atoi(text[samplerKey]); err != nil {
		return m, false, fmt.Errorf("%s: %w", samplerKey, err)
	}
	if m.Seed, err = strconv.ParseUint(text[seedKey], 10, 64); err != nil {
		return m, false, fmt.Errorf("%s: %w", seedKey, err)
	}
	return m, text[partialKey] == "true", nil
}

func checkFormat(format int) error {
	if format > Format {
		return fmt.Errorf("it has format version %d, and this simstudy knows versions up to %d: use a newer one", format, Format)
	}
	return nil
}
