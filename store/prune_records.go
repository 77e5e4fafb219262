package store

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"simstudy/internal/durable"
	"simstudy/internal/prose"
	"simstudy/power"
)

// currentWork is the [power.Archive] of the records that the current design uses.
type currentWork struct{ *pruning }

func (w currentWork) Ranges(key power.Key) []power.Range {
	return slices.DeleteFunc(w.checkpoints.Ranges(key), func(r power.Range) bool { return !w.isCurrent(recordID{key, r}) })
}

func (p *pruning) isCurrent(id recordID) bool {
	return p.current[id.Key] && id.From < p.Plan.Replicates
}

// chooseRecords decides which records stay, and so which logs go or are rewritten.
func (p *pruning) chooseRecords() error {
	entries, err := p.soundEntries()
	if err != nil {
		return fmt.Errorf("nothing was pruned: %w", err)
	}
	for _, log := range p.logs {
		if generatedName.MatchString(strings.TrimSuffix(filepath.Base(log), logSuffix)) {
			p.chooseInLog(log, entries[log])
		}
	}
	return nil
}

// soundEntries checks every record, and lists the sound ones of each log in order.
func (c *checkpoints) soundEntries() (map[string][]entry, error) {
	for _, key := range slices.Collect(maps.Keys(c.unchecked)) {
		c.Ranges(key)
	}
	byOffset := func(a, b entry) int { return cmp.Compare(a.offset, b.offset) }
	entries := map[string][]entry{}
	for _, e := range slices.SortedFunc(maps.Values(c.sound), byOffset) {
		entries[e.log] = append(entries[e.log], e)
	}
	return entries, c.readFailure
}

func (p *pruning) chooseInLog(log string, entries []entry) {
	var kept, lastCopies, removed []entry
	for _, e := range entries {
		current := p.isCurrent(e.recordID)
		switch {
		case current && !p.options.All:
			kept = append(kept, e)
		case p.options.Earlier || e.To <= p.tabulated[e.Key]:
			removed = append(removed, e)
		default:
			kept = append(kept, e)
			lastCopies = append(lastCopies, e)
		}
	}
	if len(lastCopies) > 0 {
		p.LastCopies = append(p.LastCopies, PrunedItem{p.dir, bytesOf(lastCopies), "checkpoints that are in no tables"})
		p.LastCopies = mergeLastTwo(p.LastCopies)
	}
	size := sizeOf(log)
	what := p.describeRecords(removed, bytesOf(entries) < size)
	switch {
	case len(kept) == 0:
		p.addFile(log, what)
	case bytesOf(kept) < size:
		p.mixedLogs = append(p.mixedLogs, log)
		p.moved = append(p.moved, kept...)
		p.Removed = append(p.Removed, PrunedItem{log, size - bytesOf(kept), "only " + what})
	}
}

// mergeLastTwo adds the last item to the one before it, if their paths are the same.
func mergeLastTwo(items []PrunedItem) []PrunedItem {
	last := len(items) - 1
	if last == 0 || items[last-1].Path != items[last].Path {
		return items
	}
	items[last-1].Bytes += items[last].Bytes
	return items[:last]
}

func bytesOf(entries []entry) (bytes int64) {
	for _, e := range entries {
		bytes += int64(headerSize) + int64(e.size)
	}
	return bytes
}

func (p *pruning) describeRecords(entries []entry, damaged bool) string {
	var current, other bool
	surplus := power.Range{From: p.Plan.Replicates}
	for _, e := range entries {
		switch {
		case p.isCurrent(e.recordID):
			current = true
		case p.current[e.Key]:
			surplus.To = max(surplus.To, e.To)
		default:
			other = true
		}
	}
	var kinds []string
	if current {
		kinds = append(kinds, "the checkpoints of the current design")
	}
	if surplus.To > 0 {
		kinds = append(kinds, fmt.Sprintf("the replicates %v that the last run did not ask for", surplus))
	}
	if other {
		kinds = append(kinds, "the checkpoints of earlier designs or seeds")
	}
	if damaged || kinds == nil {
		kinds = append(kinds, "damaged or repeated records")
	}
	return prose.List(kinds, "and")
}

func (c *checkpoints) copyToNewLog(ctx context.Context, entries []entry) error {
	if len(entries) == 0 {
		return nil
	}
	return durable.WriteFile(c.newLogPath(), func(w io.Writer) (err error) {
		var record []byte
		for _, e := range entries {
			if record, err = c.read(e, record); err != nil {
				return err
			}
			if _, err := w.Write(append(e.appendHeader(nil), record...)); err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		return nil
	})
}
