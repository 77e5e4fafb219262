package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"simstudy/internal/durable"
	"simstudy/power"
)

// checkpoints is the [power.Archive] of the logs in a work folder. It reads
// those that were there when it opened, and appends to one of its own, so
// processes never write to the same file.
type checkpoints struct {
	dir    string
	reader openFiles

	mutex       sync.Mutex
	logs        []string
	unchecked   map[power.Key][]entry // checked when their key is first asked for
	ranges      map[power.Key][]power.Range
	sound       map[recordID]entry
	damaged     bool
	readFailure error // the first that was not damage
	checking    []byte

	writing sync.Mutex   // guards the rest
	writer  durable.File // nil until the first record
	own     string       // its path
	size    int64
	synced  int64
	framed  []byte
	failure error // the first; nothing is written after it
}

func newCheckpoints(dir string) *checkpoints {
	return &checkpoints{
		dir: dir, unchecked: map[power.Key][]entry{},
		ranges: map[power.Key][]power.Range{}, sound: map[recordID]entry{},
	}
}

func openCheckpoints(dir string) (*checkpoints, error) {
	c := newCheckpoints(dir)
	return c, c.includeAll()
}

func (c *checkpoints) includeAll() error {
	paths, err := filesEnding(c.dir, logSuffix)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if err := c.include(path); err != nil {
			return err
		}
	}
	return nil
}

// include adds the records of a log.
func (c *checkpoints) include(path string) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.logs = append(c.logs, path)
	damaged, err := scanLog(path, func(e entry) { c.unchecked[e.Key] = append(c.unchecked[e.Key], e) })
	c.damaged = c.damaged || damaged
	return err
}

var errDamagedRecord = errors.New("a record is damaged; run the study again to replace it")

// read returns a record, in buffer if that has room.
func (c *checkpoints) read(e entry, buffer []byte) ([]byte, error) {
	record := slices.Grow(buffer[:0], int(e.size))[:e.size]
	err := c.reader.readAt(e.log, record, e.offset)
	if errors.Is(err, io.EOF) || err == nil && checksum(record) != e.sum {
		err = errDamagedRecord
	}
	if err != nil {
		return record, fmt.Errorf("cannot read %s: %w", e.log, err)
	}
	return record, nil
}

// Ranges implements [power.Archive].
func (c *checkpoints) Ranges(key power.Key) []power.Range {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, e := range c.unchecked[key] {
		var err error
		c.checking, err = c.read(e, c.checking)
		if err == nil {
			c.accept(e)
			continue
		}
		c.damaged = true
		if c.readFailure == nil && !errors.Is(err, errDamagedRecord) {
			c.readFailure = err
		}
	}
	delete(c.unchecked, key)
	return slices.Clone(c.ranges[key])
}

func (c *checkpoints) accept(e entry) {
	_, known := c.sound[e.recordID]
	if !known {
		c.sound[e.recordID] = e
		c.ranges[e.Key] = append(c.ranges[e.Key], e.Range)
	}
}

// Damaged reports whether any of the saved work that was looked at had to be set aside.
func (c *checkpoints) Damaged() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.damaged
}

// Load implements [power.Archive].
func (c *checkpoints) Load(key power.Key, r power.Range, buffer []byte) ([]byte, error) {
	c.mutex.Lock()
	e, ok := c.sound[recordID{key, r}]
	c.mutex.Unlock()
	if !ok {
		return nil, fmt.Errorf("no record holds the replicates %v", r)
	}
	return c.read(e, buffer)
}

// Save implements [power.Archive]. The record then survives the process, and
// within seconds a power cut too.
func (c *checkpoints) Save(key power.Key, r power.Range, record []byte) error {
	e := entryFor(recordID{key, r}, record)
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.failure == nil && c.writer == nil {
		c.fail(c.startLog())
	}
	if c.failure == nil {
		c.framed = append(e.appendHeader(c.framed[:0]), record...)
		_, err := c.writer.Write(c.framed)
		c.fail(err)
	}
	if c.failure != nil {
		return c.failure
	}
	e.log, e.offset = c.own, c.size+int64(headerSize)
	c.size += int64(len(c.framed))
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.accept(e)
	return nil
}

func (c *checkpoints) newLogPath() string { return filepath.Join(c.dir, uniqueName()+logSuffix) }

func (c *checkpoints) startLog() error {
	c.own = c.newLogPath()
	writer, err := durable.Create(c.own)
	if err != nil {
		return err
	}
	c.writer = writer
	return durable.SyncFolder(c.dir)
}

func (c *checkpoints) fail(err error) {
	if c.failure == nil && err != nil {
		c.failure = fmt.Errorf("cannot save the work: %w", err)
	}
}

// sync puts the saved records on disk, without holding up new ones.
func (c *checkpoints) sync() {
	c.writing.Lock()
	writer, clean := c.writer, c.synced == c.size
	c.synced = c.size
	c.writing.Unlock()
	if !clean {
		err := writer.Sync()
		c.writing.Lock()
		defer c.writing.Unlock()
		c.fail(err)
	}
}

// close returns the first failure to write, whenever it happened.
func (c *checkpoints) close() error {
	c.sync()
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.writer != nil {
		c.fail(c.writer.Close())
	}
	c.reader.closeAll()
	defer c.fail(os.ErrClosed)
	return c.failure
}
