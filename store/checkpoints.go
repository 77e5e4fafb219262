package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"simstudy/internal/durable"
	"simstudy/power"
)

// checkpoints is the [power.Archive] of the logs in a work folder. It reads
// those that were there when it opened, and appends to one of its own, so
// processes never write to the same file.
type checkpoints struct {
	dir string

	mutex     sync.Mutex
	logs      []*os.File
	unchecked map[power.Key][]entry // checked when their key is first asked for
	ranges    map[power.Key][]power.Range
	sound     map[recordID]entry
	damaged   bool
	checking  []byte

	writing sync.Mutex   // guards the rest
	writer  durable.File // nil until the first record
	own     *os.File     // the same file, for reading
	size    int64
	synced  int64
	framed  []byte
	failure error // the first; nothing is written after it
}

func openCheckpoints(dir string) (*checkpoints, error) {
	c := &checkpoints{
		dir: dir, unchecked: map[power.Key][]entry{},
		ranges: map[power.Key][]power.Range{}, sound: map[recordID]entry{},
	}
	paths, err := filesEnding(dir, logSuffix)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := c.include(path); err != nil {
			return nil, errors.Join(err, c.close())
		}
	}
	return c, nil
}

// uniqueName returns a file name that no other process will choose, and that sorts by time.
func uniqueName() string {
	return time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:10])
}

// include adds the records of a log.
func (c *checkpoints) include(path string) error {
	log, err := os.Open(path)
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.logs = append(c.logs, log)
	damaged, err := scanLog(log, func(e entry) { c.unchecked[e.Key] = append(c.unchecked[e.Key], e) })
	c.damaged = c.damaged || damaged
	return err
}

// Ranges implements [power.Archive].
func (c *checkpoints) Ranges(key power.Key) []power.Range {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, e := range c.unchecked[key] {
		var err error
		if c.checking, err = e.read(c.checking); err != nil {
			c.damaged = true
		} else {
			c.accept(e)
		}
	}
	delete(c.unchecked, key)
	return slices.Clone(c.ranges[key])
}

func (c *checkpoints) accept(e entry) {
	if _, known := c.sound[e.recordID]; !known {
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
	return e.read(buffer)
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

func (c *checkpoints) startLog() error {
	path := filepath.Join(c.dir, uniqueName()+logSuffix)
	writer, err := durable.Create(path)
	if err != nil {
		return err
	}
	c.writer = writer
	if c.own, err = os.Open(path); err != nil {
		return err
	}
	c.mutex.Lock()
	c.logs = append(c.logs, c.own)
	c.mutex.Unlock()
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
	for _, log := range c.logs {
		_ = log.Close() // only read
	}
	defer c.fail(os.ErrClosed)
	return c.failure
}
